//! Memory bingo: nine numbers of your own, two balls in sight, and one chance to claim.

mod absence;
mod ball;
mod bot;
mod draw;
mod finding;
mod flow;
mod grid;
mod moves;
mod pattern;
mod record;
mod result;
mod selection;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod verify;
mod view;
mod view_parts;

pub use ball::Ball;
pub use finding::{Finding, Flaw, SeatFlaw};
pub use grid::Grid;
pub use moves::{Command, Reply};
pub use pattern::Pattern;
pub use record::{Claim, Ending, Record, SeatRecord};
pub use result::PlayerResult;
pub use selection::Selection;
pub use settings::{Clocks, Settings, TIERS};
/// Deprecated: use [`Participation`]. In this crate a standing is a row of a ranking, as in
/// [`quiz::Standing`](crate::quiz::Standing).
// A type alias could carry `#[deprecated]`, but would break `use Standing::*`.
pub use state::Participation as Standing;
pub use state::{Bingo, Event, GridSource, Participation, Status};
pub use view::{SeatView, View};
pub use view_parts::{OwnView, PublicView};

use crate::{
    Coins, Game, Millis, PlayerId, Refusal, SplitView,
    fair::Seed,
    room::{Closing, Contestant, Lobby, Member, Outcome, Scores, Step},
};

pub const MIN_PLAYERS: usize = 2;
pub const MAX_PLAYERS: usize = 10;

impl Game for Bingo {
    const KIND: &'static str = "bingo";
    const VIEW_TYPE: &'static str = "bingo/state";

    type Settings = Settings;
    type Command = Command;
    type Reply = Reply;
    type Event = Event;
    type View = View;
    type Page = Record;
    type Record = Record;

    fn open(settings: &Settings, seed: Seed, now_ms: Millis) -> Self {
        Self::new(*settings, seed, now_ms)
    }

    fn apply(&mut self, event: &Event, at_ms: Millis) {
        self.apply_event(event, at_ms);
    }

    fn try_apply(&mut self, event: &Event, at_ms: Millis) -> Result<(), Refusal> {
        self.check_event(event).map_err(Refusal::bad_event)?;
        self.apply_event(event, at_ms);
        Ok(())
    }

    fn restart_clocks(&mut self, now_ms: Millis) {
        self.reset_clocks(now_ms);
    }

    fn rename(&mut self, player: &PlayerId, name: &crate::Name) {
        if let Some(seat) = self.seat_of(player) {
            self.seats[seat].name = name.clone();
        }
    }

    fn forfeited(&self) -> Coins {
        let unwon = matches!(self.ending, Some(Ending::Unclaimed | Ending::Deserted));
        if unwon { self.pot() } else { 0 }
    }

    fn admit(step: &mut Step<Self>, member: &Member, stake: Coins) -> Result<Reply, Refusal> {
        still_forming(step.game())?;
        let usual = step.game().settings.stake;
        if stake != usual {
            return Err(Refusal::invalid("invalid_buy_in", format!("The buy-in here is {usual}."))
                .with("buy_in", usual));
        }
        let (player, name) = (member.id.clone(), member.name.clone());
        step.emit(Event::Seated { player, name, bot: member.bot });
        // The last seat starts the game. Advancing here lets the reply give the new status.
        if step.lobby().paused_at_ms.is_none() {
            flow::advance(step);
        }
        let game = step.game();
        Ok(Reply::Joined { status: game.status, player_count: game.seats.len(), pot: game.pot() })
    }

    fn dismiss(step: &mut Step<Self>, player: &PlayerId, by_host: bool) -> Result<(), Refusal> {
        let game = step.game();
        let Some(seat) = game.seat_of(player).filter(|seat| game.seats[*seat].is_playing()) else {
            return Ok(());
        };
        // Otherwise a host with a poor card could send the bots away and win the stake back.
        if game.seats[seat].bot && game.status == Status::Active {
            let message = "A bot cannot be removed once calling has begun.";
            return Err(Refusal::conflict("already_started", message).with("reason", "bot_removal"));
        }
        let (forming, stake) = (game.status == Status::Forming, game.settings.stake);
        let standing = if by_host { Participation::Removed } else { Participation::Left };
        step.emit(if forming {
            Event::Unseated { seat }
        } else {
            Event::Dropped { seat, standing }
        });
        // A removed player is refunded, or a host could win the pot by emptying the room.
        if forming || by_host {
            step.pay(player, stake, "refund");
        }
        Ok(())
    }

