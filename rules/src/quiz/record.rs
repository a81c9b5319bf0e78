use std::{cmp::Reverse, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Extras, Night, NightView, Prompt, Quiz, Round, Settings, Setup, Species, Stage, Standing, View,
    draw::Draw, lines::Lines, score::TieRule,
};
use crate::{
    Game, PlayerId, Refusal, RoomId,
    fair::{Digest, Seed},
};

/// A record's version says by which rules its game was played.
const EARLIER_ANSWER: u32 = 1;
const STAYED: u32 = 2;
const SPEED_POINTS: u32 = 3;
const DAILY: u32 = 4;
/// The questions were a player's misses, and did not come from the seed.
const PLANNED: u32 = 5;

fn version(settings: &Settings) -> u32 {
    match settings.ties {
        _ if settings.daily().is_some() => DAILY,
        _ if settings.plan().is_some() => PLANNED,
        _ if settings.night.speed_points => SPEED_POINTS,
        TieRule::EarlierAnswer => EARLIER_ANSWER,
        TieRule::Stayed => STAYED,
    }
}

/// What a quiz keeps outside its room. Page `n` holds the media of question `n`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Page {
    Record(Box<Record>),
    Media {
        file: String,
        mime: String,
    },
    /// The names that a typed answer is completed from; too many to send with every view. A game can
    /// do [without it](Settings::without_checklist_page).
    Checklist(Vec<Species>),
}

impl Page {
    pub const CHECKLIST: u16 = 1000;
    /// Only a finished game of the day has this page, which is a copy of its record. Any game's media
    /// can ask for it cheaply.
    pub const PRIVATE: u16 = 1001;
}

/// A finished quiz. It is the same for every viewer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub game: String,
    pub version: u32,
    pub room: RoomId,
    pub setup: Setup,
    pub commitment: Digest,
    pub seed: Seed,
    /// For each of the game's birds in taxonomic order, how many clips it had.
    pub clip_counts: Vec<u8>,
    pub rounds: Vec<Arc<Round>>,
    pub standings: Vec<Standing>,
}

impl Record {
    pub(super) fn new(quiz: &Quiz, room: RoomId) -> Self {
        let mut record = Self {
            game: Quiz::KIND.into(),
            version: version(&quiz.settings),
            room,
            setup: Setup::clone(&quiz.settings.setup),
            commitment: quiz.seed.commitment(),
            seed: quiz.seed,
            clip_counts: quiz.settings.clip_counts(),
            rounds: quiz.rounds.clone(),
            standings: quiz.standings.to_vec(),
        };
        // Removing a player also removes their answers, which changes the others' places in a round.
        record.standings = record.recount(quiz.settings.ties);
        record
    }

    /// A game of the day is its player's alone, because others may have yet to play it.
    pub fn is_open_to(&self, viewer: Option<&PlayerId>) -> bool {
        self.version != DAILY || self.standings.iter().any(|it| Some(&it.player) == viewer)
    }

    /// The seed of an unfinished game of the day would tell the questions that were not reached.
    pub(super) fn download(&self, viewer: Option<&PlayerId>) -> Result<Self, Refusal> {
        if self.is_open_to(viewer)
            && (self.version != DAILY || self.rounds.len() == usize::from(self.setup.length))
        {
            return Ok(self.clone());
        }
        let message = "The record of a game of the day is for the player who finished it.";
        Err(Refusal::forbidden("private_record", message))
    }

    /// The game's last view, for when its room has gone.
    pub fn view(&self, viewer: Option<&PlayerId>) -> View {
        let rounds = self.rounds.iter().zip(1..=u16::MAX).filter(|_| self.is_open_to(viewer));
        View {
            setup: self.setup.clone(),
            stage: Stage::Over,
            commitment: self.commitment,
            deadline_ms: None,
            question_ms: 0,
            question: None,
            reveals: rounds
                .map(|(round, at)| round.reveal(self.room, at, round.tally(), viewer))
                .collect(),
            standings: self.standings.clone(),
        }
    }

