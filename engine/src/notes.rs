//! What a game remembers of each player from one room to the next, such as a streak.
//!
//! A note has a name, and is in its player's shard. Players can be ranked by their notes of one name.
//! As with the leaderboards, each shard ranks its own players, and a reader merges the shards.

use std::collections::HashMap;

use futures_util::future::{BoxFuture, try_join_all};
use parlour_rules::{DAY_MS, Millis, Name, PlayerId};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    BoardLine, Error, GameResult, Result,
    clock::Clock,
    store::{Call, Script, Store, keys, keys::Shard, script, zlib},
};

const NOTES_PER_PLAYER: usize = 100;
const WRITE_TRIES: usize = 8;
/// The field of a game's result that goes to its [`NoteTaker`], and not into the history.
const RESULT_FIELD: &str = "for_notes";

/// Makes notes from a result's `for_notes`. After a crash it gets the same result again.
pub type NoteTaker = for<'a> fn(&'a Notes, &'a GameResult, Value) -> BoxFuture<'a, Result<()>>;

/// How a note is kept.
#[derive(Clone, Copy)]
pub struct Filing {
    /// At most [`Notes::LONGEST_MS`].
    pub keep_ms: Millis,
    /// What [`Notes::leaders`] ranks the player by.
    pub score: Option<i64>,
}

pub struct Notes {
    store: Store,
    clock: Clock,
    takers: HashMap<&'static str, NoteTaker>,
}

fn ranking(shard: Shard, name: &str) -> String {
    shard.key(format_args!("noted:{name}"))
}

fn parse<T: DeserializeOwned>(stored: Option<&[u8]>) -> Result<Option<T>> {
    stored.map(|stored| Ok(serde_json::from_str(&zlib::expand(stored)?)?)).transpose()
}

impl Notes {
    pub const LONGEST_MS: Millis = 400 * DAY_MS;

    pub(crate) fn new(
        store: &Store,
        clock: &Clock,
        takers: HashMap<&'static str, NoteTaker>,
    ) -> Self {
        Self { store: store.clone(), clock: clock.clone(), takers }
    }

    pub async fn get<T: DeserializeOwned>(
        &self,
        player: &PlayerId,
        name: &str,
    ) -> Result<Option<T>> {
        parse(self.stored(player, name).await?.as_deref())
    }

    /// The names of a player's notes, those that last longest first.
    pub async fn names(&self, player: &PlayerId) -> Result<Vec<String>> {
        names(&self.store, player).await
    }

    async fn stored(&self, player: &PlayerId, name: &str) -> Result<Option<Vec<u8>>> {
        self.store.query(&redis::Cmd::hget(keys::player(player, "notes"), name)).await
    }

    /// Changes a note, unless its player's account is gone. `change` runs again if another writer
    /// came between.
    pub async fn update<T: Default + Serialize + DeserializeOwned>(
        &self,
        player: &PlayerId,
        name: &str,
        Filing { keep_ms, score }: Filing,
        change: impl Fn(&mut T),
    ) -> Result<()> {
        static PUT: Script = script!("put_note", "writes");
        let [notes, lapses] = ["notes", "note_lapses"].map(|part| keys::player(player, part));
        for _ in 0..WRITE_TRIES {
            let old = self.stored(player, name).await?;
            let mut note: T = parse(old.as_deref())?.unwrap_or_default();
            change(&mut note);
            let (new, now_ms) =
                (zlib::compress(&serde_json::to_string(&note)?), self.clock.now_ms());
            let mut call = PUT.call();
            call.key(keys::player(player, "account")).key(notes.clone()).key(lapses.clone());
            call.arg(name).arg(old.unwrap_or_default()).arg(new);
            call.arg((now_ms, now_ms + keep_ms, NOTES_PER_PLAYER));
            call.write("PEXPIRE", notes.clone(), Self::LONGEST_MS);
            call.write("PEXPIRE", lapses.clone(), Self::LONGEST_MS);
            if let Some(score) = score {
                let ranking = ranking(Shard::of_player(player), name);
                call.write("ZADD", ranking.clone(), (score, player.as_str()));
                call.write("PEXPIRE", ranking, keep_ms);
            }
            if self.store.run(&call).await? {
                return Ok(());
            }
        }
        Err(Error::Unavailable)
    }

