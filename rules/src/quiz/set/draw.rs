//! Draws a question of a set. Records are checked against this, so it must never change.
//!
//! As with birds, borrowed options are chosen first and the answer last, evenly among them. Written
//! options are numbered in the order shown. Either way their ids and their order tell nothing.

use serde::{Deserialize, Serialize};

use crate::{
    fair::{Dice, Seed},
    quiz::{Setup, SpeciesId, draw::Draw},
    sets::Item,
    text,
};

/// An item's label has the id `(place + 1) * IDS`, and its written options the ids after that.
const IDS: usize = 8;

/// What a question is asked with. Its number is stored, and is higher than that of any bird's clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Clue {
    Words = 128,
    Picture = 129,
    Sound = 130,
    /// An item that is only a label is asked by its scrambled letters.
    Letters = 131,
}

/// All that a draw needs to know of an item.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Shape {
    pub clue: Clue,
    /// How many options are written for it, or 0 if it borrows other items' labels.
    written: u8,
    /// The place of the first item that has the same label.
    label: u8,
}

impl Clue {
    pub fn from_byte(byte: u8) -> Option<Self> {
        [Self::Words, Self::Picture, Self::Sound, Self::Letters]
            .into_iter()
            .find(|clue| *clue as u8 == byte)
    }
}

impl Shape {
    pub fn of_all(items: &[Item], prefers_sound: bool) -> Vec<Self> {
        let labels = Vec::from_iter(items.iter().map(|item| text::fold(&item.label)));
        let shape = |(item, label): (&Item, &String)| Self {
            clue: match item {
                Item { sound: Some(_), picture, .. } if prefers_sound || picture.is_none() => {
                    Clue::Sound
                }
                Item { picture: Some(_), .. } => Clue::Picture,
                Item { question: Some(_), .. } => Clue::Words,
                _ => Clue::Letters,
            },
            written: if item.wrong.is_empty() { 0 } else { item.answers().count() as u8 },
            label: labels.iter().position(|other| other == label).unwrap_or(0) as u8,
        };
        items.iter().zip(&labels).map(shape).collect()
    }

    pub fn to_bytes(self) -> [u8; 3] {
        [self.clue as u8, self.written, self.label]
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let &[clue, written, label] = bytes else { return None };
        (usize::from(written) < IDS).then_some(Self {
            clue: Clue::from_byte(clue)?,
            written,
            label,
        })
    }
}

fn id(item: usize, offset: usize) -> SpeciesId {
    ((item + 1) * IDS + offset) as SpeciesId
}

pub(super) fn item_of(id: SpeciesId) -> Option<usize> {
    (usize::from(id) / IDS).checked_sub(1)
}

/// Where a written option is shown, counted from 0. `None` for a label.
pub(super) fn written_place(id: SpeciesId) -> Option<usize> {
    (usize::from(id) % IDS).checked_sub(1)
}

/// The question that follows those whose answers are `asked`, unless no item is left.
pub(in crate::quiz) fn next_draw(
    seed: Seed,
    setup: &Setup,
    shapes: &[u8],
    asked: &[SpeciesId],
) -> Option<Draw> {
    let shapes: Vec<_> =
        shapes.chunks(3).take(256).map(Shape::from_bytes).collect::<Option<_>>()?;
    let mut dice = seed.dice(&format!("quiz/set/question/{}", asked.len() + 1), &[]);
    let is_open =
        |item: &usize| setup.repeat || !asked.iter().any(|id| item_of(*id) == Some(*item));
    let mut items = Vec::from_iter(0..shapes.len());
    dice.shuffle(&mut items);
    let first = items.iter().copied().find(is_open)?;
    let Shape { clue, written, .. } = shapes[first];
    if written > 0 {
        let options = Vec::from_iter((1..=usize::from(written)).map(|offset| id(first, offset)));
        return Some(Draw { bird: pick(&options, &mut dice), clip: clue as u8, options });
    }

    // An option that is asked in another way could be ruled out, so those come last.
    let is_alike = |item: &usize| shapes[*item].clue == clue && shapes[*item].written == 0;
    items.sort_by_key(|item| (!is_alike(item), !is_open(item)));
    let mut chosen: Vec<usize> = Vec::new();
    for item in items {
        let is_new = chosen.iter().all(|other| shapes[*other].label != shapes[item].label);
        if is_new && chosen.len() < setup.level.options().max(1) {
            chosen.push(item);
        }
    }
    let candidates = chosen.iter().filter(|item| is_alike(item) && is_open(item));
    let bird = pick(&Vec::from_iter(candidates.map(|item| id(*item, 0))), &mut dice);
    // A lone option would be no question, so then the answer is typed.
    let mut options =
        Vec::from_iter(chosen.iter().filter(|_| chosen.len() > 1).map(|item| id(*item, 0)));
    dice.shuffle(&mut options);
    Some(Draw { bird, clip: clue as u8, options })
}

fn pick(ids: &[SpeciesId], dice: &mut Dice) -> SpeciesId {
    ids[dice.below(ids.len() as u32) as usize]
}
