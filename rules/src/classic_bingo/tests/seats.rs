use super::*;
use crate::{room::Input, sim::player};

fn nets<const N: usize>(sim: &Sim<ClassicBingo>) -> [i64; N] {
    std::array::from_fn(|number| sim.net_of(number))
}

#[test]
fn the_pot_is_split_by_prize_and_by_card_to_the_coin() {
    let mut sim = started(json!({ "balls": 90, "price": 101, "host_plays": false }), 3, 1);
    call_all(&mut sim);
    assert_eq!((public(&sim).pot, public(&sim).worth), (303, vec![50, 101, 152]));
    for winners in [&[1, 2, 3][..], &[2, 1], &[3]] {
        winners.iter().for_each(|number| assert!(has_won(claim(&mut sim, *number))));
        call(&mut sim);
    }
    assert_eq!(nets(&sim), [0, 17 + 50 - 101, 17 + 51 - 101, 16 + 152 - 101]);
}

#[test]
fn what_paper_wins_stays_in_the_pot_and_what_nobody_wins_goes_back() {
    let mut sim = started(json!({ "balls": 90, "price": 300, "paper_cards": 1 }), 1, 1);
    call_all(&mut sim);
    assert!(has_won(check(&mut sim, paper_card(Balls::NINETY, 1).serial)));
    call(&mut sim);
    assert_eq!(public(&sim).worth, [100, 240, 360]);
    assert!(has_won(claim(&mut sim, 1)));
    send(&mut sim, HOST, json!({ "type": "stop" })).unwrap();
    assert_eq!(nets(&sim), [180 - 300, 240 + 180 - 300]);
}

#[test]
fn a_voided_game_refunds_every_ticket() {
    let mut sim = started(json!({ "price": 300 }), 1, 1);
    call_all(&mut sim);
    assert!(has_won(claim(&mut sim, 1)));
    sim.input(Input::Close(Closing::Voided)).unwrap();
    assert_eq!((nets(&sim), sim.outcomes.len()), ([0, 0], 0));
}

#[test]
fn leaving_is_free_until_the_first_ball_and_coming_back_gives_the_same_cards() {
    let mut sim = started(json!({ "price": 50 }), 3, 1);
    sim.ask(1, RoomCommand::Leave).unwrap();
    call(&mut sim);
    let cards = sim.view(2).own.cards;
    sim.ask(2, RoomCommand::Leave).unwrap();
    assert_eq!(refusal(check(&mut sim, cards[0].serial)), "not_in_play");
    sim.ask(HOST, RoomCommand::Remove { player: player(3) }).unwrap();
    assert_eq!(nets(&sim), [-50, 0, -50, 0]);

    join(&mut sim, 2).unwrap();
    assert_eq!(refusal(sim.join(4, 49)), "wrong_price");
    join(&mut sim, 4).unwrap();
    assert_eq!((sim.view(2).own.cards, nets(&sim)), (cards, [-50, 0, -50, 0, -50]));
    assert_eq!((public(&sim).pot, sim.view(4).own.cards.len()), (150, 1));
}

#[test]
fn a_room_takes_a_thousand_and_its_view_does_not_grow() {
    let mut sim = started(json!({ "balls": 30, "host_plays": false }), MAX_PLAYERS, 1);
    assert_eq!(refusal(join(&mut sim, MAX_PLAYERS + 1)), "room_full");
    call_all(&mut sim);
    (1..=150).for_each(|number| assert!(has_won(claim(&mut sim, number))));
    let view = sim.view(150);
    assert_eq!((view.public.wins[0].count, view.public.wins[0].serials.len()), (150, 100));
    assert_eq!(view.own.your_wins.len(), 1);
    assert!(json!(view).to_string().len() < 2_500);
}

#[test]
fn no_ticket_is_sold_once_the_last_prize_is_won() {
    let mut sim = started(json!({ "balls": 90, "price": 100 }), 1, 1);
    call_all(&mut sim);
    for latecomer in [2, 3] {
        assert!(has_won(claim(&mut sim, 1)));
        join(&mut sim, latecomer).unwrap();
        call(&mut sim);
    }
    assert!(has_won(claim(&mut sim, 1)));
    assert_eq!(refusal(join(&mut sim, 4)), "prizes_gone");
}

#[test]
fn a_caller_keeps_the_desk_through_a_break() {
    let mut sim = started(json!({}), 1, 1);
    sim.set_present(HOST, false);
    assert_eq!(sim.room.deadline(), Some(sim.now_ms + 30 * 60_000));
    sim.fire();
    assert_eq!(sim.room.lobby().host, Some(player(1)));
}
