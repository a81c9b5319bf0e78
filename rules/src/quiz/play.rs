//! The moves of a quiz.

use serde::{Deserialize, Serialize};

use super::{
    Answer, Credit, Event, Fit, Page, Quiz, Record, Round, Species, SpeciesId, Spelling, Stage,
    draw::Draw, report::report,
};
use crate::{
    Coins, Game, PlayerId, Refusal,
    ids::breaks_layout,
    room::{Member, Step},
    sets::Item,
};

const MAX_TYPED_CHARS: usize = 100;

/// Each move names its question, so that a delayed one cannot land on the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizCommand))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// Names the bird by id or in words. With neither, the player passes.
    Answer {
        sequence: u16,
        #[cfg_attr(feature = "schema", schema(value_type = Option<u16>))]
        species_id: Option<SpeciesId>,
        name: Option<String>,
    },
    /// The host stops waiting for answers and shows the right one.
    Reveal { sequence: u16 },
    /// The host moves on at once to the question after this one.
    Next { sequence: u16 },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = QuizReply))]
pub struct Reply {
    pub verdict: Option<Verdict>,
}

/// What a player learns by answering.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Verdict {
    /// The player's first answer to the question, which stands.
    pub answer: Answer,
    /// The right bird.
    pub species: Species,
    pub credit: Credit,
}

pub(super) fn admit(step: &mut Step<Quiz>, member: &Member, stake: Coins) -> Result<(), Refusal> {
    let quiz = step.game();
    if member.bot {
        return Err(Refusal::invalid("no_bots", "The quiz has no bots."));
    }
    if stake > 0 {
        return Err(Refusal::invalid("no_stake", "The quiz is free: join it without coins."));
    }
    let has_standing = quiz.standings.iter().any(|standing| standing.player == member.id);
    if has_standing || quiz.is_presenter(&member.id) {
        return Ok(());
    }
    match (quiz.vacancies() > 0, quiz.settings.setup.multiplayer) {
        (true, _) => {}
        (false, true) => {
            return Err(
                Refusal::conflict("room_full", "This quiz is full.").with("game", Quiz::KIND)
            );
        }
        (false, false) => return Err(Refusal::forbidden("solo_game", "This is a solo game.")),
    }
    if quiz.standings.is_empty()
        && !quiz.settings.archived
        && let Some(species) = quiz.settings.checklist()
    {
        step.archive(Page::CHECKLIST, Page::Checklist(species));
    }
    step.emit(Event::Entered { player: member.id.clone(), name: member.name.clone() });
    Ok(())
}

pub(super) fn decide(
    step: &mut Step<Quiz>,
    player: &PlayerId,
    command: Command,
) -> Result<Reply, Refusal> {
    let (sequence, goes_on) = match command {
        Command::Answer { sequence, species_id, name } => {
            let verdict = answer(step, player, sequence, species_id, &name.unwrap_or_default())?;
            return Ok(Reply { verdict: Some(verdict) });
        }
        Command::Reveal { sequence } => (sequence, false),
        Command::Next { sequence } => (sequence, true),
    };
    if !step.lobby().is_host(player) {
        return Err(Refusal::forbidden("host_only", "Only the host can skip ahead.")
            .with("reason", "skip_ahead"));
    }
    current(step.game(), sequence)?;
    if step.game().stage == Stage::Question {
        reveal(step);
    }
    if goes_on && step.game().stage == Stage::Reveal {
        ask(step);
    }
    Ok(Reply::default())
}

/// The latest round, if that is the one meant.
fn current(quiz: &Quiz, sequence: u16) -> Result<&Round, Refusal> {
    match quiz.rounds.last() {
        _ if quiz.stage == Stage::Over => Err(Refusal::conflict("game_over", "This game is over.")),
        None => Err(Refusal::conflict("not_started", "The quiz has not started yet.")
            .with("game", Quiz::KIND)),
        Some(round) if sequence == quiz.sequence() => Ok(round),
        Some(_) if (1..quiz.sequence()).contains(&sequence) => Err(question_closed()),
        Some(_) => Err(Refusal::not_found("question_not_found", "There is no such question.")),
    }
}

fn question_closed() -> Refusal {
    Refusal::conflict("question_closed", "That question is over.")
}

