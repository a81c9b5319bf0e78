//! A member's own set of words, pictures, sounds or questions, which games draw on.

mod ids;
mod item;
mod preview;

use std::collections::HashSet;

pub use ids::{FileId, SetId};
pub use item::Item;
pub use preview::{Preview, RowFault};
use serde::{Deserialize, Serialize};

use crate::{Millis, PlayerId, Refusal, fair::Digest, text};

pub const MAX_ITEMS: usize = 2_000;
pub const MAX_TITLE_CHARS: usize = 80;

/// What a game wants each item to have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Needs {
    #[default]
    Label,
    Picture,
    Sound,
}

/// A set as its owner writes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = SetDraft))]
#[serde(default)]
pub struct Draft {
    pub title: String,
    pub items: Vec<Item>,
    /// The revision that an edit began from. If the set has changed since, the edit is refused.
    pub revision: Option<u32>,
}

/// What anyone with a set's link may know. It holds no answer. A stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = SetSummary))]
pub struct Summary {
    pub id: SetId,
    pub title: String,
    pub owner: PlayerId,
    /// How many items it has.
    #[serde(rename = "item_count")]
    pub items: usize,
    pub pictures: usize,
    pub sounds: usize,
    pub questions: usize,
    /// How many different labels it has.
    pub labels: usize,
    /// The size of its pictures and sounds.
    pub bytes: u64,
    /// Counts the times that it was saved.
    pub revision: u32,
    #[cfg_attr(feature = "schema", schema(value_type = u64))]
    pub changed_ms: Millis,
}

impl Summary {
    /// How many items have what a game needs.
    pub fn count(&self, needs: Needs) -> usize {
        match needs {
            Needs::Label => self.items,
            Needs::Picture => self.pictures,
            Needs::Sound => self.sounds,
        }
    }
}

impl Draft {
    /// The draft with its texts tidied and an id for every item, or its first fault.
    ///
    /// ```
    /// use parlour_rules::sets::{Draft, Item};
    ///
    /// let items = [" Oak ", ""].map(|label| Item { label: label.into(), ..Item::default() });
    /// let draft = Draft { title: "Trees".into(), items: items.into(), revision: None };
    /// assert_eq!(draft.checked().unwrap_err().message, "Item 2: It has no answer.");
    /// ```
    pub fn checked(self) -> Result<Self, Refusal> {
        let title = item::one_line(&self.title);
        if text::is_blank(&title) || title.chars().count() > MAX_TITLE_CHARS {
            let message = format!("A set's title has 1 to {MAX_TITLE_CHARS} characters.");
            return Err(Refusal::invalid("invalid_title", message).with("limit", MAX_TITLE_CHARS));
        }
        check_count(self.items.len())?;
        let check = |(item, number): (Item, usize)| {
            item.checked().map_err(|fault| Item::at_fault(number, fault))
        };
        let mut items =
            self.items.into_iter().zip(1..).map(check).collect::<Result<Vec<_>, _>>()?;
        give_ids(&mut items);
        Ok(Self { title, items, ..self })
    }

    /// Counts what is in a checked draft.
    pub fn summary(&self, id: SetId, owner: PlayerId, bytes: u64, changed_ms: Millis) -> Summary {
        let count = |has: fn(&Item) -> bool| self.items.iter().filter(|item| has(item)).count();
        let labels: HashSet<_> = self.items.iter().map(|item| text::fold(&item.label)).collect();
        Summary {
            id,
            title: self.title.clone(),
            owner,
            items: self.items.len(),
            pictures: count(|item| item.picture.is_some()),
            sounds: count(|item| item.sound.is_some()),
            questions: count(|item| item.question.is_some()),
            labels: labels.len(),
            bytes,
            revision: self.revision.unwrap_or(0) + 1,
            changed_ms,
        }
    }
}

pub fn check_count(items: usize) -> Result<(), Refusal> {
    match items {
        0 => Err(Refusal::invalid("no_items", "A set needs at least one item.")),
        1..=MAX_ITEMS => Ok(()),
        _ => {
            Err(Refusal::invalid("too_many_items", format!("A set has at most {MAX_ITEMS} items."))
                .with("limit", MAX_ITEMS))
        }
    }
}

/// An item keeps the id that it came with. A new id follows from the item's content, so that a
/// client which sends none still leaves unchanged items their ids.
fn give_ids(items: &mut [Item]) {
    let mut taken = HashSet::new();
    for item in items.iter_mut() {
        let is_id = item.id.len() <= 32 && item.id.bytes().all(|it| it.is_ascii_alphanumeric());
        if !is_id || !taken.insert(item.id.clone()) {
            item.id.clear();
        }
    }
    for item in items.iter_mut().filter(|item| item.id.is_empty()) {
        let files = Vec::from_iter(item.files().map(FileId::as_str)).concat();
        let content =
            format!("{}\n{}\n{files}", item.label, item.question.as_deref().unwrap_or(""));
        let stem = hex::encode(&Digest::of("item", &[content.as_bytes()]).0[..6]);
        let mut ids = (0..).map(|twins| format!("{stem}{twins}"));
        item.id = ids.find(|id| !taken.contains(id)).unwrap_or_default();
        taken.insert(item.id.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draft(items: &[(&str, &str)]) -> Draft {
        let item = |&(id, label): &(&str, &str)| Item {
            id: id.into(),
            label: label.into(),
            ..Item::default()
        };
        Draft { title: "Trees".into(), items: items.iter().map(item).collect(), revision: None }
    }

    #[test]
    fn ids_are_distinct_and_survive_an_edit() {
        let ids = |draft: Draft| {
            Vec::from_iter(draft.checked().unwrap().items.into_iter().map(|it| it.id))
        };
        let first =
            ids(draft(&[("", "Oak"), ("", "Oak"), ("a:b", "Ash"), ("x", "Elm"), ("x", "Yew")]));
        assert_eq!(HashSet::<&String>::from_iter(&first).len(), 5);
        let edited = ids(draft(&[("", "Fir"), ("", "Ash"), (&first[0], "Red oak"), ("x", "Elm")]));
        assert_eq!(edited[1..], [&*first[2], &first[0], "x"]);
    }
}
