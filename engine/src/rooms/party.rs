//! Opening a game inside a party.
//!
//! A game's own code opens its room and seats the host, as for any private room. If the caller is
//! [in a party](Caller::in_party), the room gets the party's code and is then handed to the party,
//! whose letters seat everyone else. Each step is safe to repeat. A room that a crash leaves
//! without its party is closed as abandoned, and its host is refunded.

use parlour_rules::{
    Game, Refusal, RoomId,
    fair::Seed,
    room::{Access, Closing, Input, PartyLink, Report},
};
use serde_json::value::to_raw_value;

use super::{Accepted, Rooms, Snapshot, any_room::AnyInput, commit::Proposal};
use crate::{ActionId, Caller, Error, Result};

impl Caller {
    /// The same caller, for whom opening a room means opening the next game of this party.
    pub fn in_party(&self, party: RoomId) -> Self {
        Self { party: Some(PartyLink::to(party)), ..self.clone() }
    }

    fn reports_opened(
        &self,
        key: &ActionId,
        room: RoomId,
        game: &str,
        seats: usize,
    ) -> Result<Proposal> {
        let report = Report::Opened { game: game.into(), host: self.id.clone(), seats };
        let letter = AnyInput::Letter { from: room, body: serde_json::to_string(&report)? };
        Ok(self.proposes(key, letter))
    }
}

impl Rooms {
    /// Opens an empty room for a party's next game, unless the party would refuse it.
    pub(super) async fn open_in_party<G: Game>(
        &self,
        room: RoomId,
        mut link: PartyLink,
        caller: &Caller,
        key: &ActionId,
        settings: &G::Settings,
    ) -> Result<()> {
        let party = self.look(link.party, None).await?;
        let code = party.lobby().code().filter(|_| party.runs_games() && !G::RUNS_GAMES);
        let message = "That game cannot be played in this room.";
        let code = code.cloned().ok_or(Refusal::invalid("not_a_party_game", message))?;
        let seats = G::open(settings, Seed([0; 32]), 0).vacancies();
        let opened = caller.reports_opened(key, room, G::KIND, seats)?;
        self.registry.propose(link.party, &Proposal { dry_run: true, ..opened }).await?;

        link.presenter = party.room.is_out(&caller.id).then(|| caller.id.clone());
        self.take_seat(&caller.id, room).await?;
        let (access, settings) = (Access::Private { code }, to_raw_value(settings)?);
        self.logs.create(room, access, Some(link), G::KIND, &settings, self.clock.now_ms()).await
    }

    /// Hands a room to its party, once its host is in. If the party refuses, as when another tap
    /// opened a game first, the room is called off.
    pub(super) async fn hand_to_party(
        &self,
        game: &Snapshot,
        link: &PartyLink,
        caller: &Caller,
        key: &ActionId,
    ) -> Result<Accepted> {
        let room = game.lobby().id;
        // The seats were counted as the room opened. Whoever has arrived since may have to watch.
        let opened = caller.reports_opened(key, room, game.kind(), usize::MAX)?;
        let outcome = self.registry.propose(link.party, &opened).await;
        if let Err(Error::Refused(_)) = outcome {
            _ = self.registry.propose(room, &Proposal::of(Input::Close(Closing::Voided))).await;
        }
        outcome
    }

    /// The party's door, its lock and its removals hold for its games too.
    pub(super) async fn must_be_in_party(&self, link: &PartyLink, caller: &Caller) -> Result<()> {
        // A cached state may be a moment old, so the party itself is asked: only a member is refused
        // for being there already.
        let join = Input::Join { player: caller.id.clone(), name: caller.name.clone(), stake: 0 };
        match self
            .registry
            .propose(link.party, &Proposal { dry_run: true, ..Proposal::of(join) })
            .await
        {
            Err(error) if error.has_code("already_joined") => Ok(()),
            Err(error) => Err(error),
            Ok(_) if self.look(link.party, None).await?.lobby().member(&caller.id).is_some() => {
                Ok(())
            }
            Ok(_) => {
                let message = format!("This game belongs to a party. Join room {}.", link.party);
                Err(Refusal::forbidden("join_party_first", message)
                    .with("party", link.party)
                    .into())
            }
        }
    }
}
