//! A move: decide against the cache, then commit in one round trip.

use parlour_rules::{Refusal, room::Input};

use super::Holder;
use crate::{
    Error, Result,
    ledger::DELIVERY_PATIENCE,
    rooms::{
        Accepted, Snapshot,
        commit::{Proposal, Verdict},
        games::{AnyInput, Decision},
        snapshot::wrong_game,
        trail,
    },
    store::keys::Shard,
};

/// Each lost race means that another node's move went through, so the room still makes progress.
const MAX_TRIES: usize = 32;
/// Past this length a log takes only what is needed to close its room.
pub(super) const MAX_LOG_ENTRIES: u64 = 60_000;

impl Holder {
    pub(super) async fn propose(&mut self, proposal: &Proposal) -> Result<Accepted> {
        let room = self.current.lobby().id;
        for _ in 0..MAX_TRIES {
            let (verdict, outcome) = match self.decide(proposal) {
                Ok(decision) if is_worth_storing(proposal, &decision) => {
                    let reply = decision.reply.clone();
                    (self.commit(proposal, decision).await?, Ok(reply))
                }
                // What follows a trial is checked when it is stored.
                Ok(decision) if proposal.trial => (Verdict::Done, Ok(decision.reply)),
                // A stale cache would refuse wrongly, or refuse the retry of a move that was made.
                outcome => {
                    let check = self.hall.check_call(&self.current, proposal);
                    (self.hall.send_commit(&check).await?, outcome.map(|decision| decision.reply))
                }
            };
            match verdict {
                Verdict::Done => {
                    return outcome.map(|reply| Accepted { room, seq: self.current.seq(), reply });
                }
                Verdict::Repeat { seq, reply } => {
                    Box::pin(self.catch_up()).await?;
                    return Ok(Accepted { room, seq, reply });
                }
                Verdict::Withdrawn => {
                    let message = "The stake took too long, and was returned.";
                    return Err(Refusal::conflict("stake_withdrawn", message).into());
                }
                Verdict::Outage => Box::pin(self.restart_clocks()).await?,
                Verdict::Stale => {
                    metrics::counter!("parlour_commit_conflicts_total").increment(1);
                    Box::pin(self.catch_up()).await?;
                    // Presence was judged against the old log, so the next beat judges it afresh.
                    if matches!(
                        proposal.input,
                        AnyInput::Input(Input::Presence(_) | Input::RestartClocks)
                    ) {
                        self.beat_soon();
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
        self.current.room.decide(&proposal.input, self.hall.now_ms())
    }

    async fn commit(&mut self, proposal: &Proposal, decision: Decision) -> Result<Verdict> {
        let (hall, room) = (self.hall.clone(), self.current.lobby().id);
        let mut commit = hall.commit_call(&self.current, proposal, &decision)?;
        let trace = (proposal.author.as_ref().filter(|_| decision.room.tracks_origin()))
            .and_then(|author| Some((author.player.clone(), author.origin.clone()?)))
            .filter(|trace| !self.traced.contains(trace) && self.traced.len() < trail::MAX_TRACES);
        if let Some((player, origin)) = &trace {
            trail::write(&mut commit.call, room, player, origin, decision.at_ms)?;
        }

        let verdict = hall.send_commit(&commit.call).await?;
        if !matches!(verdict, Verdict::Done) {
            return Ok(verdict);
        }
        metrics::counter!("parlour_moves_total", "game" => decision.room.kind()).increment(1);
        self.traced.extend(trace);
        if decision.room.vacancies() > 0 && self.current.room.vacancies() == 0 {
            hall.relist(decision.room.kind(), decision.room.lobby());
        }
        if !commit.deliveries.is_empty() {
            // What fails here stays in the outbox, for a sweep.
            let courier = tokio::spawn(async move {
                hall.deliver(Shard::of_room(room), &commit.deliveries, decision.at_ms).await.ok();
            });
            tokio::time::timeout(DELIVERY_PATIENCE, courier).await.ok();
        }
        self.advance(Snapshot::new(decision.room, commit.head));
        Ok(Verdict::Done)
    }
}

fn is_worth_storing(proposal: &Proposal, decision: &Decision) -> bool {
    !proposal.trial && (decision.events.is_some() || proposal.author.is_some())
}
