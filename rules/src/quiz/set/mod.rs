//! A quiz on a member's set. It has the rounds of any other, and a draw of its own.
//!
//! The released types have no field for a set, so a set's game uses those that only birds need:
//!
//! | Field | In a set's game |
//! |---|---|
//! | `Setup::country`, `Setup::tax_family` | `SET`, and the set's title |
//! | `Species::scientific_name` | Empty |
//! | `Round::family`, `Round::english_name` | The question, and the other right answers, one on each line |
//! | `Round::clip` | The [`Clue`] |
//! | `Record::clip_counts` | Each item's [`Shape`] |

mod draw;
mod prompt;

use std::sync::Arc;

pub(super) use draw::next_draw;
use draw::{Clue, Shape, item_of, written_place};
pub use prompt::Prompt;
use serde::{Deserialize, Serialize};

use super::{
    Clocks, Credit, Media, Page, Quiz, Round, Settings, Setup, Species, SpeciesId, draw::Draw,
};
use crate::{
    Millis, Refusal,
    fair::Dice,
    sets::{self, Item, SetId},
    text,
};

const SET: &str = "SET";

/// A game's own copy of some of a set's items, so that no edit reaches it. A stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SetCopy {
    id: SetId,
    items: Vec<Item>,
    shapes: Vec<Shape>,
    /// For each item, its answers but the label, in the order that they are shown. The draw gives
    /// the label its place among them.
    others: Vec<Vec<String>>,
}

impl Setup {
    /// The title of the set that the game is on, if it is not on birds.
    pub fn set_title(&self) -> Option<&str> {
        self.tax_family.as_deref().filter(|_| self.country == SET)
    }
}

impl Settings {
    /// The most items that a game keeps.
    pub const MAX_ITEMS: usize = 200;

    /// A game on these items of a set. Without `repeat` it is no longer than they are many.
    pub fn of_set(
        setup: Setup,
        clocks: Clocks,
        id: SetId,
        title: String,
        mut items: Vec<Item>,
        dice: &mut Dice,
    ) -> Result<Self, Refusal> {
        setup.check_length()?;
        // Ids follow from the places in this list, so the owner's order must not show in it.
        dice.shuffle(&mut items);
        items.truncate(Self::MAX_ITEMS);
        sets::check_count(items.len())?;
        let mut items = items.into_iter().map(Item::checked).collect::<Result<Vec<_>, _>>()?;
        let shapes = Shape::of_all(&items, setup.media == Media::Sounds);
        for (item, shape) in items.iter_mut().zip(&shapes) {
            if shape.clue == Clue::Letters {
                item.question = Some(scrambled(&item.label, dice));
            }
        }
        let mut others =
            Vec::from_iter(items.iter().map(|it| Vec::from_iter(it.answers().skip(1).cloned())));
        others.iter_mut().for_each(|others| dice.shuffle(others));
        let setup = Setup {
            country: SET.into(),
            // BCP 47's code for an unknown language.
            language: "und".into(),
            length: if setup.repeat { setup.length } else { setup.length.min(items.len() as u16) },
            media: if setup.media == Media::Sounds { Media::Sounds } else { Media::Images },
            tax_order: None,
            tax_family: Some(title),
            ..setup
        };
        let mut settings = Self::of_birds(setup, clocks, Vec::new());
        settings.set = Some(Arc::new(SetCopy { id, items, shapes, others }));
        Ok(settings)
    }

    pub fn set_id(&self) -> Option<&SetId> {
        self.set.as_ref().map(|set| &set.id)
    }

    /// The item that an answer or an option of a set's game belongs to.
    pub fn item(&self, id: SpeciesId) -> Option<&Item> {
        self.set.as_ref()?.items.get(item_of(id)?)
    }
}

impl Quiz {
    /// The time for the latest question: the host's choice, or else its item's, or else the hall's.
    pub(super) fn question_ms(&self) -> Millis {
        let written_ms =
            self.written_ms().filter(|_| self.settings.night.question_seconds.is_none());
        written_ms.unwrap_or(self.settings.clocks.question_ms)
    }

