//! People come and go while letters are late and out of order, as after crashes.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{games::night, *};
use crate::{
    PlayerId,
    classic_bingo::{self, ClassicBingo},
    room::{Lobby, RoomCommand},
    sim::seeded,
};

fn members(lobby: &Lobby) -> BTreeSet<&PlayerId> {
    lobby.members.iter().map(|member| &member.id).collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_game_ends_up_with_the_partys_people_and_host_and_counts_once(
        moves in prop::collection::vec((0..8_u8, 1..6_usize), 0..60),
    ) {
        let mut party = party_of(3);
        let mut game = open_game::<ClassicBingo>(&mut party, night().into(), false).unwrap();
        let (party_id, game_id) = (party.room.lobby().id, game.room.lobby().id);
        let host_of = |lobby: &Lobby| lobby.host.as_ref().unwrap().as_str()[1..].parse().unwrap();
        for (kind, who) in moves {
            let host: usize = host_of(party.room.lobby());
            match kind {
                0 | 1 => _ = party.join(who, 0),
                2 => _ = party.ask(who, RoomCommand::Leave),
                3 => _ = party.play(host, Command::HandOver { player: player(who - 1) }),
                4 if who == 5 => _ = party.ask(host, RoomCommand::Remove { player: player(who) }),
                5 | 6 if !party.letters.is_empty() => {
                    let letter = party.letters.remove(who % party.letters.len());
                    game.receive(party_id, &letter.body).unwrap();
                }
                7 if !game.letters.is_empty() => {
                    let letter = game.letters.remove(who % game.letters.len());
                    party.receive(game_id, &letter.body).unwrap();
                }
                _ => {}
            }
        }
        deliver(&mut party, &mut game);
        prop_assert_eq!(members(game.room.lobby()), members(party.room.lobby()));
        prop_assert_eq!(&game.room.lobby().host, &party.room.lobby().host);

        let host = host_of(game.room.lobby());
        game.ask(host, RoomCommand::Start).unwrap();
        for _ in 0..75 {
            game.play(host, classic_bingo::Command::Call { ball: None, turn: None }).unwrap();
        }
        let claim = classic_bingo::Command::Claim { serial: None, prize: None };
        let is_won = (0..6).any(|who| game.play(who, claim.clone()).is_ok());
        game.play(host, classic_bingo::Command::Stop).unwrap();
        game.letters.extend(game.letters.clone());
        deliver(&mut party, &mut game);
        prop_assert_eq!(party.view(0).public.games.len(), usize::from(is_won));
        party.assert_replays();
        game.assert_replays();
    }
}