    /// The players whose notes of this name have the highest scores. Banned ones are left out.
    pub async fn leaders(&self, name: &str, most: usize) -> Result<Vec<BoardLine>> {
        let top = async |shard| {
            let read = redis::Cmd::zrevrange_withscores(ranking(shard, name), 0, most as isize - 1);
            self.store.query::<Vec<(String, f64)>>(&read).await
        };
        let mut scores = try_join_all(Shard::all().map(top)).await?.concat();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| b.0.cmp(&a.0)));
        scores.truncate(most);
        let line = async |(player, score): (String, f64)| {
            let player_id: PlayerId = player.parse()?;
            let read = redis::Cmd::hmget(keys::player(&player_id, "account"), &["name", "banned"]);
            let (name, banned): (Option<String>, Option<String>) = self.store.query(&read).await?;
            let name = name.filter(|_| banned.is_none()).map(|name| Name::stored(&name));
            let line = |name| BoardLine { rank: 0, player_id, name, score: score as i64 };
            Ok::<_, Error>(name.transpose()?.map(line))
        };
        let lines = try_join_all(scores.into_iter().map(line)).await?;
        let mut lines: Vec<_> = lines.into_iter().flatten().collect();
        for at in 0..lines.len() {
            lines[at].rank = lines.partition_point(|line| line.score > lines[at].score) + 1;
        }
        Ok(lines)
    }

    /// How many players' notes of this name have at least this score.
    pub async fn count_from(&self, name: &str, score: i64) -> Result<usize> {
        let count = async |shard| {
            self.store
                .query::<usize>(&redis::Cmd::zcount(ranking(shard, name), score, "+inf"))
                .await
        };
        Ok(try_join_all(Shard::all().map(count)).await?.into_iter().sum())
    }

    /// A value that all players and nodes share. The first that is made stands for `keep_ms`.
    pub async fn shared<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        keep_ms: Millis,
        make: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let key = keys::named("shared", name);
        let stored: Option<Vec<u8>> = self.store.query(&redis::Cmd::get(&key)).await?;
        if let Some(value) = parse(stored.as_deref())? {
            return Ok(value);
        }
        let made = make.await?;
        let mut claim = redis::cmd("SET");
        claim.arg(key).arg(zlib::compress(&serde_json::to_string(&made)?));
        let earlier: Option<Vec<u8>> =
            self.store.query(claim.arg(("NX", "GET", "PX", keep_ms))).await?;
        Ok(parse(earlier.as_deref())?.unwrap_or(made))
    }

    /// Hands a result's part for notes to its game, and returns the rest.
    pub(crate) async fn take_from(&self, result: &GameResult) -> Result<GameResult> {
        let mut rest = result.clone();
        let part = rest.result.as_mut().and_then(|it| it.as_object_mut()?.remove(RESULT_FIELD));
        if let Some((part, take)) = part.zip(self.takers.get(rest.game.as_str())) {
            match take(self, &rest, part).await {
                Err(Error::Unavailable) => return Err(Error::Unavailable),
                // Trying again would fail again, and keep the result out of the history for good.
                Err(error) => tracing::error!(%error, "a game's notes cannot be taken"),
                Ok(()) => {}
            }
        }
        Ok(rest)
    }
}

pub(crate) async fn names(store: &Store, player: &PlayerId) -> Result<Vec<String>> {
    store.query(&redis::Cmd::zrevrange(keys::player(player, "note_lapses"), 0, -1)).await
}

/// Makes `call` delete a player's notes, which have these `names`, and their places in the rankings.
pub(crate) fn delete(call: &mut Call, player: &PlayerId, names: &[String]) {
    for name in names {
        call.write("ZREM", ranking(Shard::of_player(player), name), player.as_str());
    }
    for part in ["notes", "note_lapses"] {
        call.write("DEL", keys::player(player, part), None::<&str>);
    }
}
