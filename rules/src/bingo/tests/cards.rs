use serde_json::json;

use super::*;

#[test]
fn a_bad_selection_is_refused_with_its_cause_through_serde_too() {
    for (numbers, cause) in [
        (vec![], "wrong_count"),
        (vec![1, 2, 3, 4, 5, 6, 7, 8], "wrong_count"),
        (vec![1, 2, 3, 4, 5, 6, 7, 8, 9, 10], "wrong_count"),
        (vec![1, 2, 3, 4, 5, 6, 7, 8, 1], "duplicate_number"),
        (vec![1, 2, 3, 4, 5, 6, 7, 8, 0], "number_out_of_range"),
        (vec![1, 2, 3, 4, 5, 6, 7, 8, 51], "number_out_of_range"),
        (vec![1, 2, 3, 4, 5, 6, 7, 8, 265], "number_out_of_range"),
        (vec![1, 2, 3, 4, 5, 6, 7, 8, -9], "number_out_of_range"),
    ] {
        let refusal = Selection::try_from(numbers.clone()).unwrap_err();
        assert_eq!(refusal.code, cause, "{numbers:?}");
        let error = serde_json::from_value::<Selection>(json!(numbers)).unwrap_err();
        assert_eq!(error.to_string(), refusal.message);
    }
}

#[test]
fn a_grid_is_three_rows_of_three_on_the_wire() {
    let rows = json!([[1, 2, 3], [4, 5, 6], [7, 8, 9]]);
    assert_eq!(json!(grid_of(0)), rows);
    assert_eq!(serde_json::from_value::<Grid>(rows).unwrap(), grid_of(0));
    let ragged = vec![vec![1, 2, 3, 4], vec![5, 6], vec![7, 8, 9]];
    assert_eq!(code(Grid::try_from(ragged)), "wrong_shape");
    assert_eq!(code(Grid::try_from(vec![vec![1, 2, 3]; 3])), "duplicate_number");
}

#[test]
fn exactly_eight_triples_win_and_each_has_its_name() {
    let cells = grid_of(0).cells();
    let mut wins = Vec::new();
    for mask in (0u16..512).filter(|mask| mask.count_ones() == 3) {
        let called: Vec<_> = (0..9).filter(|at| mask >> at & 1 == 1).map(|at| cells[at]).collect();
        if let Ok(pattern) = grid_of(0).judge(&called) {
            wins.push(json!([pattern, called]));
        }
    }
    let expected = json!([
        ["row_1", [1, 2, 3]],
        ["row_2", [4, 5, 6]],
        ["col_1", [1, 4, 7]],
        ["diagonal_2", [3, 5, 7]],
        ["col_2", [2, 5, 8]],
        ["diagonal_1", [1, 5, 9]],
        ["col_3", [3, 6, 9]],
        ["row_3", [7, 8, 9]],
    ]);
    assert_eq!(json!(wins), expected);
}

#[test]
fn missing_numbers_describe_the_closest_line() {
    let cells = grid_of(0).cells();
    assert_eq!(grid_of(0).judge(&[cells[2], cells[8]]), Err(vec![cells[5]]));
    assert_eq!(grid_of(0).judge(&[]), Err(cells[..3].to_vec()));
}

#[test]
fn settings_name_what_is_out_of_range() {
    let clocks = Clocks::default();
    assert_eq!(code(Settings::tier(3_501, clocks)), "invalid_buy_in");
    assert_eq!(code(Settings::private(1_000_001, None, clocks)), "invalid_stake");
    assert_eq!(code(Settings::private(0, Some(999), clocks)), "invalid_pace");
    assert_eq!(Settings::private(0, Some(5_000), clocks).unwrap().clocks.call_interval_ms, 5_000);
}