    /// Like [`Record::view`], but cut down for a crowd as the live view was. A record does not
    /// hold a game's teams.
    pub fn view_with_extras(&self, viewer: Option<&PlayerId>) -> (View, Extras) {
        let (mut view, lines) = (self.view(viewer), self.lines());
        let extras = view.abridge(viewer, &lines);
        let night = (self.version == SPEED_POINTS).then(|| NightView {
            settings: Night { speed_points: true, ..Night::default() },
            lines: lines.beside(&view.standings, usize::MAX),
            ..NightView::default()
        });
        let prompts = Prompt::of_rounds(&self.rounds, 0, self.rounds.len());
        (view, Extras { night, prompts, ..extras })
    }

    fn lines(&self) -> Lines {
        let mut lines = Lines::default();
        if self.version == SPEED_POINTS {
            lines.recount(&self.rounds);
        }
        lines
    }

    fn recount(&self, ties: TieRule) -> Vec<Standing> {
        let blank = |it: &Standing| Standing::new(it.player.clone(), it.name.clone(), 0);
        let mut recounted: Vec<_> = self.standings.iter().map(blank).collect();
        self.rounds.iter().for_each(|round| Standing::count_all(&mut recounted, round));
        for (fresh, standing) in recounted.iter_mut().zip(&self.standings) {
            // The answers cannot show who left, so the record is trusted on that.
            if ties == TieRule::Stayed && standing.has_left() {
                fresh.last_answer = None;
            }
        }
        recounted
    }

    pub(super) fn verify(&self) -> Result<Vec<String>, String> {
        let ties = match self.version {
            EARLIER_ANSWER => TieRule::EarlierAnswer,
            STAYED | SPEED_POINTS | DAILY | PLANNED => TieRule::Stayed,
            other => return Err(format!("This release cannot check version {other} records.")),
        };
        if self.seed.commitment() != self.commitment {
            return Err("The seed does not match the commitment.".into());
        }
        if self.rounds.len() > usize::from(self.setup.length.min(Setup::MAX_LENGTH)) {
            return Err("There are more questions than the game's length.".into());
        }
        let mut asked = Vec::new();
        for round in &self.rounds {
            let drawn = Draw::next(self.seed, &self.setup, &self.clip_counts, &asked);
            asked.push(round.species.id);
            self.verify_round(round, drawn)
                .map_err(|fault| format!("Question {}: {fault}.", asked.len()))?;
        }
        if self.recount(ties) != self.standings {
            return Err("The scores do not follow from the answers.".into());
        }
        let lines = self.lines();
        let rank_key = |it: &Standing| (Reverse(lines.of(&it.player).points), ties.rank_key(it));
        if !self.standings.iter().is_sorted_by_key(rank_key) {
            return Err("The ranking does not follow from the scores.".into());
        }
        Ok(vec![
            "The seed matches the commitment.".into(),
            match self.version {
                PLANNED => {
                    "This was practice, so the birds were the player's misses, not a draw.".into()
                }
                _ => "Every bird, its options and their order follow from the seed.".into(),
            },
            "Every answer was marked rightly, and nobody answered twice.".into(),
            "The scores and the ranking follow from the answers.".into(),
        ])
    }

    fn verify_round(&self, round: &Round, drawn: Option<Draw>) -> Result<(), &'static str> {
        let options = round.options.iter().map(|option| option.id).collect();
        if self.version != PLANNED
            && drawn != Some(Draw { bird: round.species.id, clip: round.clip, options })
        {
            return Err("it does not follow from the seed");
        }
        if !round.options.is_empty() && !round.options.contains(&round.species) {
            return Err("the bird is not among its options");
        }
        for (place, answer) in round.answers.iter().enumerate() {
            if round.answers[..place].iter().any(|earlier| earlier.player == answer.player) {
                return Err("a player answered twice");
            }
            if !self.standings.iter().any(|standing| standing.player == answer.player) {
                return Err("someone who answered is missing from the ranking");
            }
            if answer.correct != round.accepts(answer.species_id, &answer.name) {
                return Err("an answer was marked wrongly");
            }
        }
        Ok(())
    }
}
