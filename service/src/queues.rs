//! Who is waiting in the public queues, and which of their games are being played.

use std::{sync::Arc, time::Duration};

use futures_util::future::{BoxFuture, try_join_all};
use parlour_engine::{Accepted, ActionId, Caller};
use parlour_rules::{Coins, Millis, Name, RoomId, room::Member};
use serde::Serialize;
use tokio::{
    sync::Mutex,
    time::{Instant, sleep_until},
};
use utoipa::ToSchema;

use crate::{Backend, Problem};

/// However many ask, a node reads the rooms no more often than this. Those who ask meanwhile share
/// the next reading.
const READ_EVERY: Duration = Duration::from_millis(250);
/// Someone who has switched apps to send an invitation is still waiting.
const AWAY_MS: Millis = 30_000;
const NAMES_SHOWN: usize = 3;

type Joined<'a> = BoxFuture<'a, parlour_engine::Result<Accepted>>;

/// A game's public queues. Each is named after its stake.
#[derive(Clone, Copy)]
pub struct Queues {
    pub stakes: fn() -> Vec<Coins>,
    /// With this many people a room is playing, even if it has a free seat.
    pub plays_with: usize,
    /// The game and what it costs to join, in a few words for a page.
    pub label: fn(Coins) -> String,
    pub join: for<'a> fn(&'a Backend, &'a Caller, &'a ActionId, Coins) -> Joined<'a>,
}

#[derive(Serialize, ToSchema)]
pub struct PublicLobby {
    pub queues: Vec<Queue>,
    /// Public games that are being played, which anyone can watch: up to ten for each queue.
    pub live: Vec<LiveGame>,
    /// How many people the hall has heard from in the last two minutes.
    pub online: usize,
}

#[derive(Serialize, ToSchema)]
pub struct Queue {
    pub game: &'static str,
    /// The buy-in, or at poker the big blind.
    pub stake: Coins,
    /// People whose game has not begun. Bots do not count, nor does anyone gone for 30 seconds.
    pub waiting: usize,
    /// The first three of them.
    pub names: Vec<Name>,
}

#[derive(Serialize, ToSchema)]
pub struct LiveGame {
    pub game: &'static str,
    pub stake: Coins,
    pub room: RoomId,
    /// Bots do not count.
    pub people: usize,
}

struct Reading {
    began: Instant,
    /// `None` if the request that began it was dropped.
    lobby: Option<Result<Arc<PublicLobby>, Problem>>,
}

static LATEST: Mutex<Option<Reading>> = Mutex::const_new(None);

impl Backend {
    /// The queues of the open games, as they were at most `max_age` before this call.
    pub async fn public_lobby(&self, max_age: Duration) -> Result<Arc<PublicLobby>, Problem> {
        let asked = Instant::now();
        let mut latest = LATEST.lock().await;
        match &*latest {
            Some(Reading { began, lobby: Some(lobby) }) if *began + max_age >= asked => {
                return lobby.clone();
            }
            Some(Reading { began, .. }) => sleep_until(*began + READ_EVERY).await,
            None => {}
        }
        let reading = latest.insert(Reading { began: Instant::now(), lobby: None });
        reading.lobby.insert(self.read_lobby().await.map(Arc::new)).clone()
    }

    async fn read_lobby(&self) -> Result<PublicLobby, Problem> {
        let mut reads = Vec::new();
        for game in self.open_games() {
            if let Some(queues) = self.games.get(game).and_then(|game| game.queues) {
                let read = |stake| self.read_queue(game, stake, queues.plays_with);
                reads.extend((queues.stakes)().into_iter().map(read));
            }
        }
        let (queues, live): (_, Vec<_>) = try_join_all(reads).await?.into_iter().unzip();
        let online = self.hall.accounts().count_online().await?;
        Ok(PublicLobby { queues, live: live.into_iter().flatten().collect(), online })
    }

    async fn read_queue(
        &self,
        game: &'static str,
        stake: Coins,
        plays_with: usize,
    ) -> Result<(Queue, Vec<LiveGame>), Problem> {
        let now_ms = self.hall.now_ms();
        let is_here = |it: &&Member| it.away_since_ms.is_none_or(|since| now_ms < since + AWAY_MS);
        let (mut names, mut live) = (Vec::new(), Vec::new());
        for room in self.hall.rooms().public_rooms(game, &stake.to_string()).await? {
            let people = Vec::from_iter(room.lobby().humans().filter(is_here));
            if room.vacancies() > 0 && people.len() < plays_with {
                names.extend(people.iter().map(|member| member.name.clone()));
            } else if !people.is_empty() {
                live.push(LiveGame { game, stake, room: room.lobby().id, people: people.len() });
            }
        }
        let waiting = names.len();
        names.truncate(NAMES_SHOWN);
        Ok((Queue { game, stake, waiting, names }, live))
    }
}
