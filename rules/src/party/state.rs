//! A party's whole state, and the events that change it.

use std::{
    collections::{BTreeSet, HashSet},
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{Board, Person, Played, Standing};
use crate::{
    Millis, Name, PlayerId, RoomId,
    room::{Contestant, Lobby, Scores},
};

/// A stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// How long pages show a game's own result before the standings.
    pub result_ms: Millis,
    /// Counts the evenings under one link, from 1.
    pub evening: u32,
    /// The running table of the evenings before.
    pub earlier: Arc<Vec<Standing>>,
}

impl Settings {
    pub fn first_evening(result_ms: Millis) -> Self {
        Self { result_ms, evening: 1, earlier: Arc::default() }
    }
}

/// A stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    Arrived {
        player: PlayerId,
        name: Name,
        has_phone: bool,
    },
    /// The person and their points leave the board.
    Struck(PlayerId),
    SatOut {
        player: PlayerId,
        out: bool,
    },
    Locked(bool),
    Began {
        room: RoomId,
        game: String,
        host: PlayerId,
    },
    /// The game has been told of a new host.
    HostSent(PlayerId),
    /// The game has been told to close. With `finish`, the evening ends with it.
    CloseSent {
        finish: bool,
    },
    /// Keeps the room from counting as idle during a long game.
    StillPlaying,
    /// Without scores, the game does not count.
    Counted(Scores),
    /// `game` is an index into the games.
    Credited {
        game: usize,
        card: String,
        player: PlayerId,
    },
    Corrected {
        player: PlayerId,
        by: i64,
    },
}

/// The game under way.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Current {
    pub room: RoomId,
    pub game: String,
    /// Whom the game was last told to have as its host.
    pub host: PlayerId,
    pub is_closing: bool,
    /// When the party's clock last started.
    pub since_ms: Millis,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Party {
    pub(super) result_ms: Millis,
    pub(super) evening: u32,
    pub(super) board: Board,
    pub(super) current: Option<Current>,
    pub(super) sitting_out: Arc<BTreeSet<PlayerId>>,
    pub(super) is_locked: bool,
    pub(super) is_finishing: bool,
    /// When the last game that counted ended, unless another has begun since.
    pub(super) scored_at_ms: Option<Millis>,
    /// Every viewer's own line is read from it, so it is worked out once for each state.
    #[serde(skip)]
    pub(super) standings: Arc<OnceLock<Vec<Standing>>>,
}

impl Party {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            result_ms: settings.result_ms,
            evening: settings.evening,
            board: Board { earlier: settings.earlier.clone(), ..Board::default() },
            current: None,
            sitting_out: Arc::default(),
            is_locked: false,
            is_finishing: false,
            scored_at_ms: None,
            standings: Arc::default(),
        }
    }

    pub(super) fn standings(&self, lobby: &Lobby) -> &[Standing] {
        self.standings.get_or_init(|| {
            let playing = HashSet::<_>::from_iter(self.players(lobby).map(|(player, _)| player));
            self.board.standings(|person| !person.has_phone || playing.contains(&person.player))
        })
    }

    /// The members whom the next game seats.
    pub(super) fn players(&self, lobby: &Lobby) -> impl Iterator<Item = (PlayerId, Name)> {
        let playing = lobby.members.iter().filter(|member| !self.sitting_out.contains(&member.id));
        playing.map(|member| (member.id.clone(), member.name.clone()))
    }

    pub(super) fn person_mut(&mut self, player: &PlayerId) -> Option<&mut Person> {
        Arc::make_mut(&mut self.board.people).iter_mut().find(|person| person.player == *player)
    }

    /// `None` if the event does not fit the state.
    pub(super) fn apply_event(&mut self, event: &Event, at_ms: Millis) -> Option<()> {
        self.standings = Arc::default();
        match event.clone() {
            Event::Arrived { player, name, has_phone } => match self.person_mut(&player) {
                Some(person) => person.name = name,
                None => {
                    let person = Person { player, name, has_phone, correction: 0 };
                    Arc::make_mut(&mut self.board.people).push(person);
                }
            },
            Event::Struck(player) => {
                Arc::make_mut(&mut self.board.people).retain(|person| person.player != player);
                Arc::make_mut(&mut self.sitting_out).remove(&player);
            }
            Event::SatOut { player, out } => {
                let sitting_out = Arc::make_mut(&mut self.sitting_out);
                _ = if out { sitting_out.insert(player) } else { sitting_out.remove(&player) };
            }
            Event::Locked(is_locked) => self.is_locked = is_locked,
            Event::Began { room, game, host } => {
                self.current =
                    Some(Current { room, game, host, is_closing: false, since_ms: at_ms });
                self.scored_at_ms = None;
            }
            Event::HostSent(host) => self.current.as_mut()?.host = host,
            Event::CloseSent { finish } => {
                let current = self.current.as_mut()?;
                (current.is_closing, current.since_ms) = (true, at_ms);
                self.is_finishing |= finish;
            }
            Event::StillPlaying => self.current.as_mut()?.since_ms = at_ms,
            Event::Counted(scores) => {
                let Current { room, game, .. } = self.current.take()?;
                if !scores.is_empty() {
                    let scores = self.with_paper_players(scores);
                    let credits = Default::default();
                    self.board.games.push(Arc::new(Played { room, game, scores, credits }));
                    self.scored_at_ms = Some(at_ms);
                }
            }
            Event::Credited { game, card, player } => {
                Arc::make_mut(self.board.games.get_mut(game)?).credits.insert(card, player);
            }
            Event::Corrected { player, by } => self.person_mut(&player)?.correction += by,
        }
        Some(())
    }

    /// Counts those who have no phone as players of a game that had paper cards.
    fn with_paper_players(&self, mut scores: Scores) -> Scores {
        if let Some(at) = scores.iter().position(|(it, _)| *it == Contestant::Paper) {
            let (_, score) = scores.remove(at);
            let on_paper = self.board.people.iter().filter(|person| !person.has_phone);
            scores.extend(on_paper.map(|it| (Contestant::Player(it.player.clone()), score)));
        }
        scores
    }
}
