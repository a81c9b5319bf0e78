//! Remembers what was last printed from a set, so that a game can tell when paper is out of date.

use parlour_rules::{DAY_MS, Millis};
use redis::Cmd;

use super::Sets;
use crate::{
    Result,
    store::{Call, keys},
};

const PRINTS_KEPT: isize = 50;
/// Long enough for a yearly event.
const KEPT_MS: Millis = 400 * DAY_MS;

impl Sets<'_> {
    /// `source` is a set's id, or the name of something else that has items. `name` tells its prints
    /// apart.
    pub async fn note_print(&self, source: &str, name: &str, edition: &str) -> Result<()> {
        let (key, mut call) = (keys::named("set_prints", source), Call::transaction());
        call.write("ZADD", key.clone(), (self.hall.now_ms(), format!("{edition} {name}")));
        call.write("ZREMRANGEBYRANK", key.clone(), (0, -PRINTS_KEPT - 1));
        self.store.run(call.write("PEXPIRE", key, KEPT_MS)).await
    }

    /// The edition that was last printed under this name.
    pub async fn last_print(&self, source: &str, name: &str) -> Result<Option<String>> {
        let read = Cmd::zrevrange(keys::named("set_prints", source), 0, -1);
        let prints: Vec<String> = self.store.query(&read).await?;
        let mut prints = prints.iter().filter_map(|print| print.split_once(' '));
        Ok(prints.find(|print| print.1 == name).map(|print| print.0.to_owned()))
    }
}
