use serde::{Deserialize, Serialize};

use super::{
    Ending, Level, MAX_PLAYERS, Options, Page, Record, Settings, Tournament, View, director,
    entries, finish, places, schedule::Schedule, state::Event,
};
use crate::{
    Coins, Game, Millis, Name, PlayerId, Refusal, RoomId, SplitView,
    fair::Seed,
    room::{Closing, Contestant, Lobby, Member, Outcome, Scores, Step},
};

/// A move in the tournament's own room. Bets go to the player's table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TournamentCommand))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// The host's, before the start. Each field replaces the setting of its name, if it is given.
    Edit {
        levels: Option<Vec<Level>>,
        level_ms: Option<Millis>,
        late_levels: Option<usize>,
        reentries: Option<u32>,
        shares: Option<Vec<Coins>>,
    },
}

impl Game for Tournament {
    const KIND: &'static str = "tournament";
    const VIEW_TYPE: &'static str = "tournament/state";

    type Settings = Settings;
    type Command = Command;
    type Reply = ();
    type Event = Event;
    type View = View;
    type Page = Page;
    type Record = Record;

    fn open(settings: &Settings, _: Seed, _: Millis) -> Self {
        Self::new(settings)
    }

    fn apply(&mut self, event: &Event, at_ms: Millis) {
        self.apply_event(event, at_ms);
    }

    fn try_apply(&mut self, event: &Event, at_ms: Millis) -> Result<(), Refusal> {
        let applied = self.apply_event(event, at_ms);
        applied.ok_or_else(|| Refusal::bad_event("It names a missing player, table or level."))
    }

    /// A pause stops the level's clock, which then goes on from where it stood.
    fn lobby_changed(&mut self, lobby: &Lobby) {
        if let (Some(since_ms), None) = (self.paused_at_ms, lobby.paused_at_ms) {
            self.clock_ends_ms += lobby.changed_at_ms.saturating_sub(since_ms);
        }
        self.paused_at_ms = lobby.paused_at_ms;
    }

    /// A level does not begin again after an outage. This only mends a clock that was set back.
    fn restart_clocks(&mut self, now_ms: Millis) {
        self.clock_ends_ms = self.clock_ends_ms.min(now_ms + self.clock_span_ms().unwrap_or(0));
    }

    fn rename(&mut self, player: &PlayerId, name: &Name) {
        if let Some(who) = self.index_of(player) {
            self.field[who].name = name.clone();
        }
    }

    fn admit(step: &mut Step<Self>, member: &Member, stake: Coins) -> Result<(), Refusal> {
        entries::admit(step, member, stake)
    }

    fn admit_presenter(step: &mut Step<Self>, _: &Member) -> Result<(), Refusal> {
        if step.game().awaits_host {
            step.emit(Event::HostArrived);
        }
        Ok(())
    }

    fn rebuy(step: &mut Step<Self>, player: &PlayerId, stake: Coins) -> Result<(), Refusal> {
        entries::reenter(step, player, stake)
    }

    fn dismiss(step: &mut Step<Self>, player: &PlayerId, by_host: bool) -> Result<(), Refusal> {
        entries::dismiss(step, player, by_host)
    }

    fn start(step: &mut Step<Self>) -> Result<(), Refusal> {
        let game = step.game();
        not_started(game)?;
        if game.field.len() < 2 {
            return Err(Refusal::conflict("too_few_players", "A tournament needs two players.")
                .with("game", "tournament"));
        }
        step.emit(Event::Started(Schedule::new(&game.settings, game.field.len())));
        Ok(())
    }

    fn decide(step: &mut Step<Self>, player: &PlayerId, command: Command) -> Result<(), Refusal> {
        let Command::Edit { levels, level_ms, late_levels, reentries, shares } = command;
        step.host_only(player)?;
        not_started(step.game())?;
        let old = step.game().options().clone();
        let options = Options {
            levels: levels.unwrap_or(old.levels),
            level_ms: level_ms.or(old.level_ms),
            late_levels: late_levels.unwrap_or(old.late_levels),
            reentries: reentries.unwrap_or(old.reentries),
            shares: shares.unwrap_or(old.shares),
            ..old
        };
        step.emit(Event::Edited(Settings::new(options, step.game().settings.clocks())?));
        Ok(())
    }

    fn receive(step: &mut Step<Self>, from: RoomId, body: &str) -> Result<(), Refusal> {
        // The cause is left out, because serde may quote the hand's cards in it.
        let unreadable = |_| Refusal::bad_event("A table's report cannot be read.");
        director::hear(step, from, serde_json::from_str(body).map_err(unreadable)?)
    }

    fn is_attended_elsewhere(&self) -> bool {
        self.tables.iter().any(|table| table.attended)
    }

    fn settle(step: &mut Step<Self>) {
        director::direct(step, [].into());
    }

    fn deadline(&self, _: &Lobby) -> Option<Millis> {
        self.clock_due_ms()
    }

    fn on_deadline(step: &mut Step<Self>) {
        let game = step.game();
        let has_break = game.current_level().is_some_and(|level| level.break_ms > 0);
        step.emit(if has_break && !game.on_break { Event::BreakBegan } else { Event::LevelBegan });
    }

    fn close(step: &mut Step<Self>, why: Closing) {
        let counts = why == Closing::Abandoned && step.game().hands > 0;
        finish::end(step, if counts { Ending::Stopped } else { Ending::Refunded });
    }

    fn view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> View {
        View { public: self.public_view(lobby), own: self.own_view(lobby, viewer) }
    }

    fn can_wait(event: &Event) -> bool {
        matches!(event, Event::Entered { .. } | Event::Played { .. } | Event::Cleared { .. })
    }

    fn vacancies(&self) -> usize {
        if self.takes_entries() { MAX_PLAYERS - self.field.len() } else { 0 }
    }

    fn coins_of(&self, player: &PlayerId) -> Coins {
        let entries = self.index_of(player).map_or(0, |who| self.field[who].entries);
        self.options().buy_in * Coins::from(entries)
    }

    fn is_out(&self, player: &PlayerId) -> bool {
        self.index_of(player).is_some_and(|who| self.field[who].chips == 0)
    }

    fn usual_stake(&self) -> Coins {
        if self.awaits_host { 0 } else { self.options().buy_in }
    }

    fn placings(&self, _: &[Outcome]) -> Scores {
        let ending = self.ending.filter(|ending| *ending != Ending::Refunded);
        let places = ending.map(|ending| places::places(self.options(), &self.field, ending));
        let places = places.into_iter().flatten();
        places.map(|it| (Contestant::Player(it.player), -(it.place as i64))).collect()
    }

    fn rematch(&self) -> Option<Settings> {
        Some(Settings::clone(&self.settings))
    }

    fn record(pages: &[Page], viewer: Option<&PlayerId>) -> Result<Record, Refusal> {
        Record::from_pages(pages, viewer)
    }

    fn verify(record: &Record) -> Result<Vec<String>, String> {
        record.verify()
    }
}

fn not_started(game: &Tournament) -> Result<(), Refusal> {
    if game.has_started() || game.ending.is_some() {
        return Err(Refusal::conflict("tournament_started", "The tournament has begun."));
    }
    Ok(())
}
