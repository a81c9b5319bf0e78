//! Handles moves: decides them against the cached state, then commits them in one round trip.

use std::sync::Arc;

use futures_util::future::join_all;
use parlour_rules::{
    Millis, PlayerId, Refusal,
    room::{Input, MAX_LISTED},
};

use super::RoomActor;
use crate::{
    Error, Origin, Result,
    error::Code,
    ledger::DELIVERY_TIMEOUT,
    rooms::{
        Accepted, Snapshot,
        any_room::{AnyInput, Decision},
        commit::{CommitStatus, Proposal},
        origins, queue,
        registry::Responder,
        snapshot::wrong_game,
    },
    store::{Call, keys::Shard},
};

/// How often a move is decided again after losing a race. Each loss means that another node's move
/// was stored, so the room still makes progress.
const MAX_TRIES: usize = 32;
/// Past this length a log takes only what is needed to close its room. The longest quiz of 1,000
/// players needs half of it.
pub(super) const MAX_LOG_ENTRIES: u64 = 200_000;

/// A move that has been decided, and waits for Redis.
struct Staged {
    call: Option<Call>,
    reply: Result<String>,
    /// `None` if the call only checks the head.
    effects: Option<Effects>,
}

/// What follows on this node once a move is stored.
struct Effects {
    next: Arc<Snapshot>,
    at_ms: Millis,
    deliveries: Vec<String>,
    letters: Vec<String>,
    /// Whether a player's move wrote to a child room, which they will want to find as it now is.
    waits_for_letters: bool,
    origin: Option<(PlayerId, Origin)>,
}

impl RoomActor {
    pub(super) async fn propose(&mut self, proposal: &Proposal) -> Result<Accepted> {
        let room = self.current.lobby().id;
        for _ in 0..MAX_TRIES {
            let staged = self.stage(&self.current, proposal)?;
            match self.send(&staged).await? {
                CommitStatus::Done => return self.finish(staged).await,
                CommitStatus::Repeat { seq, reply } => {
                    Box::pin(self.catch_up()).await?;
                    return Ok(Accepted { room, seq, reply });
                }
                CommitStatus::Withdrawn => {
                    let message = "The stake took too long, and was returned.";
                    return Err(Refusal::conflict(Code::StakeWithdrawn.as_str(), message).into());
                }
                CommitStatus::Outage => Box::pin(self.restart_clocks()).await?,
                CommitStatus::Compressed => Box::pin(self.context.logs.expand(room)).await?,
                CommitStatus::Stale => {
                    metrics::counter!("parlour_commit_conflicts_total").increment(1);
                    Box::pin(self.catch_up()).await?;
                    // These inputs were worked out from the old state, so drop them and let the
                    // next heartbeat work them out again.
                    if matches!(
                        proposal.input,
                        AnyInput::Input(Input::Presence(_) | Input::RestartClocks)
                    ) {
                        self.heartbeat_soon();
                        return Ok(Accepted {
                            room,
                            seq: self.current.seq(),
                            reply: String::new(),
                        });
                    }
                }
            }
        }
        Err(Error::Unavailable)
    }

    /// Decides each move on top of the one before, and sends them all to Redis at once, so that they
    /// share one round trip and one write to its disk.
    ///
    /// Each call names the head that it follows, so if one is not stored, none after it is. The
    /// first of those is then settled by itself, and the rest go together again.
    pub(super) async fn propose_all(
        &mut self,
        mut moves: Vec<(Box<Proposal>, Responder<Accepted>)>,
    ) {
        while !moves.is_empty() && !self.just_failed {
            let (mut state, mut sent) = (self.current.clone(), Vec::new());
            for (proposal, answer) in moves.drain(..) {
                match self.stage(&state, &proposal) {
                    Ok(staged) => {
                        state = staged.effects.as_ref().map_or(state, |it| it.next.clone());
                        sent.push((staged, proposal, answer));
                    }
                    Err(error) => self.reply(answer, Err(error)),
                }
            }
            let statuses = join_all(sent.iter().map(|(staged, ..)| self.send(staged))).await;
            for ((staged, proposal, answer), status) in sent.into_iter().zip(statuses) {
                match status {
                    Ok(CommitStatus::Done) => {
                        let result = self.finish(staged).await;
                        self.answer_move(&proposal, answer, result);
                    }
                    Ok(_) => moves.push((proposal, answer)),
                    Err(error) => self.reply(answer, Err(error)),
                }
            }
            if !moves.is_empty() && !self.just_failed {
                let (proposal, answer) = moves.remove(0);
                let result = self.propose(&proposal).await;
                self.answer_move(&proposal, answer, result);
            }
        }
        for (_, answer) in moves {
            self.reply(answer, Err(Error::Unavailable));
        }
    }

