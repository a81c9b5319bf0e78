//! Listing people: those who are online, and those whose name has some words in it.

use futures_util::future::try_join_all;
use parlour_rules::{PlayerId, Refusal, text};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{Operator, PAGE_SIZE, Page, Profile, bad_page};
use crate::{
    Result,
    accounts::ONLINE_MS,
    store::{Script, keys::Shard, script},
};

/// Small, so that a move never waits long behind a search, in Redis or on this node.
const BATCH: usize = 100;
/// One request gives up after this many batches, and says where to go on.
const BATCHES_A_PAGE: usize = 500;

impl Operator {
    pub async fn online(&self, after: Option<&str>) -> Result<Page<Profile>> {
        let after = after.map(str::parse::<PlayerId>).transpose().map_err(|_| bad_page())?;
        let after = after.map(|player| (Shard::of_player(&player), player.to_string()));
        let set = ("online", self.hall.now_ms().saturating_sub(ONLINE_MS));
        let ids = self.hall.store().list_members(set, after, PAGE_SIZE + 1).await?;
        self.profiles(Page::of_ids(ids)).await
    }

    /// The accounts whose name or login name has `words` in it, whatever their case and accents, or
    /// whose id it is. Names have no index, so this reads through the accounts.
    pub async fn search(&self, words: &str, after: Option<&str>) -> Result<Page<Profile>> {
        static SCAN: Script = script!("scan_accounts");
        let wanted = plain(words);
        if wanted.is_empty() {
            return Err(Refusal::invalid("empty_search", "Give part of a name to look for.").into());
        }
        let (mut place, mut found) = (Some(Place::parse(after)?), Vec::new());
        for _ in 0..BATCHES_A_PAGE {
            let Some(Place { shard: number, cursor, skip }) = place else { break };
            let shard = Shard::all().nth(number).ok_or_else(bad_page)?;
            let mut call = SCAN.call();
            call.key(shard.key("balances")).arg((shard.key("account:"), cursor, BATCH));
            let (next, accounts): (u64, Vec<(String, String, String)>) =
                self.hall.store().run(&call).await?;
            let matches = accounts.into_iter().filter(|(id, name, login)| {
                id == words.trim() || plain(name).contains(&wanted) || login.contains(&wanted)
            });
            let (mut matches, room) = (matches.skip(skip).peekable(), PAGE_SIZE - found.len());
            found.extend(matches.by_ref().take(room).map(|(id, ..)| id));
            if matches.peek().is_some() {
                place = Some(Place { shard: number, cursor, skip: skip + room });
                break;
            }
            let shard = number + usize::from(next == 0);
            place = Shard::all().nth(shard).map(|_| Place { shard, cursor: next, skip: 0 });
        }
        let next = place.map(|Place { shard, cursor, skip }| format!("{shard}-{cursor}-{skip}"));
        self.profiles(Page { items: found, next }).await
    }

    async fn profiles(&self, Page { items, next }: Page<String>) -> Result<Page<Profile>> {
        let profiles = try_join_all(items.iter().map(async |id| self.profile(&id.parse()?).await));
        let mut items = Vec::from_iter(profiles.await?.into_iter().flatten());
        items.sort_by_cached_key(|profile| plain(profile.person.name.as_str()));
        Ok(Page { items, next })
    }
}

/// How far a search has got: a batch of a shard, and how many of its matches have been given.
#[derive(Clone, Copy, Default)]
struct Place {
    shard: usize,
    cursor: u64,
    skip: usize,
}

impl Place {
    fn parse(after: Option<&str>) -> Result<Self, Refusal> {
        let Some(after) = after else { return Ok(Self::default()) };
        let numbers: Option<Vec<u64>> = after.split('-').map(|part| part.parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[shard, cursor, skip @ ..=0xffff]) => {
                Ok(Self { shard: shard as usize, cursor, skip: skip as usize })
            }
            _ => Err(bad_page()),
        }
    }
}

fn plain(words: &str) -> String {
    text::fold(words).nfd().filter(|c| !is_combining_mark(*c)).collect()
}
