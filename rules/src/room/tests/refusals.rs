//! A page can tell refusals apart, and has their values, without reading their messages.

use crate::{
    Name, Refusal, RoomCode,
    bingo::{self, Bingo, Selection},
    poker::{self, CommandKind::*, Poker, Stakes},
    room::{Input, RoomCommand},
    sim::{Sim, player, private},
};

/// The refusal as `code field=value`.
fn refused<T>(result: Result<T, Refusal>) -> String {
    match result.err().expect("a refusal") {
        Refusal { code, detail: Some((field, value)), .. } => format!("{code} {field}={value}"),
        Refusal { code, .. } => code.to_owned(),
    }
}

#[test]
fn typed_input() {
    let name = |text: &str| refused(text.parse::<Name>());
    assert_eq!(name(""), "invalid_name reason=length");
    assert_eq!(name("\u{2800}"), "invalid_name reason=invisible");
    assert_eq!(name("a\nb"), "invalid_name reason=control_character");
    assert_eq!(refused("k7".parse::<RoomCode>()), "invalid_code");
    assert_eq!(refused("k7po2".parse::<RoomCode>()), "invalid_code stray=O,K7PO2");
    assert_eq!(refused(Selection::try_from(vec![1, 2])), "wrong_count count=2");
    assert_eq!(refused(Selection::try_from(vec![4; 9])), "duplicate_number number=4");
    assert_eq!(refused(Selection::try_from(vec![51])), "number_out_of_range number=51");
    let tier = bingo::Settings::tier(1, bingo::Clocks::default());
    assert_eq!(refused(tier), "invalid_buy_in tiers=3500,7000,17500");
    assert_eq!(refused(Stakes::public(7)), "invalid_blinds reason=not_public");
    assert_eq!(refused(Stakes::new(1, 0, 0, 6)), "invalid_blinds reason=big_blind");
    assert_eq!(refused(Stakes::new(3, 2, 0, 6)), "invalid_blinds reason=small_blind");
}

#[test]
fn a_game_of_bingo() {
    use bingo::Command::{Claim, Ready};
    let settings = bingo::Settings::instant(50, bingo::Clocks::default());
    let mut sim = Sim::<Bingo>::open(private(), settings, 1);
    assert_eq!(refused(sim.join(0, 5)), "invalid_buy_in buy_in=50");
    sim.join(0, 50).unwrap();
    assert_eq!(refused(sim.ask(0, RoomCommand::Start)), "too_few_players game=bingo");
    assert_eq!(refused(sim.play(0, Claim)), "not_started game=bingo");
    sim.join(1, 50).unwrap();
    sim.ask(0, RoomCommand::Start).unwrap();
    while sim.view(0).calls < bingo::Ball::COUNT {
        sim.fire();
    }
    assert_eq!(refused(sim.join(2, 50)), "already_started");
    assert_eq!(refused(sim.play(0, Ready { entropy: None })), "already_started reason=grids_final");
    sim.play(1, Claim).unwrap();
    assert_eq!(refused(sim.play(0, Claim)), "game_over winner=Player 1");
}

#[test]
fn a_hand_of_poker() {
    let (reveal, clocks) = Default::default();
    let settings = poker::Settings { stakes: Stakes::PUBLIC[0], reveal, clocks };
    let mut sim = Sim::<Poker>::open(private(), settings, 1);
    sim.join(0, 1000).unwrap();
    assert_eq!(refused(sim.ask(0, RoomCommand::Start)), "too_few_players game=poker");
    sim.join(1, 500).unwrap();
    sim.fire();
    assert_eq!(refused(sim.ask(0, RoomCommand::Start)), "hand_in_progress reason=start");
    let remove = RoomCommand::Remove { player: player(1) };
    assert_eq!(refused(sim.ask(0, remove)), "hand_in_progress reason=remove");
    let rebuy = Input::Rebuy { player: player(0), stake: 10 };
    assert_eq!(refused(sim.input(rebuy)), "hand_in_progress reason=rebuy");
    assert_eq!(refused(sim.play(0, Check.into())), "wrong_price call=5");
    assert_eq!(refused(sim.play(0, Raise.with_amount(11))), "under_minimum least=20");
    assert_eq!(refused(sim.play(0, Raise.with_amount(1001))), "over_stack most=1000");
    sim.play(0, Raise.with_amount(600)).unwrap();
    assert_eq!(refused(sim.play(1, Raise.with_amount(500))), "cannot_raise reason=short_stack");
}
