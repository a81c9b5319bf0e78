use proptest::prelude::*;

use super::*;
use crate::{room::Contestant, sim::seeded};

#[test]
fn points_go_by_placing_and_ties_share() {
    let mut party = party_of(4);
    score(&mut party, &[(0, 5), (1, 9_000), (2, 5), (3, -7)]);
    assert_eq!([0, 1, 2, 3].map(|who| points_of(&party, who)), [62, 100, 62, 25]);
    score(&mut party, &[(3, 1), (1, 0)]);
    let view = party.view(3);
    assert_eq!(
        table(&view.public.standings),
        [("Player 1", 1, 150), ("Player 3", 2, 125), ("Player 0", 3, 62), ("Player 2", 3, 62)]
    );
    let own = view.own.your_standing.unwrap();
    assert_eq!((own.gained, own.was), (100, 4));
    assert_eq!(view.public.games[1].winners, ["Player 3".parse().unwrap()]);
    party.assert_replays();
    party.assert_view_parts_fit();
}

#[test]
fn a_paper_card_holds_its_place_until_it_is_credited() {
    let mut party = party_of(2);
    let mut add = |name: &str| party.play(0, Command::AddPerson { name: name.into() });
    let (gran, _) = (add("Gran").unwrap().player.unwrap(), add("Uncle").unwrap());
    assert_eq!(add("GRAN").unwrap_err().code, "name_on_board");
    let phones = [0, 1].map(|who| (Contestant::Player(player(who)), 0));
    count(
        &mut party,
        [&phones[..], &[(Contestant::Paper, 0), (Contestant::Card("7".into()), 100)]].concat(),
    );
    assert_eq!(points_of(&party, 1), 50);

    let credit = |card: &str, player| Command::Credit { card: card.into(), player, room: None };
    assert_eq!(refusal(&mut party, 0, credit("8", gran.clone())), "no_such_win");
    assert_eq!(refusal(&mut party, 1, credit("7", player(1))), "host_only");
    // The second credit replaces the first.
    party.play(0, credit("7", player(1))).unwrap();
    party.play(0, credit("7", gran)).unwrap();
    assert_eq!(
        table(&party.view(0).public.standings),
        [("Gran", 1, 100), ("Player 0", 2, 50), ("Player 1", 2, 50), ("Uncle", 2, 50)]
    );
    party.assert_replays();
}

#[test]
fn the_host_corrects_points_within_a_limit() {
    let mut party = party_of(2);
    let correct = |who, by| Command::Correct { player: player(who), by };
    party.play(0, correct(1, 30)).unwrap();
    party.play(0, correct(1, -45)).unwrap();
    assert_eq!(points_of(&party, 1), -15);
    assert_eq!(refusal(&mut party, 0, correct(1, i64::MIN)), "invalid_correction");
    assert_eq!(refusal(&mut party, 0, correct(9, 1)), "not_on_board");
}

#[test]
fn a_crowds_view_has_the_leaders_and_the_viewers_own_line() {
    let mut party = party_of(150);
    score(&mut party, &Vec::from_iter((0..150).map(|who| (who, -(who as i64)))));
    let view = party.view(149);
    assert_eq!((view.public.standings.len(), view.public.people), (20, 150));
    assert_eq!(view.own.your_standing.unwrap().points, 1);
    assert_eq!(party.room.results().standings.len(), 150);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_better_score_earns_more_and_every_game_gives_out_the_same(
        scores in prop::collection::vec(-3..4_i64, 1..40),
    ) {
        let mut party = party_of(scores.len());
        score(&mut party, &Vec::from_iter(scores.iter().copied().enumerate()));
        let points = Vec::from_iter((0..scores.len()).map(|who| points_of(&party, who)));
        for (one, other) in (0..scores.len()).zip(1..scores.len()) {
            prop_assert_eq!(scores[one].cmp(&scores[other]), points[one].cmp(&points[other]));
        }
        // Each player loses less than a point to rounding.
        let (count, given) = (scores.len() as i64, points.iter().sum::<i64>());
        prop_assert!((0..count).contains(&(50 * (count + 1) - given)));
    }
}
