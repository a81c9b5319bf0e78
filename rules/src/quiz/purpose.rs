//! The two solo games that are not set up by their player: the game of the day, and practice.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Quiz, Settings, SpeciesId, draw::Draw};
use crate::{
    PlayerId,
    fair::{Dice, Seed},
};

/// A stored format.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Purpose {
    /// Every room of the day has this seed in place of its own.
    Daily { day: u32, seed: Seed },
    /// Without a plan, the questions are drawn as in any game.
    Practice { plan: Arc<[Draw]> },
}

/// What a view says of a solo game that its player did not set up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizMode))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// `day` counts from 1 January 1970, in UTC.
    Daily {
        day: u32,
    },
    Practice,
}

impl Settings {
    /// Makes these the settings of everyone's game on `day`.
    pub fn for_day(mut self, day: u32, seed: Seed) -> Self {
        self.purpose = Some(Purpose::Daily { day, seed });
        self
    }

    /// Makes this a practice game. If there are `questions`, it asks those: each is a bird, and
    /// then its wrong options. One that this game cannot ask is left out.
    pub fn for_practice(mut self, questions: Vec<Vec<SpeciesId>>, dice: &mut Dice) -> Self {
        let draw = |mut options: Vec<SpeciesId>| {
            let bird = *options.first()?;
            dice.shuffle(&mut options);
            let first = Some(Draw { bird, clip: 0, options }).filter(|draw| self.can_ask(draw))?;
            Some(Draw { clip: dice.below(self.bird(bird).clips.len() as u32) as u8, ..first })
        };
        let plan = questions.into_iter().filter_map(draw).collect();
        self.purpose = Some(Purpose::Practice { plan });
        self
    }

    /// The day and the seed, if this is a game of the day.
    pub(super) fn daily(&self) -> Option<(u32, Seed)> {
        match self.purpose {
            Some(Purpose::Daily { day, seed }) => Some((day, seed)),
            _ => None,
        }
    }

    pub(super) fn is_practice(&self) -> bool {
        matches!(self.purpose, Some(Purpose::Practice { .. }))
    }

    pub(super) fn plan(&self) -> Option<&[Draw]> {
        match &self.purpose {
            Some(Purpose::Practice { plan }) if !plan.is_empty() => Some(plan),
            _ => None,
        }
    }
}

impl Quiz {
    pub(super) fn mode(&self) -> Option<Mode> {
        Some(match self.settings.purpose.as_ref()? {
            Purpose::Daily { day, .. } => Mode::Daily { day: *day },
            Purpose::Practice { .. } => Mode::Practice,
        })
    }

    /// The answers of a game of the day are for its player alone: a spectator may have yet to play.
    pub(super) fn hides_answers_from(&self, viewer: Option<&PlayerId>) -> bool {
        self.settings.daily().is_some()
            && !self.standings.iter().any(|it| Some(&it.player) == viewer)
    }
}
