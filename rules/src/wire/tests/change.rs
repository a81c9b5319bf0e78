use proptest::prelude::*;
use serde_json::{Value, json};

use crate::wire::{apply_change, change::Change};

fn change(old: &str, new: &str) -> String {
    let mut change = Change::default();
    change.add(old, new);
    change.finish()
}

/// Few keys and letters, so that two values have much in common.
fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        (0..200).prop_map(Value::from),
        r#"(a long enough text )?[aéè😀😁"\\,\]}]{0,3}"#.prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 40, 5, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
            prop::collection::btree_map(r#"[abc"]"#, inner, 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(crate::sim::seeded(2000))]

    #[test]
    fn a_change_turns_any_text_into_any_other(old in any_json(), new in any_json()) {
        let (old, new) = (old.to_string(), new.to_string());
        prop_assert_eq!(apply_change(&old, &change(&old, &new)), Some(new));
    }
}

#[test]
fn fields_may_change_their_order() {
    let (old, new) = (r#"{"a":1,"b":2,"c":3}"#, r#"{"c":4,"a":1,"b":2}"#);
    assert_eq!(apply_change(old, &change(old, new)).unwrap(), new);
}

#[test]
fn a_list_that_moves_up_costs_only_its_new_item() {
    let list = |from| Value::from_iter((from..from + 50).map(|n| json!({ "player_number": n })));
    let change = change(&list(100).to_string(), &list(101).to_string());
    assert!(change.len() < 50 && change.contains("150"), "{change}");
}

#[test]
fn a_change_that_does_not_fit_is_refused() {
    for change in ["[]", "[3]", "[5]", "[1,1,\"\",2]", "[1,2]", "[1,2,3,1]", "[-1]", "{}", "[4"] {
        assert_eq!(apply_change("\"é\"", change), None, "{change}");
    }
    assert_eq!(apply_change("\"é\"", "[1,2,\"e\",1]").unwrap(), "\"e\"");
}

#[test]
fn short_values_and_an_insertion_cost_only_what_differs() {
    let seats = r#"{"name":"a player with a long name","ready":true},"#.repeat(5);
    let old = format!(r#"{{"seq":9,"open":true,"seats":[{seats}1]}}"#);
    let new = format!(r#"{{"seq":10,"open":false,"seats":[{seats}1,2]}}"#);
    assert_eq!(change(&old, &new), r#"[7,1,"10",8,3,"fals",262,0,",2",2]"#);
}
