//! Reads the open question from a view, and leaves its long lists unparsed.

use anyhow::{Context, Result};
use rand::seq::IndexedRandom;
use serde::Deserialize;

use crate::scan::{after, number_after};

#[derive(Deserialize)]
pub(super) struct Question {
    pub sequence: u16,
    options: Vec<Species>,
}

#[derive(Deserialize)]
struct Species {
    id: u64,
}

impl Question {
    pub fn open_in(view: &[u8]) -> Result<Option<Self>> {
        let Some(rest) = after(view, br#""question":"#) else { return Ok(None) };
        let question = Option::deserialize(&mut serde_json::Deserializer::from_slice(rest));
        question.context("cannot read the question")
    }

    /// The command for a random option. Its action id is the question's number.
    pub fn guess(&self) -> Result<String> {
        let species =
            self.options.choose(&mut rand::rng()).context("a question without options")?;
        let (n, id) = (self.sequence, species.id);
        Ok(format!(r#"{{"type":"answer","sequence":{n},"species_id":{id},"actionId":"{n}"}}"#))
    }
}

/// When the hall asked the open question, by its own clock.
pub(super) fn asked_at_ms(view: &[u8], loading_ms: u64) -> Option<u64> {
    let lasts_ms = number_after(view, r#""question_ms":"#)? + loading_ms;
    number_after(view, r#""deadline_ms":"#)?.checked_sub(lasts_ms)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_open_question_is_read_and_the_last_reveal_is_not() {
        let view = br#"{"stage":"question","deadline_ms":50000,"question_ms":30000,
            "reveals":[{"sequence":1,"options":[{"id":4}]}],
            "question":{"options":[{"name":"Coal Tit","id":31}],"sequence":2},"standings":[]}"#;
        let answer = Question::open_in(view).unwrap().unwrap().guess().unwrap();
        assert_eq!(answer, r#"{"type":"answer","sequence":2,"species_id":31,"actionId":"2"}"#);
        assert_eq!(asked_at_ms(view, 2000), Some(18_000));
    }

    #[test]
    fn no_question_is_open_during_a_reveal() {
        let view = br#"{"stage":"reveal","question":null,"reveals":[{"sequence":1}]}"#;
        assert!(Question::open_in(view).unwrap().is_none());
    }
}
