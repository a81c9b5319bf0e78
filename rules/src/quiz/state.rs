use std::{cell::LazyCell, cmp::Reverse, collections::HashSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Answer, Command, Page, Record, Reply, Round, Settings, Standing, View, draw::Draw,
    lines::Lines, night, play, report::report, round::Tally, score::TieRule,
};
use crate::{
    Coins, Game, Millis, Name, PlayerId, Refusal,
    fair::Seed,
    room::{Closing, Contestant, Lobby, Member, Outcome, Scores, Step},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizStage))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Lobby,
    Question,
    /// Multiplayer only: a solo game goes straight on to its next question.
    Reveal,
    Over,
}

/// The stored form of a quiz. Add to it; never rename or remove.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// For a player who has entered already, it is a move to the next team. This enum is released,
    /// and can have no further variant.
    Entered {
        player: PlayerId,
        name: Name,
    },
    /// The player and their answers are removed from the game.
    Struck {
        player: PlayerId,
    },
    Asked(Draw),
    Answered(Answer),
    Revealed,
    Finished,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Quiz {
    pub(super) settings: Settings,
    pub(super) seed: Seed,
    pub(super) stage: Stage,
    stage_since_ms: Millis,
    /// Best first. Those who left keep their score.
    /// It is shared between copies, because an answer does not change it.
    pub(super) standings: Arc<Vec<Standing>>,
    /// The players in `standings` who have left the room.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    leavers: Vec<PlayerId>,
    pub(super) rounds: Vec<Arc<Round>>,
    /// One for each revealed round, so that a crowd's answers are not counted again for each viewer.
    #[serde(skip)]
    pub(super) tallies: Arc<[Tally]>,
    /// A member who has no standing.
    #[serde(default)]
    pub(super) presenter: Option<PlayerId>,
    #[serde(default)]
    pub(super) lines: Lines,
}

impl Quiz {
    /// The number of the latest question.
    pub(super) fn sequence(&self) -> u16 {
        self.rounds.len() as u16
    }

    pub(super) fn open_round(&self) -> Option<&Round> {
        self.rounds.last().filter(|_| self.stage == Stage::Question).map(Arc::as_ref)
    }

    pub(super) fn revealed(&self) -> &[Arc<Round>] {
        &self.rounds[..self.rounds.len() - usize::from(self.open_round().is_some())]
    }

    pub(super) fn present_players<'a>(
        &self,
        lobby: &'a Lobby,
    ) -> impl Iterator<Item = &'a PlayerId> {
        let present = lobby.members.iter().filter(|member| member.is_present());
        present.map(|member| &member.id).filter(|player| !self.is_presenter(player))
    }

    pub(super) fn stage_ends_at(&self) -> Option<Millis> {
        let clocks = self.settings.clocks;
        let lasts_ms = match self.stage {
            Stage::Question => clocks.loading_ms.saturating_add(self.question_ms()),
            Stage::Reveal if self.settings.night.presenting => return None,
            Stage::Reveal => clocks.reveal_ms,
            Stage::Lobby | Stage::Over => return None,
        };
        self.settings.setup.multiplayer.then(|| self.stage_since_ms.saturating_add(lasts_ms))
    }

    /// Sorts the standings again after a change of players, which can change who wins a tie.
    fn rerank(&mut self) {
        if self.settings.ties == TieRule::EarlierAnswer {
            return;
        }
        let places = Vec::from_iter(self.rounds.iter().map(|it| LazyCell::new(|| it.places())));
        let standings = Arc::make_mut(&mut self.standings);
        for standing in standings.iter_mut() {
            let mut revealed = places.iter().take(standing.marks.len()).enumerate().rev();
            let last = revealed.find_map(|(at, places)| {
                Some((at as u16 + 1, *places.get(&standing.player)? as u16 + 1))
            });
            standing.last_answer = last.filter(|_| !self.leavers.contains(&standing.player));
        }
        standings.sort_by_key(|standing| TieRule::Stayed.rank_key(standing));
        if self.settings.night.speed_points {
            standings.sort_by_cached_key(|it| Reverse(self.lines.of(&it.player).points));
        }
    }

    fn count_votes(&mut self) {
        self.tallies = self.revealed().iter().map(|round| round.tally()).collect();
    }

    fn standings_mut(&mut self) -> &mut Vec<Standing> {
        Arc::make_mut(&mut self.standings)
    }

    fn enter(&mut self, stage: Stage, at_ms: Millis) {
        (self.stage, self.stage_since_ms) = (stage, at_ms);
    }
}

