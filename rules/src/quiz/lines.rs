//! Each player's points for speed and their team, which a [`Standing`] has no field for.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Night, Round, Standing};
use crate::{Millis, PlayerId};

const MOST_POINTS: Millis = 1000;
const FEWEST_POINTS: Millis = 500;
/// An answer loses a point for each of these by which it follows the first right one.
const POINT_MS: Millis = 20;
/// What a right answer is worth to a team without points for speed. It keeps an average whole.
const TEAM_POINTS: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizLine))]
#[non_exhaustive]
pub struct Line {
    /// For speed, over the rounds that have been revealed.
    pub points: u32,
    /// The part of `points` that came from the latest of those rounds.
    pub gain: u32,
    /// Counts from 0.
    pub team: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizTeamStanding))]
#[non_exhaustive]
pub struct TeamStanding {
    pub team: u8,
    pub players: usize,
    /// The average of its players who have answered, so that a small team can beat a big one.
    /// Without points for speed, a right answer is worth 100.
    pub points: u32,
}

/// It is shared between copies of a game, because an answer does not change it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Lines(Arc<BTreeMap<PlayerId, Line>>);

impl Lines {
    pub fn of(&self, player: &PlayerId) -> Line {
        self.0.get(player).copied().unwrap_or_default()
    }

    /// The lines of the first `listed` standings.
    pub fn beside(&self, standings: &[Standing], listed: usize) -> Vec<Line> {
        standings.iter().take(listed).map(|standing| self.of(&standing.player)).collect()
    }

    /// Puts a newcomer in the smallest team, and moves anyone else on to the next.
    pub fn assign_team(&mut self, player: &PlayerId, teams: u8) {
        let size = |team: &u8| self.0.values().filter(|line| line.team == Some(*team)).count();
        let next = self.of(player).team.map(|own| (own + 1) % teams);
        if let Some(team) = next.or_else(|| (0..teams).min_by_key(size)) {
            Arc::make_mut(&mut self.0).entry(player.clone()).or_default().team = Some(team);
        }
    }

    pub fn remove(&mut self, player: &PlayerId) {
        Arc::make_mut(&mut self.0).remove(player);
    }

    /// Adds a round's points. They go by the first right answer and not by the question's opening,
    /// so that a record proves them and a long recording costs nobody anything.
    pub fn count(&mut self, round: &Round) {
        let lines = Arc::make_mut(&mut self.0);
        lines.values_mut().for_each(|line| line.gain = 0);
        let right = round.answers.iter().filter(|answer| answer.correct);
        let first_ms = right.clone().next().map_or(0, |first| first.at_ms);
        for answer in right {
            let lost = answer.at_ms.saturating_sub(first_ms) / POINT_MS;
            let line = lines.entry(answer.player.clone()).or_default();
            line.gain = MOST_POINTS.saturating_sub(lost).max(FEWEST_POINTS) as u32;
            line.points = line.points.saturating_add(line.gain);
        }
    }

    /// Counts all points afresh, and keeps the teams.
    pub fn recount(&mut self, rounds: &[Arc<Round>]) {
        for line in Arc::make_mut(&mut self.0).values_mut() {
            (line.points, line.gain) = (0, 0);
        }
        rounds.iter().for_each(|round| self.count(round));
    }

    pub fn teams(&self, night: Night, standings: &[Standing]) -> Vec<TeamStanding> {
        #[derive(Clone, Default)]
        struct Sum {
            players: usize,
            answerers: u32,
            points: u32,
        }
        let mut sums = vec![Sum::default(); night.teams.into()];
        for standing in standings {
            let line = self.of(&standing.player);
            let Some(sum) = line.team.and_then(|team| sums.get_mut(usize::from(team))) else {
                continue;
            };
            sum.players += 1;
            sum.answerers += u32::from(standing.has_answered());
            sum.points += match night.speed_points {
                true => line.points,
                false => TEAM_POINTS * u32::from(standing.score),
            };
        }
        let standing = |(sum, team): (Sum, u8)| TeamStanding {
            team,
            players: sum.players,
            points: sum.points / sum.answerers.max(1),
        };
        let mut teams: Vec<_> = sums.into_iter().zip(0..).map(standing).collect();
        teams.sort_by_key(|team| Reverse(team.points));
        teams
    }
}
