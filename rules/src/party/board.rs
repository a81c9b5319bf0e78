//! The scoreboard: who came, how each game went, and the points that follow.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{
    Name, PlayerId, RoomId,
    room::{Contestant, Scores},
};

/// What winning any game alone is worth.
pub const WINNERS_POINTS: i64 = 100;

/// A stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Person {
    pub player: PlayerId,
    pub name: Name,
    pub has_phone: bool,
    /// The sum of the host's corrections.
    pub correction: i64,
}

/// A game that counted. A stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    pub room: RoomId,
    pub game: String,
    pub scores: Scores,
    /// Who held each winning paper card, as far as the host has said.
    pub credits: BTreeMap<String, PlayerId>,
}

/// A line of a table of points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PartyStanding))]
#[non_exhaustive]
pub struct Standing {
    pub player: PlayerId,
    pub name: Name,
    /// Counts from 1. Equal points share a place.
    pub place: usize,
    pub points: i64,
    /// What the last game added. In the running table, what this evening added.
    pub gained: i64,
    /// The place before that.
    pub was: usize,
    pub has_phone: bool,
}

/// A stored format. Every move copies it, so its lists are shared between the copies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Board {
    /// In order of arrival.
    pub people: Arc<Vec<Person>>,
    pub games: Vec<Arc<Played>>,
    /// The running table as the evening before left it.
    pub earlier: Arc<Vec<Standing>>,
}

impl Played {
    /// Of `n` contestants, place `p` earns `100 × (n + 1 − p) / n` points, rounded down, and at least
    /// one. Those who tie share their places' points evenly. A card that is nobody's yet holds its place.
    pub fn points(&self, people: &[Person]) -> BTreeMap<PlayerId, i64> {
        let mut ranking = Vec::from_iter(self.scores_by_holder(people));
        ranking.sort_by_key(|(_, score)| Reverse(*score));
        let (count, mut ahead, mut points) = (ranking.len() as i64, 0, BTreeMap::new());
        for tied in ranking.chunk_by(|one, next| one.1 == next.1) {
            let (best, worst) = (count - ahead, count - ahead + 1 - tied.len() as i64);
            let share = (WINNERS_POINTS * (best + worst) / (2 * count)).max(1);
            for (contestant, _) in tied {
                if let Contestant::Player(player) = contestant {
                    points.insert(player.clone(), share);
                }
            }
            ahead += tied.len() as i64;
        }
        points
    }

    pub(super) fn scores_by_holder(&self, people: &[Person]) -> BTreeMap<Contestant, i64> {
        let mut scores = BTreeMap::<_, i64>::new();
        for (contestant, score) in &self.scores {
            let holder = match contestant {
                Contestant::Card(card) => self.credits.get(card).cloned().map(Contestant::Player),
                _ => None,
            };
            let total = scores.entry(holder.unwrap_or_else(|| contestant.clone())).or_default();
            *total = total.saturating_add(*score);
        }
        // Whoever was removed, and every bot, makes way for the rest.
        let known = HashSet::<_>::from_iter(people.iter().map(|person| &person.player));
        scores.retain(|contestant, _| match contestant {
            Contestant::Player(player) => known.contains(player),
            other => matches!(other, Contestant::Card(_)),
        });
        scores
    }

    /// The serials of the winning paper cards.
    pub fn cards(&self) -> impl Iterator<Item = &String> {
        self.scores.iter().filter_map(|(contestant, _)| match contestant {
            Contestant::Card(card) => Some(card),
            _ => None,
        })
    }
}

impl Board {
    pub fn person(&self, player: &PlayerId) -> Option<&Person> {
        self.people.iter().find(|person| person.player == *player)
    }

    /// What each game gave each of its players.
    pub fn points(&self) -> Vec<BTreeMap<PlayerId, i64>> {
        self.games.iter().map(|played| played.points(&self.people)).collect()
    }

    /// The evening's table, best first. Of those who have no points, it lists only `expected`.
    pub fn standings(&self, expected: impl Fn(&Person) -> bool) -> Vec<Standing> {
        let points = self.points();
        let line = |person: &Person| {
            let Person { player, name, has_phone, correction } = person.clone();
            let earned: i64 = points.iter().filter_map(|game| game.get(&player)).sum();
            let gained = points.last().and_then(|game| game.get(&player)).copied().unwrap_or(0);
            let points = earned + correction;
            (earned > 0 || points != 0 || expected(person)).then_some(Standing {
                player,
                name,
                place: 0,
                points,
                gained,
                was: 0,
                has_phone,
            })
        };
        ranked(self.people.iter().filter_map(line).collect())
    }

    /// The table of all evenings so far, given this one's.
    pub fn running_table(&self, tonight: &[Standing]) -> Vec<Standing> {
        let before =
            self.earlier.iter().map(|it| (&it.player, Standing { gained: 0, ..it.clone() }));
        let mut lines = BTreeMap::from_iter(before);
        for line in tonight.iter().filter(|line| line.points != 0) {
            let points = line.points + lines.get(&line.player).map_or(0, |it| it.points);
            lines.insert(&line.player, Standing { points, gained: line.points, ..line.clone() });
        }
        ranked(lines.into_values().collect())
    }
}

fn ranked(mut lines: Vec<Standing>) -> Vec<Standing> {
    lines.sort_by_key(|line| Reverse(line.points));
    let now = Vec::from_iter(lines.iter().map(|line| line.points));
    let mut before = Vec::from_iter(lines.iter().map(|line| line.points - line.gained));
    before.sort_by_key(|points| Reverse(*points));
    for line in &mut lines {
        line.place = 1 + now.partition_point(|points| *points > line.points);
        line.was = 1 + before.partition_point(|points| *points > line.points - line.gained);
    }
    lines
}
