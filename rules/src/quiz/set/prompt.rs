//! What a view says of a set's question, besides its options.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Clue;
use crate::quiz::{Media, Round, SpeciesId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizPrompt))]
#[non_exhaustive]
pub struct Prompt {
    pub sequence: u16,
    /// The question. It may be empty beside a picture or a sound.
    pub text: String,
    /// Whether `text` is the answer's letters, in another order.
    pub is_scrambled: bool,
    /// What the question's `url` leads to, if it has one.
    pub media: Option<Media>,
    /// The other options that count as right. Empty until the reveal.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<u16>))]
    pub also_right: Vec<SpeciesId>,
}

impl Prompt {
    /// The prompts of a set's rounds after the first `hidden`. The first `revealed` are over.
    pub(in crate::quiz) fn of_rounds(
        rounds: &[Arc<Round>],
        hidden: usize,
        revealed: usize,
    ) -> Vec<Self> {
        let prompt = |(round, sequence): (&Arc<Round>, u16)| {
            let others = round.options.iter().filter(|option| option.id != round.species.id);
            let is_revealed = usize::from(sequence) <= revealed;
            let also_right = others
                .filter(|it| is_revealed && round.right_answers().any(|right| right == it.name));
            Self {
                sequence,
                text: round.family.clone(),
                is_scrambled: Clue::from_byte(round.clip) == Some(Clue::Letters),
                media: round.set_media(),
                also_right: also_right.map(|option| option.id).collect(),
            }
        };
        let shown = rounds.iter().zip(1..=u16::MAX).skip(hidden);
        shown.filter(|(round, _)| round.is_of_set()).map(prompt).collect()
    }
}

impl Round {
    pub(in crate::quiz) fn set_media(&self) -> Option<Media> {
        match Clue::from_byte(self.clip)? {
            Clue::Picture => Some(Media::Images),
            Clue::Sound => Some(Media::Sounds),
            Clue::Words | Clue::Letters => None,
        }
    }
}
