//! Words, pictures or sounds in place of numbers. Each item stands for a ball, so the draw, the cards
//! and the claims work as they do with numbers.

use std::{collections::HashSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Balls, Settings, balls::FIRST_ITEM};
use crate::{
    Refusal,
    fair::Digest,
    sets::{FileId, Item, Needs},
    text,
};

/// What is called, and what is on the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoStyle))]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Words,
    /// Pictures with their labels, both in the calls and on the cards.
    Pictures,
    /// A call is a picture alone, and the cards have words.
    NamePictures,
    /// A call is a sound alone, and the cards have words.
    NameSounds,
}

impl Style {
    /// In the order that they are preferred.
    pub const ALL: [Self; 4] = [Self::Pictures, Self::NamePictures, Self::NameSounds, Self::Words];

    pub fn needs(self) -> Needs {
        match self {
            Self::Words => Needs::Label,
            Self::Pictures | Self::NamePictures => Needs::Picture,
            Self::NameSounds => Needs::Sound,
        }
    }

    /// Whether players have to work out what was called.
    pub fn is_riddle(self) -> bool {
        matches!(self, Self::NamePictures | Self::NameSounds)
    }
}

/// What everyone may know of a game's items. A stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoItems))]
#[non_exhaustive]
pub struct Items {
    /// The set's. The birds have none.
    pub title: Option<String>,
    pub style: Style,
    /// Printed on every paper card. Cards with another edition have other items.
    pub edition: String,
    /// The edition that this deck was last printed in, if the items have changed since.
    pub outdated_edition: Option<String>,
    /// The language that the host chose for the birds' labels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_language: Option<String>,
    #[cfg_attr(feature = "schema", schema(value_type = Vec<Label>))]
    pub labels: Arc<Vec<Label>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoLabel))]
#[non_exhaustive]
pub struct Label {
    /// What stands for the item in `called` and on the cards.
    pub number: u8,
    pub label: String,
    /// Set for a bird.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scientific_name: Option<String>,
    /// Who made its picture or its sound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
}

/// The items that a game is opened on, or that cards are printed with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stock {
    pub balls: Balls,
    pub items: Items,
    /// Each item's picture or sound, in the order of the labels.
    pub files: Vec<FileId>,
}

/// What a room is opened with. A stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    #[serde(flatten)]
    pub settings: Settings,
    /// A file's name tells which item it shows, so the files are kept out of the public settings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileId>,
}

impl From<Settings> for Setup {
    fn from(settings: Settings) -> Self {
        Self { settings, files: Vec::new() }
    }
}

impl Label {
    /// What the item is in any language.
    pub fn key(&self) -> &str {
        self.scientific_name.as_deref().unwrap_or(&self.label)
    }
}

impl Stock {
    /// Takes as many of `candidates` as the game needs, from the front. They are birds if there is
    /// no `title`.
    pub fn new(
        title: Option<String>,
        style: Style,
        card_size: Option<u64>,
        candidates: Vec<Item>,
    ) -> Result<Self, Refusal> {
        let (mut seen, mut chosen) = (HashSet::new(), Vec::new());
        for item in candidates.into_iter().filter(|item| item.has(style.needs())) {
            let file = match style.needs() {
                Needs::Label => None,
                Needs::Picture => item.picture,
                Needs::Sound => item.sound,
            };
            let label = Label {
                number: 0,
                label: item.label,
                scientific_name: title.is_none().then_some(item.id),
                credit: item.credit.filter(|_| file.is_some()),
            };
            if seen.insert(text::fold(label.key())) {
                chosen.push((label, file));
            }
        }
        let card_size = card_size.unwrap_or(Balls::usual_card_size(chosen.len()));
        let balls = Balls::of_items(chosen.len(), card_size)?;
        chosen.truncate(balls.count().into());
        chosen.sort_by(|one, other| one.0.key().cmp(other.0.key()));
        let (mut labels, files): (Vec<_>, Vec<_>) = chosen.into_iter().unzip();
        labels.iter_mut().zip(balls.numbers()).for_each(|(label, number)| label.number = number);
        let (edition, labels) = (edition(balls, &labels), Arc::new(labels));
        let items =
            Items { title, style, edition, outdated_edition: None, chosen_language: None, labels };
        Ok(Self { balls, items, files: files.into_iter().flatten().collect() })
    }

    /// The picture that cards show for an item.
    pub fn card_picture(&self, number: u8) -> Option<&FileId> {
        file(&self.files, number).filter(|_| self.items.style == Style::Pictures)
    }
}

impl Items {
    pub fn get(&self, number: u8) -> Option<&Label> {
        self.labels.get(usize::from(number.checked_sub(FIRST_ITEM)?))
    }

    pub(super) fn fit(&self, balls: Balls) -> bool {
        balls.are_items()
            && self.labels.iter().map(|label| label.number).eq(balls.numbers())
            && self.edition == edition(balls, &self.labels)
    }
}

pub(super) fn file(files: &[FileId], number: u8) -> Option<&FileId> {
    files.get(usize::from(number.checked_sub(FIRST_ITEM)?))
}

/// As `docs/fairness.md` specifies. It is on printed cards, so it must never change.
fn edition(balls: Balls, labels: &[Label]) -> String {
    let keys = Vec::from_iter(labels.iter().map(Label::key)).join("\n");
    hex::encode_upper(&Digest::of("edition", &[&[balls.rows() as u8], keys.as_bytes()]).0[..3])
}