    fn written_ms(&self) -> Option<Millis> {
        let item = self.settings.item(self.rounds.last()?.species.id)?;
        item.seconds.map(|seconds| Millis::from(seconds) * 1000)
    }
}

impl SetCopy {
    pub fn shapes(&self) -> Vec<u8> {
        self.shapes.iter().flat_map(|shape| shape.to_bytes()).collect()
    }

    pub fn can_ask(&self, draw: &Draw) -> bool {
        let mut ids = draw.options.iter().chain([&draw.bird]);
        Clue::from_byte(draw.clip).is_some()
            && ids.all(|id| item_of(*id).is_some_and(|item| item < self.items.len()))
    }

    fn item(&self, id: SpeciesId) -> &Item {
        &self.items[item_of(id).unwrap_or(0)]
    }

    pub fn round(&self, draw: &Draw) -> Round {
        let item = self.item(draw.bird);
        let mut shown = Vec::from_iter(&self.others[item_of(draw.bird).unwrap_or(0)]);
        shown.insert(written_place(draw.bird).unwrap_or(0).min(shown.len()), &item.label);
        let answer = |id: SpeciesId| {
            let written = written_place(id).and_then(|place| shown.get(place).copied());
            let name = written.unwrap_or(&self.item(id).label).clone();
            Species { id, name, scientific_name: String::new() }
        };
        let author = item.credit.clone().unwrap_or_default();
        Round {
            species: answer(draw.bird),
            english_name: Some(item.also_right.join("\n")).filter(|lines| !lines.is_empty()),
            family: item.question.clone().unwrap_or_default(),
            clip: draw.clip,
            credit: Credit { author, licence: String::new(), source: String::new() },
            options: draw.options.iter().copied().map(answer).collect(),
            answers: Vec::new(),
        }
    }

    /// The picture or the sound of a question, if it has one.
    pub fn media(&self, draw: &Draw) -> Option<Page> {
        let file = match Clue::from_byte(draw.clip)? {
            Clue::Picture => self.item(draw.bird).picture.as_ref(),
            Clue::Sound => self.item(draw.bird).sound.as_ref(),
            Clue::Words | Clue::Letters => None,
        };
        file.map(|file| Page::Media { file: file.name().into(), mime: file.mime().into() })
    }
}

/// A label's letters in another order, and in capitals so that the first does not stand out.
fn scrambled(label: &str, dice: &mut Dice) -> String {
    let letters = Vec::from_iter(label.to_uppercase().chars().filter(|c| !c.is_whitespace()));
    let mut scrambled = letters.clone();
    dice.shuffle(&mut scrambled);
    if scrambled == letters {
        scrambled.rotate_left(1);
    }
    String::from_iter(scrambled)
}

impl Round {
    pub(super) fn is_of_set(&self) -> bool {
        Clue::from_byte(self.clip).is_some()
    }

    fn right_answers(&self) -> impl Iterator<Item = &str> {
        self.english_name.iter().flat_map(|lines| lines.lines()).chain([&*self.species.name])
    }

    /// A picked option must be a right answer to the letter. A typed one may differ in case and
    /// spacing, but not in accents or signs, which may be what the set teaches.
    pub(super) fn set_accepts(&self, picked: Option<SpeciesId>, name: &str) -> bool {
        match picked {
            Some(_) => self.right_answers().any(|right| right == name),
            None => self.right_answers().any(|right| text::fold(right) == text::fold(name)),
        }
    }

    /// The option that a player means, by its id or its text.
    pub(super) fn option(&self, picked: Option<SpeciesId>, typed: &str) -> Option<&Species> {
        let find =
            |is_meant: &dyn Fn(&Species) -> bool| self.options.iter().find(|it| is_meant(it));
        match picked {
            Some(id) => find(&|option| option.id == id),
            None => find(&|option| option.name == typed)
                .or_else(|| find(&|option| text::fold(&option.name) == text::fold(typed))),
        }
    }
}
