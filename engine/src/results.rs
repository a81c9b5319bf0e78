//! Finished games: each player's history, and the leaderboards.

use parlour_rules::{Millis, PlayerId, RoomId};
use serde::{Deserialize, Serialize};

use crate::{
    Hall, Result,
    rooms::RECORD_LIFE_MS,
    store::{Script, keys, keys::Shard, script},
};

const HISTORY_RESULTS: i64 = 200;
const DAY_MS: Millis = 24 * 3_600_000;

/// A stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameResult {
    pub player: PlayerId,
    pub room: RoomId,
    pub game: String,
    pub score: i64,
    pub summary: String,
    pub ranked: bool,
    pub at_ms: Millis,
}

/// Each shard ranks its own players, so that a result and its points are added in one script.
pub(crate) fn all_time_board(shard: Shard, game: &str) -> String {
    shard.key(format_args!("board:{game}:all"))
}

/// Weeks begin on Monday, UTC. The epoch was a Thursday.
fn weekly_board(shard: Shard, game: &str, at_ms: Millis) -> String {
    shard.key(format_args!("board:{game}:{}", (at_ms / DAY_MS + 3) / 7))
}

impl Hall {
    pub(crate) async fn add_result(&self, result: &GameResult) -> Result<()> {
        static ADD_RESULT: Script = script!("add_result", "writes");
        let GameResult { player, game, .. } = result;
        let (shard, history) = (Shard::of_player(player), keys::player(player, "history"));
        let mut call = ADD_RESULT.call();
        call.key(keys::player(player, "account")).key(history.clone());
        call.arg(serde_json::to_string(result)?).arg(result.at_ms);
        call.write("ZREMRANGEBYRANK", history.clone(), (0, -HISTORY_RESULTS - 1));
        call.write("PEXPIRE", history, RECORD_LIFE_MS);
        if result.ranked {
            let week = weekly_board(shard, game, result.at_ms);
            call.write("ZINCRBY", all_time_board(shard, game), (result.score, player.as_str()));
            call.write("ZINCRBY", week.clone(), (result.score, player.as_str()));
            call.write("PEXPIRE", week, 14 * DAY_MS);
        }
        self.store.run(&call).await
    }
}
