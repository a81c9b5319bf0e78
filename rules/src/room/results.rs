//! Players' results as values, so that a page can put them in its own words.

use super::{Change, Input, Room, Step};
use crate::{Millis, PlayerId, Refusal, ReportsResults, fair::Seed};

/// One entry for each of a [`Change`]'s `outcomes`, in the same order. An entry is `None` if the
/// game gave only a sentence, with [`Step::report`].
pub type Results<G> = Vec<Option<<G as ReportsResults>::PlayerResult>>;

impl<G: ReportsResults> Step<'_, G> {
    /// Adds a result to a player's history, with its `Display` as the summary. Bots have none.
    pub fn report_result(&mut self, player: &PlayerId, score: i64, result: G::PlayerResult) {
        self.add_outcome(player, score, result.to_string(), Some(Box::new(result)));
    }
}

impl<G: ReportsResults> Room<G> {
    /// Like [`Room::step`], but also gives the value behind each outcome's summary.
    pub fn step_with_results(
        &self,
        input: Input<G::Command>,
        now_ms: Millis,
        seeds: &mut dyn FnMut() -> Seed,
    ) -> Result<(Change<G>, Results<G>), Refusal> {
        let mut effects = self.step_with_effects(input, now_ms, seeds)?;
        let results = effects.take_results();
        Ok((effects.change, results))
    }
}
