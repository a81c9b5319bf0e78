//! A decision while it is being made, and the change that it ends in.

use std::any::Any;

use serde::{Deserialize, Serialize};

use super::{Event, Letter, Lobby, Member, Report, Room, RoomEvent};
use crate::{Coins, Game, Millis, PlayerId, Refusal, RefusalKind, fair::Seed};

/// The cause of the payment that gives the house whatever a room holds at its end.
pub(crate) const UNCLAIMED: &str = "unclaimed";

/// One player's result, for their history and the leaderboards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub player: PlayerId,
    /// What the game's leaderboard adds up: coins won less coins staked, or right answers.
    pub score: i64,
    /// A few words, such as "Won on ball 17".
    pub summary: String,
}

/// Everything that one accepted input did. The engine stores all of it or none of it.
pub struct Change<G: Game> {
    /// The room with `events` applied.
    pub room: Room<G>,
    pub at_ms: Millis,
    pub events: Vec<Event<G::Event>>,
    pub pages: Vec<(u16, G::Page)>,
    pub outcomes: Vec<Outcome>,
    pub reply: G::Reply,
}

/// What a game uses to decide one input. It works on a copy of the room, so a refusal needs no undo.
pub struct Step<'a, G: Game> {
    change: Change<G>,
    seeds: &'a mut dyn FnMut() -> Seed,
    /// The value behind each outcome. It is `Any` because only some games have a type for it.
    pub(super) results: Vec<Option<Box<dyn Any>>>,
    pub(super) letters: Vec<Letter>,
    /// The first thing that the rules did wrong, for which the whole step is dropped.
    fault: Option<Refusal>,
}

impl<'a, G: Game> Step<'a, G> {
    pub(crate) fn begin(
        room: &Room<G>,
        now_ms: Millis,
        seeds: &'a mut dyn FnMut() -> Seed,
    ) -> Self {
        let change = Change {
            room: room.clone(),
            // Servers' clocks differ a little, and the times in a log must not run backwards.
            at_ms: now_ms.max(room.lobby.changed_at_ms),
            events: Vec::new(),
            pages: Vec::new(),
            outcomes: Vec::new(),
            reply: G::Reply::default(),
        };
        Self { change, seeds, results: Vec::new(), letters: Vec::new(), fault: None }
    }

    /// Lets the log's time run backwards if the clock was set back. Otherwise every deadline would
    /// wait for the clock to catch up.
    pub(super) fn follow_clock_back(&mut self, now_ms: Millis) {
        if self.change.at_ms > now_ms + super::CLOCK_JUMP_MS {
            self.change.at_ms = now_ms;
        }
    }

    pub(crate) fn finish(self, reply: G::Reply) -> Result<Change<G>, Refusal> {
        match self.fault {
            Some(fault) => Err(fault),
            None => Ok(Change { reply, ..self.change }),
        }
    }

    /// Decides a part that may be refused without harm to the rest. Returns whether it was accepted.
    pub(super) fn attempt(&mut self, part: impl FnOnce(&mut Self) -> Result<(), Refusal>) -> bool {
        let Change { room, events, pages, outcomes, .. } = &self.change;
        let (room, lengths) = (room.clone(), (events.len(), pages.len(), outcomes.len()));
        let letters = self.letters.len();
        let is_accepted = part(self).is_ok();
        if !is_accepted {
            self.change.room = room;
            self.change.events.truncate(lengths.0);
            self.change.pages.truncate(lengths.1);
            self.change.outcomes.truncate(lengths.2);
            self.results.truncate(lengths.2);
            self.letters.truncate(letters);
        }
        is_accepted
    }

    pub(super) fn room(&self) -> &Room<G> {
        &self.change.room
    }

    pub fn game(&self) -> &G {
        &self.change.room.game
    }

    pub fn lobby(&self) -> &Lobby {
        &self.change.room.lobby
    }

    pub fn now_ms(&self) -> Millis {
        self.change.at_ms
    }

