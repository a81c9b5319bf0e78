//! Each real game inside a party.

use super::*;
use crate::{
    bingo::{self, Bingo},
    classic_bingo::{self, ClassicBingo},
    poker::{self, Poker},
    room::RoomCommand,
    tournament::{self, Tournament},
};

fn bingo(stake: u64) -> bingo::Settings {
    bingo::Settings::private(stake, None, Default::default()).unwrap()
}

pub(super) fn night() -> classic_bingo::Settings {
    classic_bingo::Settings::new(Default::default(), Default::default()).unwrap()
}

fn members<G: Game>(game: &Sim<G>) -> usize {
    game.room.lobby().members.len()
}

#[test]
fn a_full_game_of_bingo_waits_for_its_host_and_a_larger_party_is_refused() {
    assert_eq!(
        open_game::<Bingo>(&mut party_of(11), bingo(0), false).err().unwrap().code,
        "too_few_seats"
    );

    let mut party = party_of(11);
    party.play(0, Command::SitOut { out: true }).unwrap();
    let mut game = open_game::<Bingo>(&mut party, bingo(0), false).unwrap();
    deliver(&mut party, &mut game);
    assert_eq!((members(&game), game.view(0).seats.len()), (11, 10));
    game.ask(0, RoomCommand::Start).unwrap();

    // A latecomer is in the party, and watches.
    party.join(11, 0).unwrap();
    deliver(&mut party, &mut game);
    assert_eq!(members(&game), 11);
    while game.view(4).calls < 50 {
        game.fire();
    }
    game.play(4, bingo::Command::Claim).unwrap();
    deliver(&mut party, &mut game);
    assert_eq!([4, 5, 0, 11].map(|who| points_of(&party, who)), [100, 50, 0, 0]);
    assert_eq!(party.view(0).public.current, None);
    game.assert_replays();
}

#[test]
fn nobody_is_seated_in_a_game_for_coins_without_paying() {
    let mut party = party_of(3);
    let mut game = open_game::<Bingo>(&mut party, bingo(500), false).unwrap();
    deliver(&mut party, &mut game);
    assert_eq!((members(&game), game.room.lobby().held), (1, 500));
    game.join(1, 500).unwrap();
    party.play(0, Command::EndGame { room: None }).unwrap();
    deliver(&mut party, &mut game);
    assert_eq!([0, 1].map(|who| game.net_of(who)), [0, 0]);
    assert!(party.view(0).public.games.is_empty(), "a game that was called off does not count");
}

#[test]
fn a_presenter_calls_a_bingo_night_that_a_latecomer_wins() {
    let mut party = party_of(2);
    party.play(0, Command::SitOut { out: true }).unwrap();
    let mut game = open_game::<ClassicBingo>(&mut party, night().into(), false).unwrap();
    deliver(&mut party, &mut game);
    game.ask(0, RoomCommand::Start).unwrap();
    party.join(2, 0).unwrap();
    deliver(&mut party, &mut game);
    assert_eq!([0, 1, 2].map(|who| game.view(who).own.cards.len()), [0, 1, 1]);
    for _ in 0..75 {
        game.play(0, classic_bingo::Command::Call { ball: None, turn: None }).unwrap();
    }
    game.play(2, classic_bingo::Command::Claim { serial: None, prize: None }).unwrap();
    party.play(0, Command::Finish).unwrap();
    assert!(!party.room.lobby().has_ended(), "it waits for the game's points");
    deliver(&mut party, &mut game);
    assert_eq!(table(&party.record(None).standings), [("Player 2", 1, 100), ("Player 1", 2, 50)]);
}

#[test]
fn a_free_poker_table_touches_no_wallet() {
    let mut party = party_of(3);
    let settings = poker::Settings {
        stakes: poker::Stakes::PUBLIC[0],
        reveal: Default::default(),
        clocks: Default::default(),
    };
    let mut game = open_game::<Poker>(&mut party, settings, true).unwrap();
    deliver(&mut party, &mut game);
    assert_eq!(game.room.lobby().held, 3 * game.room.usual_stake());
    game.ask(0, RoomCommand::Start).unwrap();
    while game.room.hands_finished() == 0 {
        game.fire();
    }
    let best = game.room.ledger()[0].player.clone();
    party.play(0, Command::EndGame { room: None }).unwrap();
    deliver(&mut party, &mut game);
    assert_eq!(Vec::from_iter(game.net.clone()), [(None, 0)]);
    let first = party.view(0).public.standings.remove(0);
    assert_eq!((first.player, first.points), (best, 100));
}

#[test]
fn a_removal_lasts_the_evening_wherever_it_is_made() {
    let mut party = party_of(4);
    let settings = tournament::Settings::new(Default::default(), Default::default()).unwrap();
    let mut game = open_game::<Tournament>(&mut party, settings, false).unwrap();
    deliver(&mut party, &mut game);
    game.ask(0, RoomCommand::Remove { player: player(1) }).unwrap();
    game.ask(0, RoomCommand::Start).unwrap();
    // The tournament refuses to remove a player who has chips, but the party does not.
    party.ask(0, RoomCommand::Remove { player: player(2) }).unwrap();
    deliver(&mut party, &mut game);
    for who in [1, 2] {
        assert_eq!(party.join(who, 0).unwrap_err().code, "removed");
        assert_eq!(game.join(who, 0).unwrap_err().code, "removed");
    }
    assert_eq!(party.view(0).public.people, 2);
    game.assert_replays();
}
