//! One word, picture, sound or question of a set.

use std::{iter, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{FileId, Needs};
use crate::{Refusal, ids::breaks_layout, text};

/// A label, and what it is the answer to. A stored format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = SetItem))]
#[serde(default)]
pub struct Item {
    /// Given by the hall. Send it back with an edit, so that the item stays the same one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    /// The right answer.
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// Other answers that count as right.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also_right: Vec<String>,
    /// Without any, a quiz offers other items' labels.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wrong: Vec<String>,
    /// The time to answer in, where there is a clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<FileId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sound: Option<FileId>,
    /// Who made the picture or the sound. It is shown with the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
}

impl Item {
    pub const MAX_ANSWER_CHARS: usize = 120;
    pub const MAX_QUESTION_CHARS: usize = 300;
    /// Right and wrong ones together.
    pub const MAX_ANSWERS: usize = 6;
    pub const SECONDS: RangeInclusive<u16> = 5..=300;

    pub fn has(&self, needs: Needs) -> bool {
        match needs {
            Needs::Label => true,
            Needs::Picture => self.picture.is_some(),
            Needs::Sound => self.sound.is_some(),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &FileId> {
        self.picture.iter().chain(&self.sound)
    }

    /// The label, the other right answers and then the wrong ones.
    pub fn answers(&self) -> impl Iterator<Item = &String> {
        iter::once(&self.label).chain(&self.also_right).chain(&self.wrong)
    }

    /// The item with each text on one line, and without blank or repeated answers.
    pub fn checked(mut self) -> Result<Self, Refusal> {
        let filled = |text: &String| Some(one_line(text)).filter(|line| !text::is_blank(line));
        let no_label = || Refusal::invalid("no_label", "It has no answer.");
        self.label = filled(&self.label).ok_or_else(no_label)?;
        self.question = self.question.as_ref().and_then(filled);
        self.credit = self.credit.as_ref().and_then(filled);
        let mut seen = vec![self.label.clone()];
        for answers in [&mut self.also_right, &mut self.wrong] {
            let written = std::mem::take(answers);
            for answer in written.iter().filter_map(filled) {
                if !seen.contains(&answer) {
                    seen.push(answer.clone());
                    answers.push(answer);
                }
                if seen.len() > Self::MAX_ANSWERS {
                    let message = format!("It has more than {} answers.", Self::MAX_ANSWERS);
                    return Err(Refusal::invalid("too_many_answers", message));
                }
            }
        }
        self.fault().map_or(Ok(self), Err)
    }

    fn fault(&self) -> Option<Refusal> {
        let is_over = |text: &String, most| text.chars().count() > most;
        let (code, message) = if self.answers().any(|it| is_over(it, Self::MAX_ANSWER_CHARS)) {
            let most = Self::MAX_ANSWER_CHARS;
            ("answer_too_long", format!("An answer has more than {most} characters."))
        } else if self
            .question
            .iter()
            .chain(&self.credit)
            .any(|it| is_over(it, Self::MAX_QUESTION_CHARS))
        {
            let most = Self::MAX_QUESTION_CHARS;
            (
                "question_too_long",
                format!("Its question or credit has more than {most} characters."),
            )
        } else if self.seconds.is_some_and(|seconds| !Self::SECONDS.contains(&seconds)) {
            return Some(Self::bad_seconds());
        } else if self.picture.as_ref().is_some_and(FileId::is_sound)
            || self.sound.as_ref().is_some_and(|file| !file.is_sound())
        {
            ("wrong_media", "Its `picture` is a sound, or its `sound` a picture.".into())
        } else {
            return None;
        };
        Some(Refusal::invalid(code, message))
    }

    pub fn bad_seconds() -> Refusal {
        let (least, most) = Self::SECONDS.into_inner();
        Refusal::invalid("invalid_seconds", format!("Its time is not {least} to {most} seconds."))
    }

    /// Says which item of a set a fault is in, counting from 1.
    pub fn at_fault(number: usize, fault: Refusal) -> Refusal {
        Refusal::invalid(fault.code, format!("Item {number}: {fault}")).with("item", number)
    }
}

pub(super) fn one_line(text: &str) -> String {
    let text = text::composed(text);
    let words = text.split(|c: char| c.is_whitespace() || breaks_layout(c));
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}
