//! An evening's results. A stored format: add to these types; never rename or remove.

use std::{collections::HashSet, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Board, MAX_PEOPLE, Party, Settings, Standing};
use crate::{
    Game, Millis, PlayerId, ReportsResults, RoomCode, RoomId,
    quiz::ordinal,
    room::{Lobby, Room},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// Always `party`.
    pub game: String,
    pub room: RoomId,
    pub code: Option<RoomCode>,
    /// Who can start the next evening.
    pub host: Option<PlayerId>,
    pub evening: u32,
    pub opened_at_ms: Millis,
    pub standings: Vec<Standing>,
    pub board: Board,
    /// Those whom the host removed, and who cannot join the next evening.
    #[serde(default)]
    pub removed: Vec<PlayerId>,
}

impl Record {
    pub(super) fn of(party: &Party, lobby: &Lobby) -> Self {
        Self {
            game: Party::KIND.into(),
            room: lobby.id,
            code: lobby.code().cloned(),
            // The last to leave takes the host's role with them, and the first to come had it first.
            host: lobby.host.clone().or(party.board.people.first().map(|it| it.player.clone())),
            evening: party.evening,
            opened_at_ms: lobby.opened_at_ms,
            standings: party.standings(lobby).to_vec(),
            board: party.board.clone(),
            removed: lobby.removed().cloned().collect(),
        }
    }

    /// The settings of the evening after this one, which carry the running table. An evening
    /// without a game is not counted.
    pub fn next_evening(&self, result_ms: Millis) -> Settings {
        let mut table = self.board.running_table(&self.standings);
        table.truncate(MAX_PEOPLE);
        let evening = self.evening + u32::from(!self.board.games.is_empty());
        Settings { result_ms, evening, earlier: Arc::new(table) }
    }

    pub(super) fn verify(&self) -> Result<Vec<String>, String> {
        if self.board.people.iter().any(|it| i32::try_from(it.correction / 1_000).is_err()) {
            return Err("A correction is larger than a host can make.".into());
        }
        let listed = HashSet::<_>::from_iter(self.standings.iter().map(|line| &line.player));
        if self.board.standings(|person| listed.contains(&person.player)) != self.standings {
            return Err("The standings do not follow from the games' placings.".into());
        }
        Ok(vec!["The standings follow from the games' placings and the host's corrections.".into()])
    }
}

impl Room<Party> {
    /// The results so far. They hold no secret.
    pub fn results(&self) -> Record {
        Record::of(self.game(), self.lobby())
    }
}

/// What an evening adds to a player's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerResult {
    pub place: usize,
    pub people: usize,
    pub points: i64,
}

impl ReportsResults for Party {
    type PlayerResult = PlayerResult;
}

impl fmt::Display for PlayerResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", ordinal(self.place), self.people)
    }
}
