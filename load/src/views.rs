//! Rebuilds whole views from the compact socket, which sends most of them as changes to the text
//! of the one before.

use std::fmt;

use anyhow::{Context, Result};
use serde::{
    Deserializer,
    de::{Error, SeqAccess, Visitor},
};

/// One socket's latest view.
#[derive(Default)]
pub(crate) struct Views {
    text: Vec<u8>,
}

impl Views {
    /// Returns the whole view that a message brings, or `None` for any other kind of message.
    pub fn read(&mut self, message: &[u8]) -> Result<Option<&[u8]>> {
        if message.starts_with(b"[") {
            let mut change = serde_json::Deserializer::from_slice(message);
            let changed = change.deserialize_seq(ChangeTo(&self.text));
            self.text = changed.context("a change does not fit the last view")?;
        } else if is_view(message) {
            message.clone_into(&mut self.text);
        } else {
            return Ok(None);
        }
        Ok(Some(&self.text))
    }
}

fn is_view(message: &[u8]) -> bool {
    let rest = message.strip_prefix(br#"{"type":""#).unwrap_or_default();
    rest.split(|byte| *byte == b'"').next().is_some_and(|kind| kind.ends_with(b"/state"))
}

/// Applies a change to this text while the change is being parsed.
struct ChangeTo<'a>(&'a [u8]);

impl<'de> Visitor<'de> for ChangeTo<'_> {
    type Value = Vec<u8>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("[keep, drop, insert, ..., keep]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Vec<u8>, A::Error> {
        let cut_short = || A::Error::custom("it does not end with a keep");
        let overrun = || A::Error::custom("it runs past the view's end");
        let (mut old, mut new) = (self.0, Vec::with_capacity(self.0.len() + 256));
        loop {
            let keep = parts.next_element()?.ok_or_else(cut_short)?;
            new.extend_from_slice(old.split_off(..keep).ok_or_else(overrun)?);
            let Some(drop) = parts.next_element()? else { break };
            old.split_off(..drop).ok_or_else(overrun)?;
            let insert: String = parts.next_element()?.ok_or_else(cut_short)?;
            new.extend_from_slice(insert.as_bytes());
        }
        if old.is_empty() {
            Ok(new)
        } else {
            Err(A::Error::custom("it stops before the view's end"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It is 40 bytes long, and its `seq` is at byte 38.
    const VIEW: &str = r#"{"type":"quiz/state","room":"r","seq":9}"#;

    fn last_of(messages: &[&str]) -> Result<Option<String>> {
        let (mut views, mut last) = (Views::default(), None);
        for message in messages {
            last = views.read(message.as_bytes())?.map(|view| String::from_utf8_lossy(view).into());
        }
        Ok(last)
    }

    #[test]
    fn each_change_applies_to_the_result_of_the_last() {
        let view = last_of(&[VIEW, r#"[29,1,"",8,1,"10",1]"#, r#"[39,1,",\"a\":\"\\u00e9\"}",0]"#]);
        let expected = r#"{"type":"quiz/state","room":"","seq":10,"a":"\u00e9"}"#;
        assert_eq!(view.unwrap().unwrap(), expected);
    }

    #[test]
    fn a_whole_view_replaces_the_text() {
        let view = last_of(&[VIEW, r#"[38,1,"10",1]"#, VIEW, "[40]"]);
        assert_eq!(view.unwrap().unwrap(), VIEW);
    }

    #[test]
    fn other_messages_leave_the_text_alone() {
        for other in [r#"{"type":"ack","actionId":"a/state"}"#, r#"{"seq":9,"type":"chat"}"#, ""] {
            assert_eq!(last_of(&[VIEW, other]).unwrap(), None, "{other}");
            assert_eq!(last_of(&[VIEW, other, "[40]"]).unwrap().unwrap(), VIEW, "{other}");
        }
    }

    #[test]
    fn a_change_that_does_not_fit_is_an_error() {
        for change in ["[39]", "[41]", r#"[38,3,"",0]"#, "[]", "[38,2]", r#"[38,2,""]"#, "[-1]"] {
            assert!(last_of(&[VIEW, change]).is_err(), "{change}");
        }
        assert!(last_of(&["[40]"]).is_err());
    }
}
