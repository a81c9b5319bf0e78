use proptest::prelude::*;

use super::*;
use crate::{
    Game, PlayerId,
    fair::{Dice, Seed},
    poker::{Action, Card, CommandKind::*, bot, phh},
    room::{Closing, Input, RoomCommand},
};

const PEOPLE: usize = 7;

fn random_input(table: &mut Table, dice: &mut Dice) {
    let someone = dice.below(PEOPLE as u32) as usize;
    let chips = [200, 205, 333, 1000][dice.below(4) as usize];
    let actor = (0..PEOPLE).find(|number| table.public().to_act == Some(player(*number)));
    // Many of these are refused, which is part of the test.
    let _ = match (dice.below(40), actor) {
        (0..=3, _) => table.join(someone, chips),
        (4, _) if someone > 0 => table.ask(someone, RoomCommand::Leave),
        (5, _) => table.input(Input::Rebuy { player: player(someone), stake: chips }),
        (6, _) => table.play(someone, SitOut.into()),
        (7 | 8, _) => {
            table.play(someone, [SitIn, Next, PostBlind][chips as usize % 3].with_amount(10))
        }
        (9, _) if someone == 0 => table.ask(0, RoomCommand::AddBot),
        (10, _) => return table.set_present(someone, chips > 205),
        (11, _) | (_, None) => return table.fire(),
        (roll, Some(actor)) => {
            let command = match (roll, table.view(actor).options.unwrap().raise) {
                (12..=16, _) => Fold.into(),
                (17..=19, Some((least, _))) => Raise.with_amount(least),
                (20, Some((_, most))) => Raise.with_amount(most),
                _ => Call.into(),
            };
            return table.play(actor, command).expect("an offered move is accepted");
        }
    };
}

/// Searches all that a viewer can fetch for the text of each card that they should not know.
fn assert_nothing_leaks(table: &Table, viewer: Option<&PlayerId>) {
    let Some(hand) = table.room.latest_hand() else { return };
    let own = hand.deal.position_of(viewer);
    let seen = hand.actions.iter().flat_map(|action| match action {
        Action::Deal { position, cards } if Some(*position) == own => cards.to_vec(),
        Action::Show { cards, .. } => cards.map(Some).to_vec(),
        Action::Board { cards } => cards.clone(),
        _ => Vec::new(),
    });
    let seen: Vec<Card> = seen.flatten().collect();
    let text =
        serde_json::to_string(&(table.room.view(viewer), hand.proof(viewer, false))).unwrap();
    let quoted = text.split('"').filter(|word| word.len() == 2);
    for card in quoted.filter_map(|word| word.parse::<Card>().ok()) {
        assert!(seen.contains(&card), "{viewer:?} can see {card:?}");
    }
    assert!(!text.contains(&String::from(hand.deal.seed)));
    assert!(!text.contains(&String::from(table.room.game().next_seed)));
}

fn assert_the_log_tells_the_same_story(table: &Table) {
    let Some(round) = table.room.game().live() else { return };
    let (log, live) = (round.record.log(None), table.public());
    let replayed = log.state(log.actions.len() - 1).unwrap();
    let middle =
        |view: View| (view.street, view.pot, view.current_bet, view.to_act, view.side_pots);
    assert_eq!(middle(replayed), middle(live));
}

fn assert_exports_replay(table: &Table) {
    for number in table.pages.keys().filter(|number| **number > 0) {
        let log = table.hand(*number).log(Some(&player(0)));
        let replayed = phh::read(&phh::write(&log)).unwrap().remove(0).history.unwrap().replay();
        assert_eq!((replayed.refused, Some(replayed.hand.stacks())), (None, log.finishing_stacks));
    }
}

