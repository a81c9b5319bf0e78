use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Bird, Night, Quiz, Species, SpeciesId, draw::Draw, purpose::Purpose, score::TieRule,
    set::SetCopy,
};
use crate::{Millis, Refusal, fair::Dice, room::Room};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Four birds from anywhere in the list.
    #[default]
    Beginner,
    /// The name is typed.
    Intermediate,
    /// Five taxonomic neighbours.
    Advanced,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Advanced];

    /// How many options a question has.
    pub fn options(self) -> usize {
        match self {
            Self::Beginner => 4,
            Self::Intermediate => 0,
            Self::Advanced => 5,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Intermediate => "intermediate",
            Self::Advanced => "advanced",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Media {
    #[default]
    Images,
    Sounds,
    Videos,
}

impl Media {
    pub const ALL: [Self; 3] = [Self::Images, Self::Sounds, Self::Videos];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Images => "images",
            Self::Sounds => "sounds",
            Self::Videos => "videos",
        }
    }
}

/// What the host chooses. Nothing in here is secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Setup {
    pub multiplayer: bool,
    /// An ISO 3166 code, or `WORLD` for every bird.
    pub country: String,
    pub language: String,
    pub level: Level,
    /// The number of questions.
    pub length: u16,
    pub media: Media,
    pub tax_order: Option<String>,
    pub tax_family: Option<String>,
    pub include_rare: bool,
    pub include_escapes: bool,
    /// Whether a bird may be asked more than once.
    pub repeat: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            multiplayer: false,
            country: "WORLD".into(),
            language: "en".into(),
            level: Level::default(),
            length: 10,
            media: Media::default(),
            tax_order: None,
            tax_family: None,
            include_rare: true,
            include_escapes: false,
            repeat: false,
        }
    }
}

impl Setup {
    pub const MAX_LENGTH: u16 = 100;

    pub fn check_length(&self) -> Result<(), Refusal> {
        if (1..=Self::MAX_LENGTH).contains(&self.length) {
            return Ok(());
        }
        Err(Refusal::invalid("invalid_length", "The length is 1 to 100 questions."))
    }

    /// Whether there are enough `birds` to fill the options, and enough `with_media` to ask about.
    pub fn is_playable_with(&self, birds: usize, with_media: usize) -> bool {
        let asked = if self.repeat { 1 } else { usize::from(self.length) };
        birds >= self.level.options() && with_media >= asked
    }
}

/// The `[quiz]` section of the config. Solo games have no clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clocks {
    pub question_ms: Millis,
    /// Added before each question's clock starts, for its media to arrive.
    pub loading_ms: Millis,
    /// How long the answer stays up before the next question.
    pub reveal_ms: Millis,
}

impl Default for Clocks {
    fn default() -> Self {
        Self { question_ms: 30_000, loading_ms: 2_000, reveal_ms: 4_000 }
    }
}

/// A setup with its own copy of the birds, so that no change to the packs reaches a live game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub(super) setup: Arc<Setup>,
    pub(super) clocks: Clocks,
    #[serde(default)]
    pub(super) ties: TieRule,
    #[serde(default, skip_serializing_if = "Night::is_plain")]
    pub(super) night: Night,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) purpose: Option<Purpose>,
    birds: Arc<[Bird]>,
    /// A set's items, in place of birds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) set: Option<Arc<SetCopy>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pack: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    fixed_names: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) archived: bool,
}

impl Settings {
    const MAX_PLAYERS: usize = 1000;
    const MAX_BIRDS: usize = 1200;
    const MAX_CLIPS_PER_BIRD: usize = 8;
    /// Shared out between the birds, though each keeps at least one.
    const CLIP_BUDGET: usize = 600;

    /// `birds` are those that pass the setup's filters, in taxonomic order. Where there are more
    /// birds or clips than a room should store, `dice` choose which stay.
    pub fn new(
        setup: Setup,
        clocks: Clocks,
        birds: Vec<Bird>,
        dice: &mut Dice,
    ) -> Result<Self, Refusal> {
        setup.check_length()?;
        let mut birds = sample_birds(birds, dice);
        let with_media = birds.iter().filter(|bird| !bird.clips.is_empty()).count();
        if !setup.is_playable_with(birds.len(), with_media) {
            return Err(Refusal::invalid("too_few_birds", "Too few birds match these settings."));
        }
        let share = (Self::CLIP_BUDGET / with_media).clamp(1, Self::MAX_CLIPS_PER_BIRD);
        for bird in birds.iter_mut().filter(|bird| bird.clips.len() > share) {
            dice.shuffle(&mut bird.clips);
            bird.clips.truncate(share);
        }
        Ok(Self::of_birds(setup, clocks, birds))
    }

