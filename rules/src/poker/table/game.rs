use super::{Poker, dealer, directed, event::Event, extras, moves, seating};
use crate::{
    Coins, Game, Millis, PlayerId, Refusal, RoomId,
    fair::Seed,
    poker::{Command, ExtraCommand, Night, OwnView, Page, Record, Settings, View},
    room::{Closing, Contestant, Lobby, Member, Outcome, Scores, Step},
};

impl Game for Poker {
    const KIND: &'static str = "poker";
    const VIEW_TYPE: &'static str = "table/state";
    const TRACKS_ORIGIN: bool = true;
    const EXTRA_COMMANDS: &'static [&'static str] = &ExtraCommand::TYPES;

    type Settings = Settings;
    type Command = Command;
    type Reply = ();
    type Event = Event;
    type View = View;
    type Page = Page;
    type Record = Record;

    fn open(settings: &Settings, seed: Seed, now_ms: Millis) -> Self {
        Self {
            settings: *settings,
            seats: Vec::new(),
            round: None,
            blinds: None,
            next_seed: seed,
            next_commitment: seed.commitment(),
            next_entropy: Vec::new(),
            transfers: Vec::new(),
            hands_finished: 0,
            events: 0,
            turn: 0,
            clock_started_ms: now_ms,
            next_deal_ms: now_ms,
            first_deal_ms: None,
            departed: Vec::new(),
            night: Night::default(),
            ledger: Default::default(),
            extra_ms: 0,
            directed: None,
        }
    }

    fn apply(&mut self, event: &Event, at_ms: Millis) {
        // This method cannot fail, so it skips an event that does not fit.
        _ = self.apply_event(event, at_ms);
    }

    fn try_apply(&mut self, event: &Event, at_ms: Millis) -> Result<(), Refusal> {
        self.check_event(event).map_err(Refusal::bad_event)?;
        self.apply_event(event, at_ms).map_err(Refusal::bad_event)
    }

    fn restart_clocks(&mut self, now_ms: Millis) {
        self.clock_started_ms = now_ms;
        self.first_deal_ms = self.first_deal_ms.map(|at_ms| at_ms.min(now_ms));
        self.next_deal_ms = now_ms + self.settings.clocks.between_hands_ms;
        for seat in &mut self.seats {
            seat.sitting_out_since_ms = seat.sitting_out_since_ms.map(|_| now_ms);
        }
    }

    fn rename(&mut self, player: &PlayerId, name: &crate::Name) {
        for seat in self.seats.iter_mut().filter(|seat| seat.player.id == *player) {
            seat.player.name = name.clone();
        }
    }

    fn admit(step: &mut Step<Self>, member: &Member, stake: Coins) -> Result<(), Refusal> {
        extras::hold_for_party(step);
        seating::admit(step, member, stake)
    }

    fn rebuy(step: &mut Step<Self>, player: &PlayerId, stake: Coins) -> Result<(), Refusal> {
        seating::rebuy(step, player, stake)
    }

    fn dismiss(step: &mut Step<Self>, player: &PlayerId, by_host: bool) -> Result<(), Refusal> {
        directed::cash_only(step)?;
        // A party's presenter has no seat.
        if step.game().seat(player).is_none() {
            return Ok(());
        }
        // Otherwise a host could win any pot by removing the other players from it.
        let in_hand = step.game().live_position(player);
        if by_host && in_hand.is_some_and(|(round, position)| round.is_contending(position)) {
            let message = "Remove a player once their hand is over.";
            return Err(Refusal::conflict("hand_in_progress", message).with("reason", "remove"));
        }
        seating::leave(step, player);
        dealer::advance(step);
        Ok(())
    }

    fn start(step: &mut Step<Self>) -> Result<(), Refusal> {
        directed::cash_only(step)?;
        if step.game().live().is_some() {
            return Err(Refusal::conflict("hand_in_progress", "A hand is being played.")
                .with("reason", "start"));
        }
        if !step.game().has_players() {
            return Err(Refusal::conflict("too_few_players", "A hand needs two players.")
                .with("game", Self::KIND));
        }
        extras::release_first_deal(step);
        dealer::deal(step);
        Ok(())
    }

    fn decide(step: &mut Step<Self>, player: &PlayerId, command: Command) -> Result<(), Refusal> {
        moves::decide(step, player, &command)
    }

    fn decide_extra(step: &mut Step<Self>, player: &PlayerId, json: &str) -> Result<(), Refusal> {
        extras::decide(step, player, serde_json::from_str(json).map_err(Refusal::invalid_command)?)
    }

    fn receive(step: &mut Step<Self>, from: RoomId, body: &str) -> Result<(), Refusal> {
        directed::obey(step, from, serde_json::from_str(body).map_err(Refusal::bad_event)?);
        Ok(())
    }

    /// A tournament's table plays on with only bots or absent players at it.
    fn is_attended_elsewhere(&self) -> bool {
        self.directed.is_some()
    }

    fn settle(step: &mut Step<Self>) {
        if step.game().directed.is_some() {
            return directed::settle(step);
        }
        let table = step.game();
        let mut people = table.seats.iter().filter(|seat| seat.wants_cards() && !seat.player.bot);
        if !table.has_reached_limit() && table.can_deal() && people.all(|seat| seat.ready) {
            dealer::deal(step);
        }
        if step.game().has_reached_limit() {
            dealer::end(step);
        }
    }

    fn deadline(&self, lobby: &Lobby) -> Option<Millis> {
        let forfeits = self.seats.iter().filter_map(|seat| self.forfeit_ms(seat, lobby));
        forfeits.chain(self.dealer_due_ms()).min()
    }

    fn on_deadline(step: &mut Step<Self>) {
        let turn = step.game().turn;
        seating::forfeit_overdue(step);
        let table = step.game();
        if table.turn == turn && table.dealer_due_ms().is_some_and(|at_ms| at_ms <= step.now_ms()) {
            match table.live() {
                Some(_) => dealer::play_for_actor(step),
                None if table.owes_report() => directed::report(step),
                None if table.night.ending => dealer::end(step),
                None => dealer::deal(step),
            }
        }
    }

    fn close(step: &mut Step<Self>, why: Closing) {
        match step.game().directed {
            Some(_) => directed::break_off(step),
            None => dealer::close(step, why),
        }
    }

    fn view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> View {
        self.view_for(lobby, viewer)
    }

    #[allow(deprecated)]
    fn own_fields(&self, viewer: &PlayerId) -> Option<crate::room::OwnFields> {
        crate::room::OwnFields::new(&OwnView::default(), &self.own_view_for(Some(viewer)))
    }

    fn vacancies(&self) -> usize {
        let seats = if self.directed.is_some() { 0 } else { self.settings.stakes.seats() };
        seats.saturating_sub(self.seats.len())
    }

    fn coins_of(&self, player: &PlayerId) -> Coins {
        let in_hand = self.live_position(player).filter(|(round, at)| round.is_contending(*at));
        let in_pot = in_hand.map_or(0, |(round, at)| round.hand.players[at].spent);
        self.seat(player).map_or(0, |seat| self.stack(seat)) + in_pot
    }

    fn usual_stake(&self) -> Coins {
        self.usual_buy_in()
    }

    fn placings(&self, _: &[Outcome]) -> Scores {
        let lines = self.ledger().into_iter().filter(|_| self.hands_finished > 0);
        lines.map(|line| (Contestant::Player(line.player), line.net)).collect()
    }

    fn rematch(&self) -> Option<Settings> {
        Some(self.settings)
    }

    fn record(pages: &[Page], viewer: Option<&PlayerId>) -> Result<Record, Refusal> {
        Record::from_pages(pages, viewer)
    }

    fn verify(record: &Record) -> Result<Vec<String>, String> {
        record.verify()
    }
}
