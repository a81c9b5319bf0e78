use std::sync::Arc;

use super::{
    Command, Event, MAX_MEMBERS, MAX_PEOPLE, Party, Record, Reply, Settings, View, commands,
    running,
};
use crate::{
    Coins, Game, Millis, Name, PlayerId, Refusal, RoomId, SplitView,
    fair::Seed,
    room::{Closing, Lobby, Member, Step},
};

impl Game for Party {
    const KIND: &'static str = "party";
    const VIEW_TYPE: &'static str = "party/state";
    const RUNS_GAMES: bool = true;
    /// A host's phone may sleep through a long game, and no guest should get the evening for that.
    const HOST_AWAY_MS: Option<Millis> = Some(30 * 60_000);

    type Settings = Settings;
    type Command = Command;
    type Reply = Reply;
    type Event = Event;
    type View = View;
    type Page = Record;
    type Record = Record;

    fn open(settings: &Settings, _: Seed, _: Millis) -> Self {
        Self::new(settings)
    }

    fn apply(&mut self, event: &Event, at_ms: Millis) {
        self.apply_event(event, at_ms);
    }

    fn try_apply(&mut self, event: &Event, at_ms: Millis) -> Result<(), Refusal> {
        let applied = self.apply_event(event, at_ms);
        applied.ok_or_else(|| Refusal::bad_event("It names a missing person or game."))
    }

    fn lobby_changed(&mut self, _: &Lobby) {
        self.standings = Arc::default();
    }

    fn restart_clocks(&mut self, now_ms: Millis) {
        if let Some(current) = &mut self.current {
            current.since_ms = now_ms;
        }
    }

    fn rename(&mut self, player: &PlayerId, name: &Name) {
        if let Some(person) = self.person_mut(player) {
            person.name = name.clone();
        }
    }

    fn admit(step: &mut Step<Self>, member: &Member, stake: Coins) -> Result<Reply, Refusal> {
        let party = step.game();
        let is_new = party.board.person(&member.id).is_none();
        if member.bot {
            return Err(Refusal::invalid("no_party_bots", "Add bots to a game, not to the party."));
        }
        if stake > 0 {
            return Err(Refusal::invalid("party_is_free", "A party is free: join without coins."));
        }
        if is_new && party.is_locked {
            return Err(Refusal::forbidden("door_locked", "The host has locked the door."));
        }
        let is_board_full = is_new && party.board.people.len() >= MAX_PEOPLE;
        if step.lobby().members.len() > MAX_MEMBERS || is_board_full {
            return Err(commands::party_full());
        }
        let (player, name) = (member.id.clone(), member.name.clone());
        step.emit(Event::Arrived { player, name, has_phone: true });
        running::place(step, &member.id);
        Ok(Reply::default())
    }

    fn dismiss(step: &mut Step<Self>, player: &PlayerId, by_host: bool) -> Result<(), Refusal> {
        if by_host {
            step.emit(Event::Struck(player.clone()));
        }
        running::place(step, player);
        Ok(())
    }

    fn start(_: &mut Step<Self>) -> Result<(), Refusal> {
        let message = "Choose a game with `play`, and send `start` to that game's room.";
        Err(Refusal::conflict("nothing_to_start", message))
    }

    fn decide(
        step: &mut Step<Self>,
        player: &PlayerId,
        command: Command,
    ) -> Result<Reply, Refusal> {
        commands::decide(step, player, command)
    }

    fn receive(step: &mut Step<Self>, from: RoomId, body: &str) -> Result<(), Refusal> {
        running::hear(step, from, serde_json::from_str(body).map_err(Refusal::bad_event)?)
    }

    /// Every phone may be asleep during a break.
    fn is_attended_elsewhere(&self) -> bool {
        true
    }

    fn is_allowed_while_paused(_: &Command) -> bool {
        true
    }

    fn is_out(&self, player: &PlayerId) -> bool {
        self.sitting_out.contains(player)
    }

    fn settle(step: &mut Step<Self>) {
        if let Some(told) = step.game().current.as_ref().map(|current| current.host.clone()) {
            running::send_host(step, Some(&told));
        }
    }

    fn deadline(&self, _: &Lobby) -> Option<Millis> {
        running::deadline(self)
    }

    fn on_deadline(step: &mut Step<Self>) {
        running::on_deadline(step);
    }

    fn close(step: &mut Step<Self>, _: Closing) {
        running::finish(step);
    }

    fn view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> View {
        View { public: self.public_view(lobby), own: self.own_view(lobby, viewer) }
    }

    fn can_wait(event: &Event) -> bool {
        matches!(event, Event::Arrived { .. } | Event::SatOut { .. } | Event::StillPlaying)
    }

    fn vacancies(&self) -> usize {
        0
    }

    fn usual_stake(&self) -> Coins {
        0
    }

    /// The next evening may be days away, so it is made from the record: see [`Record::next_evening`].
    fn rematch(&self) -> Option<Settings> {
        None
    }

    fn record(pages: &[Record], _: Option<&PlayerId>) -> Result<Record, Refusal> {
        let unfinished = || Refusal::conflict("still_playing", "This evening has not finished.");
        pages.first().cloned().ok_or_else(unfinished)
    }

    fn verify(record: &Record) -> Result<Vec<String>, String> {
        record.verify()
    }
}
