//! Finished games, as each player's history holds them.

use parlour_rules::{Millis, PlayerId, RoomId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Boards, Period, WEEKLY_TTL_MS};
use crate::{
    Result,
    store::{Script, keys, keys::Shard, script},
};

const HISTORY_RESULTS: i64 = 200;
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

impl Boards {
    pub async fn history(&self, player: &PlayerId, skip: u16) -> Result<History> {
        let (key, oldest_ms) = (
            keys::player(player, "history"),
            self.clock.now_ms().saturating_sub(self.history_ttl_ms),
        );
        let (offset, count) = (skip as isize, PAGE_RESULTS as isize + 1);
        let read = redis::Cmd::zrevrangebyscore_limit(key, "+inf", oldest_ms, offset, count);
        let lines: Vec<String> = self.store.query(&read).await?;
        let games = lines.iter().take(PAGE_RESULTS).map(|line| serde_json::from_str(line));
        Ok(History {
            games: games.collect::<Result<_, _>>()?,
            next: (lines.len() > PAGE_RESULTS).then(|| skip + PAGE_RESULTS as u16),
        })
    }

    pub(crate) async fn add_result(&self, result: &GameResult) -> Result<()> {
        static ADD_RESULT: Script = script!("add_result", "writes");
        let &GameResult { ref player, ref game, at_ms, score, ranked, .. } = result;
        let (shard, history) = (Shard::of_player(player), keys::player(player, "history"));
        let periods: &[Period] = if ranked { &Period::ALL } else { &[] };
        let mut call = ADD_RESULT.call();
        call.key(keys::player(player, "account")).key(history.clone());
        call.key(keys::player(player, "parked"));
        for period in periods {
            call.key(period.board(shard, game, at_ms));
        }
        call.arg((player.as_str(), serde_json::to_string(result)?, at_ms, score, periods.len()));
        call.write("ZREMRANGEBYRANK", history.clone(), (0, -HISTORY_RESULTS - 1));
        call.write("PEXPIRE", history, self.history_ttl_ms);
        call.write("PEXPIRE", Period::Week.board(shard, game, at_ms), (WEEKLY_TTL_MS, "NX"));
        self.store.run(&call).await
    }
}
