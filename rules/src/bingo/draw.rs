//! Derives the balls and the automatic grids from the seed, as `docs/fairness.md` specifies. Old
//! records are checked with this code, so it must never change.

use super::{Ball, Grid, Selection};
use crate::fair::{Entropy, Seed};

/// All fifty balls in the order they are called.
pub fn balls(seed: &Seed, entropy: &[Entropy]) -> Vec<Ball> {
    let mut balls: Vec<Ball> = Ball::all().collect();
    seed.dice("bingo/balls", entropy).shuffle(&mut balls);
    balls
}

/// The grid for a seat that has none when calling starts. Players' entropy has no say in it, so
/// the server is bound to it before it can know the order of the balls.
pub fn grid(seed: &Seed, seat: usize, picked: Option<Selection>) -> Grid {
    let mut dice = seed.dice(&format!("bingo/grid/{seat}"), &[]);
    match picked {
        Some(selection) => Grid::shuffled(selection, &mut dice),
        None => Selection::random(&mut dice).into(),
    }
}
