//! The leaderboards. Each shard ranks its own players, so that a result and its points are added
//! in one script; a reader merges the shards' leaders.

mod history;

use std::{
    cmp::Reverse,
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::future::try_join_all;
pub use history::{GameResult, History};
use parlour_rules::{DAY_MS, Millis, Name, PlayerId, Refusal};
use serde::{Deserialize, Serialize};
use tokio::{sync::OnceCell, time::Instant};
use utoipa::ToSchema;

use crate::{
    Caller, Result,
    clock::Clock,
    store::{Call, Store, keys, keys::Shard},
};

pub(crate) const WEEK_MS: Millis = 7 * DAY_MS;
/// Counted from a weekly board's first result, so the board always outlasts its week.
const WEEKLY_TTL_MS: Millis = WEEK_MS + DAY_MS;
const LINES: usize = 20;
const CACHE_TTL: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    /// Since Monday began, UTC.
    #[default]
    Week,
    AllTime,
}

impl Period {
    const ALL: [Self; 2] = [Self::Week, Self::AllTime];

    fn board(self, shard: Shard, game: &str, at_ms: Millis) -> String {
        match self {
            // The Unix epoch was a Thursday, so adding three days makes weeks start on Monday.
            Self::Week => shard.key(format_args!("board:{game}:{}", (at_ms / DAY_MS + 3) / 7)),
            Self::AllTime => shard.key(format_args!("board:{game}:all")),
        }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Board {
    /// The top 20, best first.
    pub lines: Vec<BoardLine>,
    /// The caller's own line, wherever it ranks.
    pub you: Option<BoardLine>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BoardLine {
    /// Equal scores share a rank.
    pub rank: usize,
    pub player_id: PlayerId,
    pub name: Name,
    /// Coins won less coins staked, or right answers.
    pub score: i64,
}

type BoardId = (&'static str, Period);
type Leaders = Arc<OnceCell<Vec<BoardLine>>>;

/// The leaderboards, and each player's history of finished games.
pub struct Boards {
    store: Store,
    clock: Clock,
    games: Vec<&'static str>,
    history_ttl_ms: Millis,
    cache: Mutex<HashMap<BoardId, (Instant, Leaders)>>,
}

impl Boards {
    pub(crate) fn new(
        store: &Store,
        clock: &Clock,
        games: Vec<&'static str>,
        history_ttl_ms: Millis,
    ) -> Self {
        Self {
            store: store.clone(),
            clock: clock.clone(),
            games,
            history_ttl_ms,
            cache: Mutex::default(),
        }
    }

    /// The caller's own score is always fresh; the others' may be a few seconds old.
    pub async fn board(&self, game: &str, period: Period, you: Option<&Caller>) -> Result<Board> {
        let game = self.games.iter().copied().find(|kind| *kind == game);
        let game =
            game.ok_or_else(|| Refusal::not_found("no_such_game", "There is no such game."))?;
        let leaders = self.cached_leaders(game, period);
        let mut lines = leaders.get_or_try_init(|| self.leaders(game, period)).await?.clone();
        let mut own = None;
        if let Some(Caller { id, name, .. }) = you {
            let board = period.board(Shard::of_player(id), game, self.clock.now_ms());
            let score: Option<f64> =
                self.store.query(&redis::Cmd::zscore(board, id.as_str())).await?;
            own = score.map(|score| BoardLine::unranked(id.clone(), name.clone(), score as i64));
            lines.retain(|line| line.player_id != *id);
            lines.extend(own.clone());
        }
        rank(&mut lines);
        if let Some(own) = &mut own {
            own.rank = match lines.iter().find(|line| line.player_id == own.player_id) {
                Some(line) => line.rank,
                None => self.count_above(game, period, own.score).await? + 1,
            };
        }
        Ok(Board { lines, you: own })
    }

    /// Readers who come while a board is being fetched share one cell, and so one fetch.
    fn cached_leaders(&self, game: &'static str, period: Period) -> Leaders {
        let mut cache = self.cache.lock().unwrap();
        cache.retain(|_, (made_at, _)| made_at.elapsed() < CACHE_TTL);
        cache.entry((game, period)).or_insert_with(|| (Instant::now(), Arc::default())).1.clone()
    }

    pub(crate) fn clear_cache(&self) {
        self.cache.lock().unwrap().clear();
    }

    /// Fetches one more line than a board shows, to fill the gap if the caller's fresh score drops
    /// them off it.
    async fn leaders(&self, game: &str, period: Period) -> Result<Vec<BoardLine>> {
        let top = async |shard| {
            let board = period.board(shard, game, self.clock.now_ms());
            let read = redis::Cmd::zrevrange_withscores(board, 0, LINES as isize);
            self.store.query::<Vec<(String, f64)>>(&read).await
        };
        let mut scores = try_join_all(Shard::all().map(top)).await?.concat();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| b.0.cmp(&a.0)));
        scores.truncate(LINES + 1);
        let lines = scores.into_iter().map(|(player, score)| self.named_line(player, score as i64));
        Ok(try_join_all(lines).await?.into_iter().flatten().collect())
    }

    async fn named_line(&self, player: String, score: i64) -> Result<Option<BoardLine>> {
        let player = player.parse()?;
        let read = redis::Cmd::hget(keys::player(&player, "account"), "name");
        let name: Option<String> = self.store.query(&read).await?;
        name.map(|name| Ok(BoardLine::unranked(player, Name::stored(&name)?, score))).transpose()
    }

    async fn count_above(&self, game: &str, period: Period, score: i64) -> Result<usize> {
        let count = async |shard| {
            let board = period.board(shard, game, self.clock.now_ms());
            self.store.query::<usize>(&redis::Cmd::zcount(board, score + 1, "+inf")).await
        };
        Ok(try_join_all(Shard::all().map(count)).await?.into_iter().sum())
    }

    /// The keys of every board that can list a player of `shard` at `at_ms`.
    pub(crate) fn keys_at(&self, shard: Shard, at_ms: Millis) -> Vec<String> {
        let of_game = |game| Period::ALL.map(|period| period.board(shard, game, at_ms));
        self.games.iter().copied().flat_map(of_game).collect()
    }

    /// Makes `call` set an expiry on the weekly boards that it may have created.
    pub(crate) fn expire_weekly(&self, call: &mut Call, shard: Shard, at_ms: Millis) {
        for game in &self.games {
            call.write("PEXPIRE", Period::Week.board(shard, game, at_ms), (WEEKLY_TTL_MS, "NX"));
        }
    }
}

impl BoardLine {
    fn unranked(player_id: PlayerId, name: Name, score: i64) -> Self {
        Self { rank: 0, player_id, name, score }
    }
}

/// Sorts, cuts and ranks the lines. Ties are ordered by player id, as Redis orders them, so that
/// every reader sees the same players.
fn rank(lines: &mut Vec<BoardLine>) {
    lines.sort_by_key(|line| Reverse((line.score, line.player_id.clone())));
    lines.truncate(LINES);
    for index in 0..lines.len() {
        lines[index].rank = lines.partition_point(|line| line.score > lines[index].score) + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_week_turns_as_monday_begins() {
        // 2024-01-01T00:00:00Z was a Monday.
        let monday_ms = 1_704_067_200_000;
        let board = |at_ms| Period::Week.board(Shard::of(b""), "game", at_ms);
        assert_ne!(board(monday_ms - 1), board(monday_ms));
        assert_eq!(board(monday_ms), board(monday_ms + WEEK_MS - 1));
    }
}