    /// A new secret from the operating system. Put it in an event, or a replay will not have it.
    pub fn fresh_seed(&mut self) -> Seed {
        (self.seeds)()
    }

    pub fn emit(&mut self, event: G::Event) {
        self.push(Event::Game(event));
    }

    pub(super) fn emit_room(&mut self, event: RoomEvent) {
        self.push(Event::Room(event));
    }

    fn push(&mut self, event: Event<G::Event>) {
        // Storing an event that the game refuses would leave a log that cannot be replayed.
        if let Err(fault) = self.change.room.try_apply(&event, self.change.at_ms) {
            self.fault.get_or_insert(fault);
        }
        self.change.events.push(event);
    }

    /// Pays a player's wallet, even if they have left. `cause` is a `snake_case` word for their
    /// statement, such as `pot` or `refund`.
    pub fn pay(&mut self, player: &PlayerId, amount: Coins, cause: &str) {
        let to = (!self.lobby().is_bot(player) && !self.house_pays()).then(|| player.clone());
        self.pay_to(to, amount, cause);
    }

    fn pay_to(&mut self, to: Option<PlayerId>, amount: Coins, cause: &str) {
        if amount > self.lobby().held {
            let message = "The game tried to pay more than the room holds.";
            self.fault.get_or_insert(Refusal::new(RefusalKind::Fault, "overdrawn_room", message));
        }
        if amount > 0 {
            self.emit_room(RoomEvent::Paid { to, amount, cause: cause.into() });
        }
    }

    /// Takes coins from the house, as for a bot's rebuy.
    pub fn stake_from_house(&mut self, amount: Coins) {
        self.stake(None, amount);
    }

    pub(super) fn stake(&mut self, from: Option<&PlayerId>, amount: Coins) {
        if amount > 0 {
            self.emit_room(RoomEvent::Staked { from: from.cloned(), amount });
        }
    }

    /// Takes a member out of the lobby, as when a seat is forfeited. [`Game::dismiss`] is not called.
    pub fn unseat(&mut self, player: &PlayerId) {
        if self.lobby().member(player).is_some() {
            self.emit_room(RoomEvent::Left { player: player.clone(), by_host: false });
        }
    }

    /// Keeps a page for as long as the hall keeps records, replacing any with the same number.
    pub fn archive(&mut self, number: u16, page: G::Page) {
        self.change.pages.push((number, page));
    }

    /// Adds a result to a player's history, as a sentence only. Bots have none. Prefer
    /// [`Step::report_result`], which a page can translate.
    pub fn report(&mut self, player: &PlayerId, score: i64, summary: impl Into<String>) {
        self.add_outcome(player, score, summary.into(), None);
    }

    pub(super) fn add_outcome(
        &mut self,
        player: &PlayerId,
        score: i64,
        summary: String,
        result: Option<Box<dyn Any>>,
    ) {
        if !self.lobby().is_bot(player) {
            // The house's coins were never the player's to win or lose.
            let score = if self.house_pays() { 0 } else { score };
            self.change.outcomes.push(Outcome { player: player.clone(), score, summary });
            self.results.push(result);
        }
    }

    /// Ends the room. The house keeps whatever has not been paid out.
    pub fn end(&mut self) {
        if !self.lobby().has_ended() {
            self.pay_to(None, self.lobby().held, UNCLAIMED);
            self.emit_room(RoomEvent::Ended);
            if self.lobby().party().is_some() {
                self.tell_party(&Report::Ended(self.game().placings(&self.change.outcomes)));
            }
        }
    }

    /// Refuses anyone but the host.
    pub fn host_only(&self, player: &PlayerId) -> Result<(), Refusal> {
        if self.lobby().is_host(player) {
            return Ok(());
        }
        Err(Refusal::forbidden("host_only", "Only the host can do that."))
    }

    pub(super) fn member(&self, player: &PlayerId) -> Result<&Member, Refusal> {
        let member = self.lobby().member(player);
        member.ok_or_else(|| Refusal::forbidden("not_in_room", "You are not playing in this room."))
    }
}