    pub(super) fn answer_move(
        &mut self,
        proposal: &Proposal,
        answer: Responder<Accepted>,
        result: Result<Accepted>,
    ) {
        self.note_request(proposal.author.as_ref().map(|author| &author.player));
        self.reply(answer, result);
    }

    pub(super) async fn restart_clocks(&mut self) -> Result<()> {
        Box::pin(self.propose(&Proposal::of(Input::RestartClocks))).await.map(drop)
    }

    fn decide(&self, before: &Snapshot, proposal: &Proposal) -> Result<Decision> {
        if let Some(game) = proposal.game.filter(|game| *game != before.kind()) {
            return Err(wrong_game(game));
        }
        if before.seq() >= MAX_LOG_ENTRIES && proposal.author.is_some() {
            return Err(Refusal::conflict("game_over", "This room has reached its limit.").into());
        }
        match before.room.decide(&proposal.input, self.now_ms()) {
            Err(Error::Refused(_)) if proposal.is_matched && before.vacancies() == 0 => {
                Err(Refusal::conflict(Code::NoVacancy.as_str(), "This room is full.").into())
            }
            decided => decided,
        }
    }

    fn stage(&self, before: &Snapshot, proposal: &Proposal) -> Result<Staged> {
        let logs = &self.context.logs;
        let decision = match self.decide(before, proposal) {
            Ok(decision) if is_worth_storing(proposal, &decision) => decision,
            // A dry run that passes needs no check against Redis, because the real move that follows
            // it gets one.
            Ok(decision) if proposal.dry_run => {
                return Ok(Staged { call: None, reply: Ok(decision.reply), effects: None });
            }
            // There is nothing to store, but check the head all the same: a stale cache could refuse
            // a valid move, or the retry of one that was made.
            outcome => {
                let call = Some(logs.check_call(before, proposal));
                return Ok(Staged { call, reply: outcome.map(|it| it.reply), effects: None });
            }
        };
        let mut commit = logs.commit_call(before, proposal, &decision)?;
        let origin = (proposal.author.as_ref().filter(|_| decision.room.tracks_origin()))
            .and_then(|author| Some((author.player.clone(), author.origin.clone()?)))
            .filter(|origin| {
                !self.recorded_origins.contains(origin)
                    && self.recorded_origins.len() < origins::MAX_ORIGINS
            });
        if let Some((player, origin)) = &origin {
            origins::write(&mut commit.call, before.lobby().id, player, origin, decision.at_ms)?;
        }
        // A child never waits for its parent, so two actors cannot wait for each other.
        let is_move = matches!(proposal.input, AnyInput::Input(_));
        let waits_for_letters =
            decision.letters.iter().any(|it| it.is_awaited || (is_move && it.child.is_some()));
        let next = Snapshot::new(decision.room, commit.head, decision.can_wait);
        let (at_ms, deliveries, letters) = (decision.at_ms, commit.deliveries, commit.letters);
        let effects = Effects { next, at_ms, deliveries, letters, waits_for_letters, origin };
        Ok(Staged { call: Some(commit.call), reply: Ok(decision.reply), effects: Some(effects) })
    }

    async fn send(&self, staged: &Staged) -> Result<CommitStatus> {
        match &staged.call {
            Some(call) => self.context.logs.send_commit(call).await,
            None => Ok(CommitStatus::Done),
        }
    }

    async fn finish(&mut self, staged: Staged) -> Result<Accepted> {
        let (context, room) = (self.context.clone(), self.current.lobby().id);
        if let Some(Effects { next, at_ms, deliveries, letters, waits_for_letters, origin }) =
            staged.effects
        {
            metrics::counter!("parlour_moves_total", "game" => next.kind()).increment(1);
            self.recorded_origins.extend(origin);
            if next.room.vacancies() > 0 && self.current.room.vacancies() == 0 {
                queue::relist(&context.store, next.kind(), next.lobby());
            }
            if !deliveries.is_empty() {
                // A crowd's results take long enough to be seen as a delay, so it does not wait.
                let is_worth_waiting = deliveries.len() <= MAX_LISTED;
                // A delivery that fails stays in the outbox, and the sweep retries it.
                let delivery = tokio::spawn(async move {
                    context.ledger.deliver(Shard::of_room(room), &deliveries, at_ms).await.ok();
                });
                if is_worth_waiting {
                    tokio::time::timeout(DELIVERY_TIMEOUT, delivery).await.ok();
                }
            }
            if !letters.is_empty() {
                let delivery = self.registry.post_letters(Shard::of_room(room), letters);
                if waits_for_letters {
                    tokio::time::timeout(DELIVERY_TIMEOUT, delivery).await.ok();
                }
            }
            self.advance(next);
        }
        staged.reply.map(|reply| Accepted { room, seq: self.current.seq(), reply })
    }
}

fn is_worth_storing(proposal: &Proposal, decision: &Decision) -> bool {
    !proposal.dry_run && (decision.events.is_some() || proposal.author.is_some())
}