impl Game for Quiz {
    const KIND: &'static str = "quiz";
    const VIEW_TYPE: &'static str = "quiz/state";
    const EXTRA_COMMANDS: &'static [&'static str] = &["join_team"];

    type Settings = Settings;
    type Command = Command;
    type Reply = Reply;
    type Event = Event;
    type View = View;
    type Page = Page;
    type Record = Record;

    fn open(settings: &Settings, seed: Seed, now_ms: Millis) -> Self {
        Self {
            settings: settings.clone(),
            seed: settings.daily().map_or(seed, |(_, seed)| seed),
            stage: Stage::Lobby,
            stage_since_ms: now_ms,
            standings: Arc::default(),
            leavers: Vec::new(),
            rounds: Vec::new(),
            tallies: Arc::default(),
            presenter: None,
            lines: Lines::default(),
        }
    }

    fn apply(&mut self, event: &Event, at_ms: Millis) {
        let night = self.settings.night;
        match event {
            Event::Entered { player, .. } if night.presenting && self.presenter.is_none() => {
                self.presenter = Some(player.clone());
            }
            Event::Entered { player, .. } if self.lines.of(player).team.is_some() => {
                self.lines.assign_team(player, night.teams);
            }
            Event::Entered { player, name } => {
                self.lines.assign_team(player, night.teams);
                let missed = self.revealed().len();
                self.standings_mut().push(Standing::new(player.clone(), name.clone(), missed));
                self.rerank();
            }
            Event::Struck { player } => {
                self.standings_mut().retain(|standing| standing.player != *player);
                for round in self.rounds.iter_mut().filter(|it| it.answer_of(player).is_some()) {
                    Arc::make_mut(round).answers.retain(|answer| answer.player != *player);
                }
                let had_points = self.lines.of(player).points > 0;
                self.lines.remove(player);
                // Theirs may have been the first right answer, which the others' points go by.
                if had_points {
                    let revealed = self.revealed().len();
                    self.lines.recount(&self.rounds[..revealed]);
                }
                self.count_votes();
                self.rerank();
            }
            Event::Asked(draw) => {
                self.rounds.push(Arc::new(Round::new(draw, &self.settings)));
                self.enter(Stage::Question, at_ms);
            }
            Event::Answered(answer) => {
                if let Some(round) = self.rounds.last_mut() {
                    Arc::make_mut(round).answers.push(answer.clone());
                }
            }
            Event::Revealed => {
                if let Some(round) = self.rounds.last() {
                    Standing::count_all(Arc::make_mut(&mut self.standings).as_mut_slice(), round);
                    if night.speed_points {
                        self.lines.count(round);
                    }
                }
                match self.settings.ties {
                    rule @ TieRule::EarlierAnswer => {
                        self.standings_mut().sort_by_key(|it| rule.rank_key(it))
                    }
                    TieRule::Stayed => self.rerank(),
                }
                self.enter(Stage::Reveal, at_ms);
                self.count_votes();
            }
            Event::Finished => {
                // A question that is still open was cut short, and does not count.
                self.rounds.truncate(self.revealed().len());
                self.enter(Stage::Over, at_ms);
            }
        }
    }

    fn try_apply(&mut self, event: &Event, at_ms: Millis) -> Result<(), Refusal> {
        match event {
            Event::Asked(draw) if !self.settings.can_ask(draw) => {
                return Err(Refusal::bad_event("The game has no such bird or clip."));
            }
            Event::Answered(_) | Event::Revealed if self.open_round().is_none() => {
                return Err(Refusal::bad_event("No question is open."));
            }
            _ => self.apply(event, at_ms),
        }
        Ok(())
    }

    fn lobby_changed(&mut self, lobby: &Lobby) {
        if let Some(presenter) = lobby.party().and_then(|link| link.presenter.clone()) {
            (self.presenter, self.settings.night.presenting) = (Some(presenter), true);
        }
        let Settings { setup, ties, .. } = &self.settings;
        if self.stage == Stage::Over || !setup.multiplayer || *ties == TieRule::EarlierAnswer {
            return;
        }
        let players = self.standings.iter().map(|standing| &standing.player);
        let members: HashSet<_> = lobby.members.iter().map(|member| &member.id).collect();
        let leavers: Vec<_> = players.filter(|it| !members.contains(it)).cloned().collect();
        if leavers != self.leavers {
            self.leavers = leavers;
            self.rerank();
        }
    }

    fn restart_clocks(&mut self, now_ms: Millis) {
        self.stage_since_ms = now_ms;
    }

    fn rename(&mut self, player: &PlayerId, name: &Name) {
        for standing in
            self.standings_mut().iter_mut().filter(|standing| standing.player == *player)
        {
            standing.name = name.clone();
        }
    }

    fn admit(step: &mut Step<Self>, member: &Member, stake: Coins) -> Result<Reply, Refusal> {
        play::admit(step, member, stake).map(|()| Reply::default())
    }

    /// A quiz has one presenter, whom it knows from the lobby. A later host plays.
    fn admit_presenter(step: &mut Step<Self>, member: &Member) -> Result<(), Refusal> {
        play::admit(step, member, 0)
    }

    fn dismiss(step: &mut Step<Self>, player: &PlayerId, by_host: bool) -> Result<(), Refusal> {
        let has_played = step.game().rounds.iter().any(|round| round.answer_of(player).is_some());
        if by_host || !has_played {
            step.emit(Event::Struck { player: player.clone() });
        }
        Ok(())
    }

    fn start(step: &mut Step<Self>) -> Result<(), Refusal> {
        if step.game().stage != Stage::Lobby {
            return Err(Refusal::conflict("already_started", "The quiz has already started.")
                .with("game", Self::KIND));
        }
        if step.game().standings.is_empty() {
            return Err(Refusal::conflict("no_players", "Wait for a player to join first."));
        }
        play::ask(step);
        Ok(())
    }

    fn decide(
        step: &mut Step<Self>,
        player: &PlayerId,
        command: Command,
    ) -> Result<Reply, Refusal> {
        play::decide(step, player, command)
    }

    fn decide_extra(step: &mut Step<Self>, player: &PlayerId, json: &str) -> Result<(), Refusal> {
        night::decide(step, player, serde_json::from_str(json).map_err(Refusal::invalid_command)?)
    }

    fn settle(step: &mut Step<Self>) {
        let Some(round) = step.game().open_round() else { return };
        let present = || step.game().present_players(step.lobby());
        // With nobody here and nothing answered, the question waits for its clock.
        if round.answers.len() >= present().count().max(1) && round.awaited(present()) == 0 {
            play::reveal(step);
        }
    }

    fn deadline(&self, _lobby: &Lobby) -> Option<Millis> {
        self.stage_ends_at()
    }

    fn on_deadline(step: &mut Step<Self>) {
        match step.game().stage {
            Stage::Question => play::reveal(step),
            Stage::Reveal => play::ask(step),
            Stage::Lobby | Stage::Over => {}
        }
    }

    fn close(step: &mut Step<Self>, why: Closing) {
        // A solo game draws its next question while the player still reads the last answer, so a
        // question that nobody answered may never have been seen.
        if step.game().open_round().is_some_and(|round| !round.answers.is_empty()) {
            step.emit(Event::Revealed);
        }
        if why == Closing::Abandoned {
            report(step);
        }
        play::finish(step);
    }

    fn view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> View {
        self.complete_view(lobby, viewer)
    }

    fn can_wait(event: &Event) -> bool {
        matches!(event, Event::Entered { .. } | Event::Struck { .. } | Event::Answered(_))
    }

    /// A game of the day cannot be started again, so it waits longer for a player who is called away.
    fn is_attended_elsewhere(&self) -> bool {
        self.settings.daily().is_some()
    }

    fn vacancies(&self) -> usize {
        self.settings.seats().saturating_sub(self.standings.len())
    }

    fn usual_stake(&self) -> Coins {
        0
    }

    fn placings(&self, outcomes: &[Outcome]) -> Scores {
        let score = |Outcome { player, score, .. }: &Outcome| {
            let points = self.settings.night.speed_points.then(|| self.lines.of(player).points);
            (Contestant::Player(player.clone()), points.map_or(*score, i64::from))
        };
        outcomes.iter().map(score).collect()
    }

    fn archives_settings(&self) -> bool {
        self.settings.archived
    }

    fn rematch(&self) -> Option<Settings> {
        self.settings.purpose.is_none().then(|| self.settings.for_rematch())
    }

    fn record(pages: &[Page], viewer: Option<&PlayerId>) -> Result<Record, Refusal> {
        match pages.first() {
            Some(Page::Record(record)) => record.download(viewer),
            _ => Err(Refusal::conflict("still_playing", "This quiz has not ended yet.")
                .with("game", Self::KIND)),
        }
    }

    fn verify(record: &Record) -> Result<Vec<String>, String> {
        record.verify()
    }
}
