//! Opens each player's game of the day, and keeps their streak and the day's board.

use std::collections::BTreeSet;

use parlour_engine::{ActionId, BoardLine, Caller, Filing, Listing, Notes, Result};
use parlour_rules::{
    DAY_MS, Millis, PlayerId, RoomId,
    fair::Seed,
    quiz::{Quiz, Setup, Standing},
};
use parlour_service::{Backend, items::secret_dice};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::LENGTH;
use crate::{request::Request, service};

const BOARD_LINES: usize = 20;
/// A game that was opened before midnight can end after it.
const KEEP_MS: Millis = 2 * DAY_MS;
const DAYS_NOTE: &str = "quiz/daily";
/// Ten years, which is then the longest streak.
const MAX_DAYS: usize = 3_653;

/// The days that a player has played. A stored format.
#[derive(Default, Serialize, Deserialize)]
struct Days(BTreeSet<u32>);

#[derive(Default, Serialize, ToSchema)]
#[schema(as = QuizDaily)]
pub(super) struct Daily {
    /// Counts from 1 January 1970. A day begins at midnight, UTC.
    pub day: u32,
    /// Once the caller has played today: `y` right, `n` wrong or `-` not answered, for each question.
    pub marks: Option<String>,
    /// The days in a row that the caller has played, up to today or yesterday.
    pub streak: usize,
    pub best_streak: usize,
    /// How many have played today.
    pub players: usize,
    /// The top 20, by right answers.
    pub lines: Vec<BoardLine>,
    /// The caller's own line, wherever it ranks.
    pub you: Option<BoardLine>,
}

fn today(backend: &Backend) -> u32 {
    (backend.hall.now_ms() / DAY_MS) as u32
}

/// Names the day's settings, and each player's marks.
fn name_of(day: u32) -> String {
    format!("quiz/daily/{day}")
}

fn score(marks: &str) -> i64 {
    marks.matches(Standing::RIGHT).count() as i64
}

/// The caller's room of today, which is opened the first time that they ask.
pub(super) async fn open(backend: &Backend, caller: &Caller) -> Result<RoomId> {
    let (day, rooms) = (today(backend), backend.hall.rooms());
    // The settings are stored, so that neither a new pack nor another node changes the questions.
    let draw = async {
        let setup = Setup { length: LENGTH, ..Setup::default() };
        let mut dice = secret_dice();
        let seed = Seed(std::array::from_fn(|_| dice.below(256) as u8));
        Ok(service::settings(backend, Request { setup, ..Request::default() })
            .await?
            .for_day(day, seed))
    };
    let settings = backend.hall.notes().shared(&name_of(day), KEEP_MS, draw).await?;
    // A room's id follows from its opener and this key. No client can send a key with a tab in it.
    let key = "daily".parse::<ActionId>()?.step(format_args!("\t{day}"));
    let room = rooms.open::<Quiz>(caller, &key, Listing::Solo, settings).await?;
    if rooms.archived_game(room).await?.is_none() {
        match rooms.join(room, caller, &ActionId::random(), None).await {
            Err(error) if error.has_code("already_joined") || error.has_code("game_over") => {}
            joined => drop(joined?),
        }
    }
    Ok(room)
}

pub(crate) async fn note_played(
    notes: &Notes,
    player: &PlayerId,
    day: u32,
    marks: &str,
) -> Result<()> {
    let on_board = Filing { keep_ms: KEEP_MS, score: Some(score(marks)) };
    notes.update(player, &name_of(day), on_board, |note: &mut String| *note = marks.into()).await?;
    let filing = Filing { keep_ms: Notes::LONGEST_MS, score: None };
    notes.update(player, DAYS_NOTE, filing, |days: &mut Days| days.add(day)).await
}

impl Daily {
    pub async fn of(backend: &Backend, you: Option<&Caller>) -> Result<Self> {
        let (day, notes) = (today(backend), backend.hall.notes());
        let name = name_of(day);
        let (lines, players) =
            (notes.leaders(&name, BOARD_LINES).await?, notes.count_from(&name, 0).await?);
        let mut daily = Self { day, players, lines, ..Self::default() };
        let Some(you) = you else { return Ok(daily) };
        let days: Days = notes.get(&you.id, DAYS_NOTE).await?.unwrap_or_default();
        (daily.streak, daily.best_streak) = days.streaks(day);
        daily.marks = notes.get(&you.id, &name).await?;
        if let Some(score) = daily.marks.as_deref().map(score) {
            let rank = match daily.lines.iter().find(|line| line.score == score) {
                Some(equal) => equal.rank,
                None => notes.count_from(&name, score + 1).await? + 1,
            };
            daily.you =
                Some(BoardLine { rank, player_id: you.id.clone(), name: you.name.clone(), score });
        }
        Ok(daily)
    }
}

impl Days {
    fn add(&mut self, day: u32) {
        self.0.insert(day);
        if self.0.len() > MAX_DAYS {
            self.0.pop_first();
        }
    }

    /// The streak that can still grow, and the longest.
    fn streaks(&self, today: u32) -> (usize, usize) {
        let days = Vec::from_iter(self.0.iter().copied());
        let runs = days.chunk_by(|day, next| day + 1 == *next);
        let live = runs.clone().next_back().filter(|run| run[run.len() - 1] + 1 >= today);
        (live.map_or(0, <[u32]>::len), runs.map(<[u32]>::len).max().unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let mut days = Days::default();
        assert_eq!(days.streaks(9), (0, 0));
        // Results can come twice, and out of order.
        [1, 2, 3, 6, 5, 6].into_iter().for_each(|day| days.add(day));
        assert_eq!([6, 7, 8].map(|today| days.streaks(today)), [(2, 3), (2, 3), (0, 3)]);
    }
}
