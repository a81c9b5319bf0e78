//! Handles a move: decides it against the cached state, then commits it in one round trip.

use parlour_rules::{Refusal, room::Input};

use super::RoomActor;
use crate::{
    Error, Result,
    error::Code,
    ledger::DELIVERY_TIMEOUT,
    rooms::{
        Accepted, Snapshot,
        any_room::{AnyInput, Decision},
        commit::{CommitStatus, Proposal},
        matchmaking, origins,
        snapshot::wrong_game,
    },
    store::keys::Shard,
};

/// How often a move is decided again after losing a race. Each loss means that another node's move
/// was stored, so the room still makes progress.
const MAX_TRIES: usize = 32;
/// Past this length a log takes only what is needed to close its room.
pub(super) const MAX_LOG_ENTRIES: u64 = 60_000;

impl RoomActor {
    pub(super) async fn propose(&mut self, proposal: &Proposal) -> Result<Accepted> {
        let room = self.current.lobby().id;
        for _ in 0..MAX_TRIES {
            let (verdict, outcome) = match self.decide(proposal) {
                Ok(decision) if is_worth_storing(proposal, &decision) => {
                    let reply = decision.reply.clone();
                    (self.commit(proposal, decision).await?, Ok(reply))
                }
                // A dry run that passes needs no check against Redis, because the real move that
                // follows it gets one.
                Ok(decision) if proposal.dry_run => (CommitStatus::Done, Ok(decision.reply)),
                // There is nothing to store, but check the head all the same: a stale cache could
                // refuse a valid move, or the retry of one that was made.
                outcome => {
                    let check = self.context.logs.check_call(&self.current, proposal);
                    (
                        self.context.logs.send_commit(&check).await?,
                        outcome.map(|decision| decision.reply),
                    )
                }
            };
            match verdict {
                CommitStatus::Done => {
                    return outcome.map(|reply| Accepted { room, seq: self.current.seq(), reply });
                }
                CommitStatus::Repeat { seq, reply } => {
                    Box::pin(self.catch_up()).await?;
                    return Ok(Accepted { room, seq, reply });
                }
                CommitStatus::Withdrawn => {
                    let message = "The stake took too long, and was returned.";
                    return Err(Refusal::conflict(Code::StakeWithdrawn.as_str(), message).into());
                }
                CommitStatus::Outage => Box::pin(self.restart_clocks()).await?,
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

    pub(super) async fn restart_clocks(&mut self) -> Result<()> {
        Box::pin(self.propose(&Proposal::of(Input::RestartClocks))).await.map(drop)
    }

    fn decide(&self, proposal: &Proposal) -> Result<Decision> {
        if let Some(game) = proposal.game.filter(|game| *game != self.current.kind()) {
            return Err(wrong_game(game));
        }
        if self.current.seq() >= MAX_LOG_ENTRIES && proposal.author.is_some() {
            return Err(Refusal::conflict("game_over", "This room has reached its limit.").into());
        }
        self.current.room.decide(&proposal.input, self.now_ms())
    }

    async fn commit(&mut self, proposal: &Proposal, decision: Decision) -> Result<CommitStatus> {
        let (context, room) = (self.context.clone(), self.current.lobby().id);
        let mut commit = context.logs.commit_call(&self.current, proposal, &decision)?;
        let player_origin = (proposal.author.as_ref().filter(|_| decision.room.tracks_origin()))
            .and_then(|author| Some((author.player.clone(), author.origin.clone()?)))
            .filter(|player_origin| {
                !self.recorded_origins.contains(player_origin)
                    && self.recorded_origins.len() < origins::MAX_ORIGINS
            });
        if let Some((player, origin)) = &player_origin {
            origins::write(&mut commit.call, room, player, origin, decision.at_ms)?;
        }

        let verdict = context.logs.send_commit(&commit.call).await?;
        if !matches!(verdict, CommitStatus::Done) {
            return Ok(verdict);
        }
        metrics::counter!("parlour_moves_total", "game" => decision.room.kind()).increment(1);
        self.recorded_origins.extend(player_origin);
        if decision.room.vacancies() > 0 && self.current.room.vacancies() == 0 {
            matchmaking::relist(&context.store, decision.room.kind(), decision.room.lobby());
        }
        if !commit.deliveries.is_empty() {
            // A delivery that fails stays in the outbox, and the sweep retries it.
            let delivery = tokio::spawn(async move {
                context
                    .ledger
                    .deliver(Shard::of_room(room), &commit.deliveries, decision.at_ms)
                    .await
                    .ok();
            });
            tokio::time::timeout(DELIVERY_TIMEOUT, delivery).await.ok();
        }
        self.advance(Snapshot::new(decision.room, commit.head));
        Ok(CommitStatus::Done)
    }
}

fn is_worth_storing(proposal: &Proposal, decision: &Decision) -> bool {
    !proposal.dry_run && (decision.events.is_some() || proposal.author.is_some())
}
