//! Finished games, as each player's history holds them.

use std::cmp::Reverse;

use parlour_rules::{Millis, PlayerId, RoomId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Boards, Period, WEEKLY_TTL_MS};
use crate::{
    Result,
    store::{Script, keys, keys::Shard, script},
};

const HISTORY_RESULTS: usize = 200;
const PAGE_RESULTS: usize = 20;

/// A stored format.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct GameResult {
    pub player: PlayerId,
    pub room: RoomId,
    pub game: String,
    /// Coins won less coins staked, or right answers.
    pub score: i64,
    /// The result in English. It is stored only where there is no `result`.
    pub summary: String,
    /// The result as a value of the game's own. Older results have only a `summary`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<serde_json::Value>,
    /// Whether it counted for the leaderboards.
    pub ranked: bool,
    pub at_ms: Millis,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct History {
    /// Newest first. A player keeps the last 200, each for as long as its record.
    pub games: Vec<GameResult>,
    /// Pass it as `skip` for the next page.
    pub next: Option<u16>,
}

/// A stored format: a [`GameResult`] without its player and its fields' names, which are half of it.
#[derive(Serialize, Deserialize)]
struct Line(RoomId, String, i64, String, Option<serde_json::Value>, bool, Millis);

impl Line {
    fn of(
        GameResult { room, game, score, summary, result, ranked, at_ms, .. }: GameResult,
    ) -> Self {
        Self(room, game, score, summary, result, ranked, at_ms)
    }

    fn into_result(self, player: PlayerId) -> GameResult {
        let Self(room, game, score, summary, result, ranked, at_ms) = self;
        GameResult { player, room, game, score, summary, result, ranked, at_ms }
    }
}

impl Boards {
    pub async fn history(&self, player: &PlayerId, skip: u16) -> Result<History> {
        let read = redis::Cmd::lrange(keys::player(player, "results"), 0, -1);
        // Format 1 kept whole results in a sorted set, which stays until it expires.
        let read_earlier = redis::Cmd::zrevrange(keys::player(player, "history"), 0, -1);
        let (lines, earlier): (Vec<String>, Vec<String>) =
            tokio::try_join!(self.store.query(&read), self.store.query(&read_earlier))?;
        let results = lines.iter().map(|line| {
            serde_json::from_str(line).map(|line: Line| line.into_result(player.clone()))
        });
        let results = results.chain(earlier.iter().map(|line| serde_json::from_str(line)));
        let mut games = results.collect::<Result<Vec<_>, _>>()?;
        let oldest_ms = self.clock.now_ms().saturating_sub(self.history_ttl_ms);
        games.retain(|game| game.at_ms >= oldest_ms);
        games.sort_by_key(|game| Reverse(game.at_ms));
        games.truncate(HISTORY_RESULTS);
        let end = usize::from(skip) + PAGE_RESULTS;
        Ok(History {
            next: (games.len() > end).then_some(end as u16),
            games: games.into_iter().take(end).skip(skip.into()).collect(),
        })
    }

    pub(crate) async fn add_result(&self, result: &GameResult) -> Result<()> {
        static ADD_RESULT: Script = script!("add_result", "writes");
        let &GameResult { ref player, ref game, at_ms, score, ranked, .. } = result;
        let (shard, results) = (Shard::of_player(player), keys::player(player, "results"));
        let periods: &[Period] = if ranked { &Period::ALL } else { &[] };
        let mut call = ADD_RESULT.call();
        call.key(keys::player(player, "account")).key(results.clone());
        call.key(keys::player(player, "history")).key(keys::player(player, "parked"));
        for period in periods {
            call.key(period.board(shard, game, at_ms));
        }
        let (line, whole) =
            (serde_json::to_string(&Line::of(result.clone()))?, serde_json::to_string(result)?);
        call.arg((player.as_str(), line, whole, score, periods.len()));
        call.write("LTRIM", results.clone(), (0, HISTORY_RESULTS - 1));
        call.write("PEXPIRE", results, self.history_ttl_ms);
        call.write("PEXPIRE", Period::Week.board(shard, game, at_ms), (WEEKLY_TTL_MS, "NX"));
        self.store.run(&call).await
    }
}
