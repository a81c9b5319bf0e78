//! Pages through a sorted set that has a part in every shard.

use futures_util::future::try_join_all;
use parlour_rules::Millis;

use super::{Store, keys::Shard};
use crate::Result;

impl Store {
    /// How many members of the sets called `name` have at least that score.
    pub async fn count_members(&self, name: &str, min_score: Millis) -> Result<usize> {
        let count = async |shard: Shard| {
            self.query::<usize>(&redis::Cmd::zcount(shard.key(name), min_score, "+inf")).await
        };
        Ok(try_join_all(Shard::all().map(count)).await?.into_iter().sum())
    }

    /// Up to `most` of those members, from the one that follows `after`. They are in order of shard
    /// and then of name, because scores change between one page and the next.
    pub async fn list_members(
        &self,
        (name, min_score): (&str, Millis),
        after: Option<(Shard, String)>,
        most: usize,
    ) -> Result<Vec<String>> {
        let (first_shard, last_seen) = after.unzip();
        let mut listed = Vec::new();
        for shard in Shard::all().skip_while(|shard| first_shard.is_some_and(|it| it != *shard)) {
            let read = redis::Cmd::zrangebyscore(shard.key(name), min_score, "+inf");
            let mut members: Vec<String> = self.query(&read).await?;
            members.retain(|it| first_shard != Some(shard) || Some(it) > last_seen.as_ref());
            members.sort();
            listed.extend(members);
            if listed.len() >= most {
                break;
            }
        }
        listed.truncate(most);
        Ok(listed)
    }
}