proptest! {
    #![proptest_config(crate::sim::seeded(40))]

    #[test]
    fn random_tables_keep_every_promise(
        seed: u64,
        seats in 2..=9usize,
        ante in 0..3u64,
        quick: bool,
    ) {
        let stakes = Stakes::new(5, 10, ante, seats).unwrap();
        let clocks = Clocks { between_hands_ms: if quick { 0 } else { 4000 }, ..Clocks::default() };
        let settings = Settings { stakes, clocks, ..settings(seats) };
        let mut table = Table::open(private(), settings, seed);
        let mut dice = Seed([0; 32]).dice(&seed.to_string(), &[]);
        for round in 0..400 {
            if table.room.lobby().has_ended() {
                break;
            }
            let (hands, blinds) = (table.public().hand_number(), table.room.game().blinds);
            random_input(&mut table, &mut dice);
            let view = table.public();
            let chips = view.pot + view.players.iter().map(|player| player.stack).sum::<Coins>();
            prop_assert_eq!(chips, table.room.lobby().held);
            if let (true, Some((_, big))) = (view.hand_number() == hands + 1, blinds) {
                prop_assert_ne!(table.room.game().blinds.unwrap().1, big);
            }
            assert_the_log_tells_the_same_story(&table);
            if round % 10 == 0 {
                assert_eq!(table.assert_own_fields_fit(), table.room.lobby().members.len());
            }
            if round % 3 == 0 {
                let viewer = (round % 2 == 0).then(|| player(round % PEOPLE));
                assert_nothing_leaks(&table, viewer.as_ref());
            }
        }
        let why = if seed.is_multiple_of(2) { Closing::Abandoned } else { Closing::Voided };
        table.input(Input::Close(why)).ok();
        table.assert_replays();
        assert_exports_replay(&table);
        for viewer in [None, Some(&player(1))] {
            prop_assert_eq!(Poker::verify(&table.record(viewer)).err(), None);
        }
    }
}

proptest! {
    #![proptest_config(crate::sim::seeded(8))]

    #[test]
    fn the_public_and_own_parts_make_the_view(seed: u64, seats in 2..=9usize, each_hand: bool) {
        let reveal = if each_hand { Reveal::EachHand } else { Reveal::TableClose };
        let mut table = Table::open(private(), Settings { reveal, ..settings(seats) }, seed);
        table.join(0, 1000).unwrap();
        let mut dice = Seed([0; 32]).dice(&seed.to_string(), &[]);
        for _ in 0..200 {
            if !table.room.lobby().has_ended() {
                random_input(&mut table, &mut dice);
                table.assert_view_parts_fit();
            }
        }
        table.input(Input::Close(Closing::Abandoned)).ok();
        table.assert_view_parts_fit();
    }
}

/// One person with `policy` against bots, until the table closes.
fn against_bots(
    seats: usize,
    hands: u16,
    mut policy: impl FnMut(&View) -> crate::poker::Command,
) -> Table {
    let mut table = Table::open(private(), settings(seats), 2);
    table.join(0, 1000).unwrap();
    (1..seats).for_each(|_| table.ask(0, RoomCommand::AddBot).unwrap());
    while !table.room.lobby().has_ended() {
        let view = table.view(0);
        if view.options.is_some() {
            table.play(0, policy(&view)).unwrap();
        } else if view.to_act.is_none() && view.hand_number() == hands {
            table.ask(0, RoomCommand::Leave).unwrap();
        } else if view.to_act.is_none() && table.stack(0) == 0 {
            table.input(Input::Rebuy { player: player(0), stake: 1000 }).unwrap();
        } else {
            table.fire();
        }
    }
    table
}

#[test]
fn a_table_closes_by_itself_after_a_thousand_hands() {
    let table = against_bots(2, u16::MAX, |_| Fold.into());
    assert_eq!(table.pages.len(), 1001);
    assert_eq!(table.outcomes[0].score, table.net_of(0));
}

#[test]
fn bots_beat_a_player_who_always_calls() {
    let table = against_bots(3, 300, |_| Call.into());
    assert!(table.net_of(0) < -2000, "{}", table.net_of(0));
}

#[test]
fn bots_play_some_hands_and_fold_most() {
    let mut dice = Seed([0; 32]).dice("test", &[]);
    let table = against_bots(6, 100, |view| bot::choose(view, &mut dice));
    let is_flop = |action: &Action| matches!(action, Action::Board { .. });
    let (mut flops, mut folds) = (0, 0);
    for actions in (1..=100).map(|number| &table.hand(number).actions) {
        flops += usize::from(actions.iter().any(is_flop));
        let early = actions.iter().take_while(|action| !is_flop(action));
        folds += early.filter(|action| matches!(action, Action::Fold { .. })).count();
    }
    assert!((50..=98).contains(&flops) && (300..=450).contains(&folds), "{flops} {folds}");
}