fn answer(
    step: &mut Step<Quiz>,
    player: &PlayerId,
    sequence: u16,
    species_id: Option<SpeciesId>,
    typed: &str,
) -> Result<Verdict, Refusal> {
    let quiz = step.game();
    quiz.must_play(player)?;
    let round = current(quiz, sequence)?;
    let (species, credit) = (round.species.clone(), round.credit.clone());
    if let Some(first) = round.answer_of(player) {
        return Ok(Verdict { answer: first.clone(), species, credit });
    }
    if quiz.stage != Stage::Question {
        return Err(question_closed());
    }
    let (species_id, name) = identify(quiz, round, species_id, typed.trim())?;
    let correct = round.accepts(species_id, &name);
    let answer = Answer { player: player.clone(), species_id, name, correct, at_ms: step.now_ms() };
    step.emit(Event::Answered(answer.clone()));
    Ok(Verdict { answer, species, credit })
}

/// The bird that a player means. A refusal must not depend on the right answer, or it would be a
/// free hint.
fn identify(
    quiz: &Quiz,
    round: &Round,
    species_id: Option<SpeciesId>,
    typed: &str,
) -> Result<(Option<SpeciesId>, String), Refusal> {
    let max_chars = if round.is_of_set() { Item::MAX_ANSWER_CHARS } else { MAX_TYPED_CHARS };
    if typed.chars().count() > max_chars || typed.chars().any(breaks_layout) {
        let message = format!("An answer is one line of at most {max_chars} characters.");
        return Err(Refusal::invalid("invalid_answer", message));
    }
    if species_id.is_none() && typed.is_empty() {
        return Ok((None, String::new()));
    }
    let is_typed = round.options.is_empty();
    if round.is_of_set() {
        return match round.option(species_id, typed) {
            Some(option) => Ok((Some(option.id), option.name.clone())),
            None if is_typed && species_id.is_none() => Ok((None, typed.to_owned())),
            None => Err(Refusal::invalid("not_an_option", "That is not one of the choices.")),
        };
    }
    let choices: Vec<_> = match is_typed {
        true => quiz.settings.ids().collect(),
        false => round.options.iter().map(|option| option.id).collect(),
    };
    let spelling = Spelling::of_any_form(typed);
    let is_typed_name =
        |name: &String| Spelling::of_any_form(name).fit(&spelling) == Some(Fit::Whole);
    // The right bird is tried first, because two birds can share a name.
    let meant = [round.species.id].into_iter().chain(choices).find(|id| match species_id {
        Some(picked) => *id == picked,
        None => quiz.settings.bird(*id).names().any(is_typed_name),
    });
    match meant {
        Some(id) => Ok((Some(id), quiz.settings.bird(id).name.clone())),
        None if is_typed && species_id.is_none() => Ok((None, typed.to_owned())),
        None => Err(Refusal::invalid("not_an_option", "That bird is not one of the choices.")),
    }
}

pub(super) fn ask(step: &mut Step<Quiz>) {
    let Quiz { settings, seed, rounds, .. } = step.game();
    let asked: Vec<_> = rounds.iter().map(|round| round.species.id).collect();
    let draw = match settings.plan() {
        Some(plan) => plan.get(asked.len()).cloned(),
        None => Draw::next(*seed, &settings.setup, &settings.clip_counts(), &asked),
    };
    let Some(draw) = draw else { return finish(step) };
    let page = match &settings.set {
        Some(set) => set.media(&draw),
        None => {
            let clip = &settings.bird(draw.bird).clips[usize::from(draw.clip)];
            Some(Page::Media { file: clip.file.clone(), mime: clip.mime.clone() })
        }
    };
    step.emit(Event::Asked(draw));
    if let Some(page) = page {
        step.archive(step.game().sequence(), page);
    }
}

pub(super) fn reveal(step: &mut Step<Quiz>) {
    step.emit(Event::Revealed);
    let setup = &step.game().settings.setup;
    if step.game().sequence() >= setup.length {
        report(step);
        finish(step);
    } else if !setup.multiplayer {
        ask(step);
    }
}

pub(super) fn finish(step: &mut Step<Quiz>) {
    step.emit(Event::Finished);
    let record = Record::new(step.game(), step.lobby().id);
    if step.game().settings.daily().is_some() {
        step.archive(Page::PRIVATE, Page::Record(Box::new(record.clone())));
    }
    step.archive(0, Page::Record(Box::new(record)));
    step.end();
}
