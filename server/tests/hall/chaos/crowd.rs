//! Groups of players who play every game in turn until they are stopped.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use parlour_rules::fair::{Dice, Digest, Seed};
use tokio::task::JoinSet;

use super::{
    games::{self, Kind},
    history::SharedHistory,
    player::Player,
};
use crate::{cluster::TestCluster, support::eventually};

const PARTY: usize = 3;

pub struct Crowd {
    pub history: SharedHistory,
    stopping: Arc<AtomicBool>,
    parties: JoinSet<Vec<Player>>,
}

pub fn dice(seed: &str, purpose: &str) -> Dice {
    Seed(Digest::of("test", &[seed.as_bytes()]).0).dice(purpose, &[])
}

impl Crowd {
    /// With `misses_turns`, players now and then let their turn time out.
    pub async fn start(
        cluster: &TestCluster,
        parties: usize,
        seed: &str,
        misses_turns: bool,
    ) -> Self {
        let mut crowd = Self {
            history: SharedHistory::default(),
            stopping: Arc::default(),
            parties: JoinSet::new(),
        };
        for number in 0..parties {
            let mut party = Vec::new();
            for place in 0..PARTY {
                let name = format!("Player {number}.{place}");
                party.push(Player::new(
                    cluster.guest(&name).await,
                    dice(seed, &name),
                    crowd.history.clone(),
                ));
            }
            let stopping = crowd.stopping.clone();
            crowd.parties.spawn(async move {
                let kinds = [
                    Kind::Bingo,
                    Kind::Poker,
                    Kind::Quiz,
                    Kind::BingoNight,
                    Kind::Tournament,
                    Kind::Party,
                ]
                .into_iter()
                .cycle();
                for kind in kinds.skip(number) {
                    games::play(kind, &mut party, misses_turns).await;
                    if stopping.load(Ordering::Relaxed) {
                        break;
                    }
                }
                party
            });
        }
        crowd
    }

    /// Waits until the hall has accepted a few more moves.
    pub async fn wait_for_progress(&self) {
        let moves = || self.history.lock().unwrap().acks.len();
        let wanted = moves() + 10;
        eventually("play goes on", async || (moves() >= wanted).then_some(())).await;
    }

    /// Lets each party finish its game.
    pub async fn stop(self) -> Vec<Player> {
        self.stopping.store(true, Ordering::Relaxed);
        self.parties.join_all().await.into_iter().flatten().collect()
    }
}
