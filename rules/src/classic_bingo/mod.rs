//! Bingo night: 30, 75 or 90 balls, or a set's items, for a room of people, on phones and on paper,
//! with several prizes on one draw.
//!
//! A [`Deck`] makes cards, and a [`Judge`] holds one against a [`Pattern`].

mod balls;
mod calling;
mod card;
mod claims;
mod deck;
mod finding;
mod items;
mod judge;
mod moves;
mod paper;
mod pattern;
mod pot;
mod prize;
mod record;
mod result;
mod seating;
mod serial;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod verify;
mod view;

pub use balls::Balls;
pub use card::{Card, Grid};
pub use deck::{Deck, DeckName, LAST_PAPER_CARD, STRIP};
pub use finding::{Finding, Flaw};
pub use items::{Items, Label, Setup, Stock, Style};
pub use judge::{Judge, Verdict};
pub use moves::{Command, Reply};
pub use paper::Paper;
pub use pattern::{Pattern, Squares};
pub use prize::{MAX_PRIZES, Prize, PrizeRequest};
pub use record::{DrawnBy, Ending, Record};
pub use result::PlayerResult;
pub use serial::Serial;
pub use settings::{Calling, Clocks, Options, Settings};
pub use state::{Claim, ClassicBingo, Event, Participation, Seat, Status};
pub use view::{OwnView, OwnWin, PublicView, View, Win, Winner};

use crate::{
    Coins, Game, Millis, Name, PlayerId, Refusal, SplitView,
    fair::Seed,
    room::{Closing, Lobby, Member, Outcome, Scores, Step},
};

/// A host who only calls is not one of them.
pub const MAX_PLAYERS: usize = 1_000;
/// Those who have left keep their seats, so there are more seats than players.
const MAX_SEATS: usize = 2 * MAX_PLAYERS;

impl ClassicBingo {
    fn next_call_ms(&self) -> Option<Millis> {
        let (from_ms, wait_ms) = self.clock_ms;
        let is_timed = self.settings.calling == Calling::Timed && self.status() == Status::Calling;
        is_timed.then_some(from_ms + wait_ms)
    }
}

impl Game for ClassicBingo {
    const KIND: &'static str = "classic_bingo";
    const VIEW_TYPE: &'static str = "classic_bingo/state";
    /// A caller's phone may sleep through a break, and no guest should get the desk for that.
    const HOST_AWAY_MS: Option<Millis> = Some(30 * 60_000);

    type Settings = Setup;
    type Command = Command;
    type Reply = Reply;
    type Event = Event;
    type View = View;
    type Page = Record;
    type Record = Record;

    fn open(setup: &Setup, seed: Seed, _: Millis) -> Self {
        Self::new(setup.clone(), seed)
    }

    fn apply(&mut self, event: &Event, at_ms: Millis) {
        self.apply_event(event, at_ms);
    }

    fn try_apply(&mut self, event: &Event, at_ms: Millis) -> Result<(), Refusal> {
        let misfit =
            || Refusal::bad_event("It names a seat or a ball that the game does not have.");
        self.apply_event(event, at_ms).ok_or_else(misfit)
    }

    fn restart_clocks(&mut self, now_ms: Millis) {
        self.clock_ms.0 = now_ms;
    }

    fn rename(&mut self, player: &PlayerId, name: &Name) {
        if let Some(seat) = self.seat_of(player).and_then(|seat| self.seat_mut(seat)) {
            seat.name = name.clone();
        }
    }

    fn admit(step: &mut Step<Self>, member: &Member, stake: Coins) -> Result<Reply, Refusal> {
        seating::admit(step, member, stake).map(|()| Reply::Done)
    }

    fn admit_presenter(step: &mut Step<Self>, member: &Member) -> Result<(), Refusal> {
        if step.game().seat_of(&member.id).is_none() {
            let (player, name) = (member.id.clone(), member.name.clone());
            step.emit(Event::Seated { player, name, cards: 0 });
        }
        Ok(())
    }

    fn dismiss(step: &mut Step<Self>, player: &PlayerId, by_host: bool) -> Result<(), Refusal> {
        seating::dismiss(step, player, by_host);
        Ok(())
    }

    fn start(step: &mut Step<Self>) -> Result<(), Refusal> {
        if step.game().status() != Status::Waiting {
            return Err(Refusal::conflict("already_started", "This game has already started."));
        }
        step.emit(Event::Started);
        Ok(())
    }

    fn decide(
        step: &mut Step<Self>,
        player: &PlayerId,
        command: Command,
    ) -> Result<Reply, Refusal> {
        moves::decide(step, player, command)
    }

    /// A caller pauses because someone has shouted, so a pause stops nothing but the balls.
    fn is_allowed_while_paused(command: &Command) -> bool {
        !matches!(command, Command::Call { .. })
    }

    fn deadline(&self, _: &Lobby) -> Option<Millis> {
        self.next_call_ms()
    }

    fn on_deadline(step: &mut Step<Self>) {
        // Only a ball from a cage can be refused, and a game with a cage has no deadline.
        _ = calling::call(step, None);
    }

    fn close(step: &mut Step<Self>, why: Closing) {
        let ending = if why == Closing::Voided { Ending::Voided } else { Ending::Stopped };
        calling::finish(step, ending);
    }

    fn view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> View {
        View { public: self.public_view(lobby), own: self.own_view(lobby, viewer) }
    }

    fn can_wait(event: &Event) -> bool {
        use Event::{Missed, Moved, Seated, Stirred};
        matches!(event, Seated { .. } | Moved { .. } | Stirred { .. } | Missed(_))
    }

    fn vacancies(&self) -> usize {
        MAX_PLAYERS.saturating_sub(self.player_count())
    }

    fn coins_of(&self, player: &PlayerId) -> Coins {
        let has_ticket = self.seat_of(player).is_some_and(|seat| self.seats[seat].has_ticket());
        if has_ticket { self.settings.price } else { 0 }
    }

    fn usual_stake(&self) -> Coins {
        if self.next_seat_has_cards() { self.settings.price } else { 0 }
    }

    fn placings(&self, outcomes: &[Outcome]) -> Scores {
        result::placings(self, outcomes)
    }

    fn rematch(&self) -> Option<Setup> {
        Some(Setup { settings: self.settings.clone(), files: self.files.to_vec() })
    }

    fn record(pages: &[Record], _: Option<&PlayerId>) -> Result<Record, Refusal> {
        let unfinished = || Refusal::conflict("still_playing", "This game has not finished.");
        pages.first().cloned().ok_or_else(unfinished)
    }

    fn verify(record: &Record) -> Result<Vec<String>, String> {
        crate::sentences(record.check())
    }
}
