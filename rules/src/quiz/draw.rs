//! Draws a question. Records are checked against this, so it must never change.
//!
//! The options are chosen first and the answer last, evenly among them. Whatever can be learnt from
//! the options (their order, ids, or place in the list) is then the same for each of them.

use serde::{Deserialize, Serialize};

use super::{Level, Setup, SpeciesId, set};
use crate::fair::{Dice, Seed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub bird: SpeciesId,
    pub clip: u8,
    /// In the order shown.
    pub options: Vec<SpeciesId>,
}

impl Draw {
    /// The question that follows those about the birds `asked`, unless no bird is left.
    /// `clip_counts` has an entry for each bird of the game, in taxonomic order.
    pub fn next(
        seed: Seed,
        setup: &Setup,
        clip_counts: &[u8],
        asked: &[SpeciesId],
    ) -> Option<Self> {
        if setup.set_title().is_some() {
            return set::next_draw(seed, setup, clip_counts, asked);
        }
        let mut dice = seed.dice(&format!("quiz/question/{}", asked.len() + 1), &[]);
        let clips = |id: SpeciesId| clip_counts[usize::from(id) - 1];
        // A bird that cannot be the answer would be an option that a player can rule out.
        let (open, spent): (Vec<_>, Vec<_>) = (1..=SpeciesId::try_from(clip_counts.len()).ok()?)
            .partition(|id| clips(*id) > 0 && (setup.repeat || !asked.contains(id)));
        if open.is_empty() {
            return None;
        }
        let wanted = setup.level.options();
        let mut options = match setup.level {
            Level::Beginner => any(open, wanted, &mut dice),
            Level::Intermediate => open,
            Level::Advanced => {
                let middle = pick(&open, &mut dice);
                around(middle, &open, wanted)
            }
        };
        let fillers = match (setup.level, wanted.saturating_sub(options.len())) {
            (Level::Advanced, missing) => around(options[options.len() / 2], &spent, missing),
            (_, missing) => any(spent, missing, &mut dice),
        };
        let bird = pick(&options, &mut dice);
        options.extend(fillers);
        options.truncate(wanted);
        dice.shuffle(&mut options);
        Some(Self { bird, clip: dice.below(clips(bird).into()) as u8, options })
    }
}

fn pick(ids: &[SpeciesId], dice: &mut Dice) -> SpeciesId {
    ids[dice.below(ids.len() as u32) as usize]
}

/// Up to `count` of `ids`, at random.
fn any(mut ids: Vec<SpeciesId>, count: usize, dice: &mut Dice) -> Vec<SpeciesId> {
    let count = count.min(ids.len());
    (0..count).map(|_| ids.remove(dice.below(ids.len() as u32) as usize)).collect()
}

/// Up to `count` of the sorted `ids` in a row, centred on `middle` as far as the ends allow.
fn around(middle: SpeciesId, ids: &[SpeciesId], count: usize) -> Vec<SpeciesId> {
    let count = count.min(ids.len());
    let place = ids.partition_point(|id| *id < middle);
    let start = place.saturating_sub(count / 2).min(ids.len() - count);
    ids[start..start + count].to_vec()
}
