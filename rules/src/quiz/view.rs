use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Crowd, LEADERS, Mode, NightView, Prompt, Quiz, Rank, Reveal, Round, Setup, Species, SpeciesId,
    Stage, Standing, TypedVote,
};
use crate::{
    Millis, PlayerId, RoomId, SplitView,
    fair::Digest,
    room::{Lobby, MAX_LISTED},
};

/// Where a question's picture, recording or video is served. It tells only which question it is.
pub fn media_url(room: RoomId, sequence: u16) -> String {
    format!("/api/questions/{}/media", room.part(sequence))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizView))]
pub struct View {
    pub setup: Setup,
    pub stage: Stage,
    /// The hash of the seed that all questions are drawn from. The record reveals the seed.
    pub commitment: Digest,
    /// When this question or reveal ends. Solo games have no clock.
    #[cfg_attr(feature = "schema", schema(value_type = Option<u64>))]
    pub deadline_ms: Option<Millis>,
    /// The full time for a question, without the allowance for loading.
    #[cfg_attr(feature = "schema", schema(value_type = u64))]
    pub question_ms: Millis,
    /// Set while a question is open.
    pub question: Option<Question>,
    /// The latest round that is over, or all of them once the game is.
    pub reveals: Vec<Reveal>,
    /// Best first. An answer counts from its reveal.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Question {
    /// Counts from 1.
    pub sequence: u16,
    pub url: String,
    /// Empty where the name is typed.
    pub options: Vec<Species>,
    /// Who has answered, in order.
    pub answered: Vec<PlayerId>,
    /// The viewer's own answer, not yet marked.
    pub given: Option<Given>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Given {
    #[cfg_attr(feature = "schema", schema(value_type = Option<u16>))]
    pub species_id: Option<SpeciesId>,
    /// Empty for a pass.
    pub name: String,
}

/// The fields of [`View`] that are the same for every viewer. They are described there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PublicView {
    pub setup: Setup,
    pub stage: Stage,
    pub commitment: Digest,
    pub deadline_ms: Option<Millis>,
    pub question_ms: Millis,
    pub standings: Vec<Standing>,
    /// See [`Extras`](super::Extras).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crowd: Option<Crowd>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub night: Option<NightView>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub typed_votes: Vec<TypedVote>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prompts: Vec<Prompt>,
}

/// The fields of [`View`] that hold the viewer's own answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OwnView {
    pub question: Option<Question>,
    pub reveals: Vec<Reveal>,
    /// See [`Extras`](super::Extras).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub your_rank: Option<Rank>,
}

impl SplitView for Quiz {
    type PublicView = PublicView;
    type OwnView = OwnView;

    fn public_view(&self, lobby: &Lobby) -> PublicView {
        self.public_part(lobby, self.standings.len() > MAX_LISTED)
    }

    fn own_view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> OwnView {
        self.own_part(lobby, viewer, self.standings.len() > MAX_LISTED)
    }
}

impl Quiz {
    pub(super) fn complete_view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> View {
        View::from_parts(self.public_part(lobby, false), self.own_part(lobby, viewer, false))
    }

    fn public_part(&self, lobby: &Lobby, abridged: bool) -> PublicView {
        let (listed, open) = (if abridged { LEADERS } else { usize::MAX }, self.open_round());
        let is_on_show = self.settings.setup.multiplayer && open.is_none();
        let typed = self.rounds.last().filter(|round| is_on_show && round.options.is_empty());
        PublicView {
            setup: Setup::clone(&self.settings.setup),
            stage: self.stage,
            commitment: self.seed.commitment(),
            deadline_ms: self.stage_ends_at(),
            question_ms: self.question_ms(),
            standings: self.standings.iter().take(listed).cloned().collect(),
            crowd: abridged.then(|| Crowd {
                players: self.standings.len(),
                answered: open.map_or(0, |round| round.answers.len()),
                awaited: open.map_or(0, |round| round.awaited(self.present_players(lobby))),
            }),
            night: self.night_view(listed),
            mode: self.mode(),
            typed_votes: typed.map(|round| round.typed_votes(&self.settings)).unwrap_or_default(),
            prompts: Prompt::of_rounds(&self.rounds, self.hidden_reveals(), self.revealed().len()),
        }
    }

    /// How many reveals a view leaves out: all but the latest, until the game is over.
    fn hidden_reveals(&self) -> usize {
        if self.stage == Stage::Over { 0 } else { self.revealed().len().saturating_sub(1) }
    }

    fn own_part(&self, lobby: &Lobby, viewer: Option<&PlayerId>, abridged: bool) -> OwnView {
        let room = lobby.id;
        let is_listed = |player: &&PlayerId| !abridged || viewer == Some(player);
        let question = |round: &Round| Question {
            sequence: self.sequence(),
            url: round.url(room, self.sequence()),
            options: round.options.clone(),
            answered: round
                .answers
                .iter()
                .map(|answer| &answer.player)
                .filter(is_listed)
                .cloned()
                .collect(),
            given: (viewer.and_then(|viewer| round.answer_of(viewer)))
                .map(|answer| Given { species_id: answer.species_id, name: answer.name.clone() }),
        };
        let revealed = if self.hides_answers_from(viewer) { &[] } else { self.revealed() };
        let hidden = self.hidden_reveals();
        let reveal = |(round, sequence): (&Arc<Round>, u16)| {
            let counted = self.tallies.get(usize::from(sequence) - 1).cloned();
            round.reveal(room, sequence, counted.unwrap_or_else(|| round.tally()), viewer)
        };
        OwnView {
            question: self.open_round().map(question),
            reveals: revealed.iter().zip(1..).skip(hidden).map(reveal).collect(),
            your_rank: Rank::of(viewer.filter(|_| abridged), &self.standings, &self.lines),
        }
    }
}

impl View {
    pub fn from_parts(public: PublicView, own: OwnView) -> Self {
        let PublicView { setup, stage, commitment, deadline_ms, question_ms, standings, .. } =
            public;
        let OwnView { question, reveals, .. } = own;
        Self { setup, stage, commitment, deadline_ms, question_ms, question, reveals, standings }
    }

    /// How many questions have been asked.
    pub fn progress(&self) -> u16 {
        // A spectator of a game of the day gets no reveals, but does get the marks.
        let marked = self.standings.first().map_or(0, |best| best.marks.len() as u16);
        let revealed = self.reveals.last().map_or(marked, |reveal| reveal.sequence);
        self.question.as_ref().map_or(revealed, |question| question.sequence)
    }
}
