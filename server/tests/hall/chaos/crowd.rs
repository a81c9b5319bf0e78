//! Parties that play all three games, one game after another, until they are told to go home.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use parlour_rules::fair::{Dice, Digest, Seed};
use tokio::task::JoinSet;

use super::{
    diary::SharedDiary,
    games::{self, Kind},
    player::Player,
};
use crate::{rig::Rig, support::eventually};

const PARTY: usize = 3;

pub struct Crowd {
    pub diary: SharedDiary,
    going_home: Arc<AtomicBool>,
    parties: JoinSet<Vec<Player>>,
}

pub fn dice(seed: &str, purpose: &str) -> Dice {
    Seed(Digest::of("test", &[seed.as_bytes()]).0).dice(purpose, &[])
}

impl Crowd {
    /// If they `dawdle`, players now and then let a clock run out.
    pub async fn gather(rig: &Rig, parties: usize, seed: &str, dawdle: bool) -> Self {
        let mut crowd = Self {
            diary: SharedDiary::default(),
            going_home: Arc::default(),
            parties: JoinSet::new(),
        };
        for number in 0..parties {
            let mut party = Vec::new();
            for place in 0..PARTY {
                let name = format!("Player {number}.{place}");
                party.push(Player::new(
                    rig.guest(&name).await,
                    dice(seed, &name),
                    crowd.diary.clone(),
                ));
            }
            let going_home = crowd.going_home.clone();
            crowd.parties.spawn(async move {
                let kinds = [Kind::Bingo, Kind::Poker, Kind::Quiz].into_iter().cycle();
                for kind in kinds.skip(number) {
                    games::play(kind, &mut party, dawdle).await;
                    if going_home.load(Ordering::Relaxed) {
                        break;
                    }
                }
                party
            });
        }
        crowd
    }

    /// Waits until the hall has accepted a few more moves.
    pub async fn plays_on(&self) {
        let moves = || self.diary.lock().unwrap().acks.len();
        let wanted = moves() + 10;
        eventually("play goes on", async || (moves() >= wanted).then_some(())).await;
    }

    /// Lets each party finish its game.
    pub async fn go_home(self) -> Vec<Player> {
        self.going_home.store(true, Ordering::Relaxed);
        self.parties.join_all().await.into_iter().flatten().collect()
    }
}
