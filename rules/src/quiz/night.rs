//! What a host can turn on for a quiz night: presenting, a clock, points for speed, and teams.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Event, Line, Quiz, Settings, TeamStanding};
use crate::{Millis, PlayerId, Refusal, room::Step};

/// How the host runs a multiplayer quiz. A stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizNight))]
#[serde(default)]
#[non_exhaustive]
pub struct Night {
    /// The first to be seated does not play, and each answer stays up until the host moves on.
    pub presenting: bool,
    /// The time for a question, from 5 to 300, if not the hall's.
    pub question_seconds: Option<u16>,
    /// Ranks by points: 1,000 for a question's first right answer, and down to 500 for later ones.
    pub speed_points: bool,
    /// How many teams there are: none, or 2 to 6.
    pub teams: u8,
}

/// What the view of a quiz night has besides the fields of [`View`](super::View).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizNightView))]
#[non_exhaustive]
pub struct NightView {
    pub settings: Night,
    pub presenter: Option<PlayerId>,
    /// One for each of the view's `standings`, in their order.
    pub lines: Vec<Line>,
    /// Best first.
    pub teams: Vec<TeamStanding>,
}

/// See [`Game::EXTRA_COMMANDS`](crate::Game::EXTRA_COMMANDS).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizExtraCommand))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ExtraCommand {
    /// Moves the sender to a team, counted from 0. A latecomer may until their first answer.
    JoinTeam { team: u8 },
}

impl Night {
    pub const SECONDS: RangeInclusive<u16> = 5..=300;
    pub const TEAMS: RangeInclusive<u8> = 2..=6;

    pub(super) fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

impl Settings {
    pub fn with_night(mut self, night: Night) -> Result<Self, Refusal> {
        if !self.setup.multiplayer && !night.is_plain() {
            let message = "A presenter, a clock, points for speed and teams need `multiplayer`.";
            return Err(Refusal::invalid("multiplayer_only", message));
        }
        if night.teams != 0 && !Night::TEAMS.contains(&night.teams) {
            return Err(Refusal::invalid("invalid_teams", "A quiz has no teams, or 2 to 6."));
        }
        if let Some(seconds) = night.question_seconds {
            if !Night::SECONDS.contains(&seconds) {
                let message = "A question lasts 5 to 300 seconds.";
                return Err(Refusal::invalid("invalid_question_seconds", message));
            }
            self.clocks.question_ms = Millis::from(seconds) * 1000;
        }
        self.night = night;
        Ok(self)
    }
}

impl Quiz {
    pub(super) fn is_presenter(&self, player: &PlayerId) -> bool {
        self.presenter.as_ref() == Some(player)
    }

    pub(super) fn must_play(&self, player: &PlayerId) -> Result<(), Refusal> {
        match self.is_presenter(player) {
            true => Err(Refusal::forbidden("presenting", "The presenter does not play.")),
            false => Ok(()),
        }
    }

    /// `listed` is how many standings the view has.
    pub(super) fn night_view(&self, listed: usize) -> Option<NightView> {
        let settings = self.settings.night;
        (!settings.is_plain()).then(|| NightView {
            settings,
            presenter: self.presenter.clone(),
            lines: self.lines.beside(&self.standings, listed),
            teams: self.lines.teams(settings, &self.standings),
        })
    }
}

pub(super) fn decide(
    step: &mut Step<Quiz>,
    player: &PlayerId,
    ExtraCommand::JoinTeam { team }: ExtraCommand,
) -> Result<(), Refusal> {
    let quiz = step.game();
    quiz.must_play(player)?;
    let teams = quiz.settings.night.teams;
    let standing = quiz.standings.iter().find(|standing| standing.player == *player);
    let (Some(standing), Some(own), true) = (standing, quiz.lines.of(player).team, team < teams)
    else {
        return Err(Refusal::not_found("no_such_team", "This quiz has no such team."));
    };
    if quiz.rounds.iter().any(|it| it.answer_of(player).is_some()) {
        let message = "You cannot change teams after your first answer.";
        return Err(Refusal::conflict("team_fixed", message));
    }
    let entry = Event::Entered { player: player.clone(), name: standing.name.clone() };
    for _ in 0..(team + teams - own) % teams {
        step.emit(entry.clone());
    }
    Ok(())
}