    pub(super) fn of_birds(setup: Setup, clocks: Clocks, birds: Vec<Bird>) -> Self {
        let (setup, ties, night) = (Arc::new(setup), TieRule::Stayed, Night::default());
        Self {
            setup,
            clocks,
            ties,
            night,
            purpose: None,
            birds: birds.into(),
            set: None,
            pack: None,
            fixed_names: false,
            archived: false,
        }
    }

    /// Notes the one pack that the birds came from, so that a rematch can draw on it again.
    pub fn with_pack(self, pack: Option<String>) -> Self {
        Self { pack, ..self }
    }

    pub fn pack(&self) -> Option<&str> {
        self.pack.as_deref()
    }

    /// Notes that everyone is to see the names in the setup's language, and not in their own.
    pub fn with_fixed_names(self, fixed_names: bool) -> Self {
        Self { fixed_names, ..self }
    }

    /// Has a game with typed answers archive these settings in place of its
    /// [`Page::Checklist`](super::Page::Checklist), so that a long list of names is stored only once.
    pub fn without_checklist_page(self) -> Self {
        Self { archived: self.has_checklist(), ..self }
    }

    /// The same settings for a new game, which is played by today's rules.
    pub(super) fn for_rematch(&self) -> Self {
        Self { ties: TieRule::Stayed, ..self.clone() }
    }

    pub(super) fn seats(&self) -> usize {
        if self.setup.multiplayer { Self::MAX_PLAYERS } else { 1 }
    }

    pub(super) fn bird(&self, id: SpeciesId) -> &Bird {
        &self.birds[usize::from(id) - 1]
    }

    /// Whether this game has the birds and the clip that a question uses.
    pub(super) fn can_ask(&self, draw: &Draw) -> bool {
        if let Some(set) = &self.set {
            return set.can_ask(draw);
        }
        let exists = |id: &SpeciesId| (1..=self.birds.len()).contains(&usize::from(*id));
        draw.options.iter().all(exists)
            && exists(&draw.bird)
            && usize::from(draw.clip) < self.bird(draw.bird).clips.len()
    }

    pub(super) fn species(&self, id: SpeciesId) -> Species {
        self.bird(id).species(id)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = SpeciesId> + use<> {
        1..=self.birds.len() as SpeciesId
    }

    /// A set's list would be its answers, which are for its owner alone.
    fn has_checklist(&self) -> bool {
        self.setup.level == Level::Intermediate && self.set.is_none()
    }

    /// The names that a typed answer is completed from, if the game has typed answers.
    pub fn checklist(&self) -> Option<Vec<Species>> {
        let species = self.birds.iter().zip(1..).map(|(bird, id)| bird.species(id));
        self.has_checklist().then(|| species.collect())
    }

    /// All that a draw needs to know of the birds, or of a set's items.
    pub(super) fn clip_counts(&self) -> Vec<u8> {
        if let Some(set) = &self.set {
            return set.shapes();
        }
        self.birds.iter().map(|bird| bird.clips.len() as u8).collect()
    }
}

impl Room<Quiz> {
    pub fn setup(&self) -> &Setup {
        &self.game().settings.setup
    }

    /// See [`Settings::checklist`].
    pub fn checklist(&self) -> Option<Vec<Species>> {
        self.game().settings.checklist()
    }

    /// See [`Settings::with_fixed_names`].
    pub fn has_fixed_names(&self) -> bool {
        self.game().settings.fixed_names
    }
}

/// Keeps a random `MAX_BIRDS` in their order, those with media first.
fn sample_birds(birds: Vec<Bird>, dice: &mut Dice) -> Vec<Bird> {
    if birds.len() <= Settings::MAX_BIRDS {
        return birds;
    }
    let mut placed: Vec<_> = birds.into_iter().enumerate().collect();
    dice.shuffle(&mut placed);
    placed.sort_by_key(|(_, bird)| bird.clips.is_empty());
    placed.truncate(Settings::MAX_BIRDS);
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, bird)| bird).collect()
}
