use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use serde::{Deserialize, Serialize};

use super::{Credit, Settings, Species, SpeciesId, TypedVote, draw::Draw, fold, media_url};
use crate::{Millis, PlayerId, RoomId};

const TYPED_VOTES: usize = 4;

/// One question with its answers. It is secret until its reveal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub species: Species,
    pub english_name: Option<String>,
    pub family: String,
    /// Which of the bird's clips was shown.
    pub clip: u8,
    pub credit: Credit,
    pub options: Vec<Species>,
    /// In order of arrival.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Answer {
    pub player: PlayerId,
    /// None for a pass, or for a typed name that is not on the game's list.
    #[cfg_attr(feature = "schema", schema(value_type = Option<u16>))]
    pub species_id: Option<SpeciesId>,
    /// Empty for a pass.
    pub name: String,
    pub correct: bool,
    #[cfg_attr(feature = "schema", schema(value_type = u64))]
    pub at_ms: Millis,
}

/// A round that is over, as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Reveal {
    pub sequence: u16,
    pub url: String,
    pub species: Species,
    pub family: String,
    pub credit: Credit,
    pub options: Vec<Species>,
    /// How many players chose each option.
    pub votes: Vec<u16>,
    /// How many players were right.
    pub right: u16,
    /// The viewer's own.
    pub answer: Option<Answer>,
}

/// The counts in a [`Reveal`].
#[derive(Clone)]
pub(super) struct Tally {
    votes: Vec<u16>,
    right: u16,
}

impl Round {
    pub(super) fn new(draw: &Draw, settings: &Settings) -> Self {
        if let Some(set) = &settings.set {
            return set.round(draw);
        }
        let bird = settings.bird(draw.bird);
        Self {
            species: bird.species(draw.bird),
            english_name: bird.english_name.clone(),
            family: bird.family.clone(),
            clip: draw.clip,
            credit: bird.clips[usize::from(draw.clip)].credit.clone(),
            options: draw.options.iter().map(|id| settings.species(*id)).collect(),
            answers: Vec::new(),
        }
    }

    /// Whether `name` is one of the right bird's names.
    fn is_named(&self, name: &str) -> bool {
        let typed = fold(name);
        let Species { name, scientific_name, .. } = &self.species;
        let mut names = [name, scientific_name].into_iter().chain(&self.english_name);
        !typed.is_empty() && names.any(|name| fold(name) == typed)
    }

    pub(super) fn accepts(&self, species_id: Option<SpeciesId>, name: &str) -> bool {
        if self.is_of_set() {
            return self.set_accepts(species_id, name);
        }
        species_id == Some(self.species.id) || self.is_named(name)
    }

    /// Empty for a set's question that has only words.
    pub(super) fn url(&self, room: RoomId, sequence: u16) -> String {
        let has_media = !self.is_of_set() || self.set_media().is_some();
        if has_media { media_url(room, sequence) } else { String::new() }
    }

    pub(super) fn answer_of(&self, player: &PlayerId) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.player == *player)
    }

    /// For each player who answered, how many answered before them.
    pub(super) fn places(&self) -> HashMap<&PlayerId, usize> {
        // Backwards, so that the first answer counts if a damaged record has two of one player.
        self.answers.iter().enumerate().rev().map(|(place, it)| (&it.player, place)).collect()
    }

    /// How many of `players` have not answered.
    pub(super) fn awaited<'a>(&self, players: impl Iterator<Item = &'a PlayerId>) -> usize {
        let places = self.places();
        players.filter(|player| !places.contains_key(player)).count()
    }

    /// The birds that were typed most. Other words are left out, because a TV would show them.
    pub(super) fn typed_votes(&self, settings: &Settings) -> Vec<TypedVote> {
        let named = self.answers.iter().filter_map(|answer| answer.species_id);
        let mut counts = BTreeMap::<SpeciesId, u16>::new();
        named.for_each(|id| *counts.entry(id).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, votes)| Reverse(*votes));
        let vote = |(id, votes)| TypedVote { species: settings.species(id), votes };
        counts.into_iter().take(TYPED_VOTES).map(vote).collect()
    }

    pub(super) fn tally(&self) -> Tally {
        let votes = |option: &Species| {
            self.answers.iter().filter(|answer| answer.species_id == Some(option.id)).count() as u16
        };
        let right = self.answers.iter().filter(|answer| answer.correct).count() as u16;
        Tally { votes: self.options.iter().map(votes).collect(), right }
    }

    pub(super) fn reveal(
        &self,
        room: RoomId,
        sequence: u16,
        Tally { votes, right }: Tally,
        viewer: Option<&PlayerId>,
    ) -> Reveal {
        Reveal {
            sequence,
            url: self.url(room, sequence),
            species: self.species.clone(),
            family: self.family.clone(),
            credit: self.credit.clone(),
            options: self.options.clone(),
            votes,
            right,
            answer: viewer.and_then(|viewer| self.answer_of(viewer)).cloned(),
        }
    }
}
