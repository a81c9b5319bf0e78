//! What a finished quiz shows of a player's knowledge, for their practice.

use serde::{Deserialize, Serialize};

use super::{Media, Quiz, Round, SpeciesId, Standing};
use crate::{room::MAX_LISTED, sets::SetId};

/// A stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lesson {
    pub topic: Topic,
    /// Set for a game of the day.
    pub day: Option<u32>,
    /// As in [`Standing`].
    pub marks: String,
    /// One for each question that the player answered or passed.
    pub recalls: Vec<Recall>,
}

/// What is learnt as one thing. To know a bird's picture is not to know its song.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Birds(Media),
    Set(SetId),
}

impl Default for Topic {
    fn default() -> Self {
        Self::Birds(Media::default())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recall {
    /// A bird's scientific name, or the id of a set's item.
    pub item: String,
    pub is_right: bool,
    /// The wrong answer: a scientific name, or a label. None if it was not one of the game's.
    pub mistaken_for: Option<String>,
}

impl Lesson {
    /// A crowd gets none, because all of a game's results are stored in one step.
    pub(super) fn of(quiz: &Quiz, standing: &Standing) -> Option<Self> {
        let settings = &quiz.settings;
        let set = settings.set_id().cloned();
        let scientific_name = |id: SpeciesId| settings.bird(id).scientific_name.clone();
        let recall = |round: &Round| {
            let answer = round.answer_of(&standing.player)?;
            let wrong = answer.species_id.filter(|_| !answer.correct);
            let (item, mistaken_for) = match settings.item(round.species.id) {
                Some(item) => (item.id.clone(), wrong.map(|_| answer.name.clone())),
                None => (scientific_name(round.species.id), wrong.map(scientific_name)),
            };
            Some(Recall { item, is_right: answer.correct, mistaken_for })
        };
        (quiz.standings.len() <= MAX_LISTED).then(|| Self {
            topic: set.map_or(Topic::Birds(settings.setup.media), Topic::Set),
            day: settings.daily().map(|(day, _)| day),
            marks: standing.marks.clone(),
            recalls: quiz.revealed().iter().filter_map(|round| recall(round)).collect(),
        })
    }
}
