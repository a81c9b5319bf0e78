//! All that a step did, including what a [`Change`] has no field for.

use std::any::Any;

use super::{Change, Input, Letter, Results, Room, Step, decide};
use crate::{Game, Millis, PlayerId, Refusal, ReportsResults, fair::Seed};

/// An engine stores all of it or none of it.
pub struct Effects<G: Game> {
    pub change: Change<G>,
    pub letters: Vec<Letter>,
    results: Vec<Option<Box<dyn Any>>>,
}

impl<G: ReportsResults> Effects<G> {
    /// Takes out the value behind each of the change's outcomes.
    pub fn take_results(&mut self) -> Results<G> {
        self.results.drain(..).map(|result| Some(*result?.downcast().ok()?)).collect()
    }
}

impl<G: Game> From<Change<G>> for Effects<G> {
    fn from(change: Change<G>) -> Self {
        let results = change.outcomes.iter().map(|_| None).collect();
        Self { change, letters: Vec::new(), results }
    }
}

impl<G: Game> Step<'_, G> {
    pub(super) fn finish_with_effects(mut self, reply: G::Reply) -> Result<Effects<G>, Refusal> {
        let (letters, results) =
            (std::mem::take(&mut self.letters), std::mem::take(&mut self.results));
        Ok(Effects { change: self.finish(reply)?, letters, results })
    }
}

impl<G: Game> Room<G> {
    /// Like [`Room::step`], but also gives the results as values, and the letters to other rooms.
    pub fn step_with_effects(
        &self,
        input: Input<G::Command>,
        now_ms: Millis,
        seeds: &mut dyn FnMut() -> Seed,
    ) -> Result<Effects<G>, Refusal> {
        let (step, reply) = self.decide(input, now_ms, seeds)?;
        step.finish_with_effects(reply)
    }

    /// Decides a member's command whose `type` is one of [`Game::EXTRA_COMMANDS`].
    pub fn step_extra(
        &self,
        player: &PlayerId,
        json: &str,
        now_ms: Millis,
        seeds: &mut dyn FnMut() -> Seed,
    ) -> Result<Effects<G>, Refusal> {
        let mut step = Step::begin(self, now_ms, seeds);
        step.member(player)?;
        decide::still_open(&step)?;
        G::decide_extra(&mut step, player, json)?;
        decide::settle(&mut step);
        step.finish_with_effects(G::Reply::default())
    }
}