    fn start(step: &mut Step<Self>) -> Result<(), Refusal> {
        if step.game().status != Status::Forming {
            return Err(already_started());
        }
        if step.game().seats.len() < MIN_PLAYERS {
            let message = "Bingo needs two players. Invite someone, or add a bot.";
            return Err(Refusal::conflict("too_few_players", message).with("game", Self::KIND));
        }
        step.emit(Event::ArrangingBegan);
        Ok(())
    }

    fn decide(
        step: &mut Step<Self>,
        player: &PlayerId,
        command: Command,
    ) -> Result<Reply, Refusal> {
        let seatless = || {
            Refusal::forbidden("not_in_room", "You have no seat in this game.")
                .with("reason", "no_seat")
        };
        let seat = step.game().seat_of(player).ok_or_else(seatless)?;
        moves::play(step, seat, command)
    }

    fn settle(step: &mut Step<Self>) {
        flow::advance(step);
    }

    fn deadline(&self, lobby: &Lobby) -> Option<Millis> {
        let claim_ms = flow::next_bot_claim(self, lobby).map(|(at_ms, _)| at_ms);
        let deadlines =
            [flow::clock_deadline(self, lobby), absence::deadline(self, lobby), claim_ms];
        deadlines.into_iter().flatten().min()
    }

    fn on_deadline(step: &mut Step<Self>) {
        flow::on_deadline(step);
    }

    fn close(step: &mut Step<Self>, why: Closing) {
        if why == Closing::Abandoned {
            flow::forfeit_to_bots(step);
        }
        let game = step.game();
        let forfeited = why == Closing::Abandoned
            && game.status != Status::Forming
            && game.seats.iter().all(|seat| seat.bot || !seat.is_playing());
        flow::finish(step, if forfeited { Ending::Deserted } else { Ending::CalledOff });
    }

    fn view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> View {
        View::from_parts(self.public_view(lobby), self.own_view(lobby, viewer))
    }

    #[allow(deprecated)]
    fn own_fields(&self, viewer: &PlayerId) -> Option<crate::room::OwnFields> {
        let own = self.seat_of(viewer)?;
        // Only the seat can be replaced, and these views also differ in `offered` or `missing_numbers`.
        if self.skips_arranging() || self.claims.iter().any(|claim| claim.seat == own) {
            return None;
        }
        let seen_by = |viewer| SeatView::of(self, &self.seats[own], viewer);
        crate::room::OwnFields::new(&seen_by(None), &seen_by(Some(viewer)))
    }

    fn can_wait(event: &Event) -> bool {
        use Event::{Arranged, BotMarked, Readied, Seated, Selected, Stirred};
        matches!(
            event,
            Seated { .. }
                | Selected { .. }
                | Arranged { .. }
                | Stirred { .. }
                | Readied { .. }
                | BotMarked { .. }
        )
    }

    fn vacancies(&self) -> usize {
        if self.status == Status::Forming {
            MAX_PLAYERS.saturating_sub(self.seats.len())
        } else {
            0
        }
    }

    fn holds_queue_place(&self, _player: &PlayerId) -> bool {
        self.status == Status::Forming
    }

    fn coins_of(&self, player: &PlayerId) -> Coins {
        if self.is_out(player) { 0 } else { self.settings.stake }
    }

    fn is_out(&self, player: &PlayerId) -> bool {
        self.seat_of(player).is_none_or(|seat| !self.seats[seat].is_playing())
    }

    fn usual_stake(&self) -> Coins {
        self.settings.stake
    }

    fn placings(&self, outcomes: &[Outcome]) -> Scores {
        let winner = Claim::winning(&self.claims).map(|(seat, _)| seat);
        let score = |Outcome { player, .. }: &Outcome| {
            let is_winner = winner.is_some() && winner == self.seat_of(player);
            (
                Contestant::Player(player.clone()),
                i64::from(is_winner) - i64::from(self.is_out(player)),
            )
        };
        outcomes.iter().map(score).collect()
    }

    fn rematch(&self) -> Option<Settings> {
        Some(self.settings)
    }

    fn record(pages: &[Record], _viewer: Option<&PlayerId>) -> Result<Record, Refusal> {
        let live = || {
            Refusal::conflict("still_playing", "This game has not finished.")
                .with("game", Self::KIND)
        };
        pages.first().cloned().ok_or_else(live)
    }

    fn verify(record: &Record) -> Result<Vec<String>, String> {
        crate::sentences(record.check())
    }
}

fn still_forming(game: &Bingo) -> Result<(), Refusal> {
    if game.seats.len() == MAX_PLAYERS {
        return Err(Refusal::conflict("room_full", "This game has its ten players.")
            .with("game", Bingo::KIND));
    }
    if game.vacancies() > 0 { Ok(()) } else { Err(already_started()) }
}

fn already_started() -> Refusal {
    Refusal::conflict("already_started", "This game has already started.")
}
