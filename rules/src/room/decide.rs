//! The part of each decision that all games share: membership, hosting, pausing and deadlines.

use super::{Change, Closing, Input, Report, Room, RoomCommand, RoomEvent, Step, in_party};
use crate::{Coins, Game, Millis, Name, PlayerId, Refusal, RoomId, fair::Seed};

const MAX_BOTS_ADDED: u32 = 200;

impl<G: Game> Room<G> {
    /// Decides an input. `self` stays as it is; an accepted input yields the next room.
    pub fn step(
        &self,
        input: Input<G::Command>,
        now_ms: Millis,
        seeds: &mut dyn FnMut() -> Seed,
    ) -> Result<Change<G>, Refusal> {
        let (step, reply) = self.decide(input, now_ms, seeds)?;
        step.finish(reply)
    }

    pub(super) fn decide<'a>(
        &self,
        input: Input<G::Command>,
        now_ms: Millis,
        seeds: &'a mut dyn FnMut() -> Seed,
    ) -> Result<(Step<'a, G>, G::Reply), Refusal> {
        let mut step = Step::begin(self, now_ms, seeds);
        let mut reply = G::Reply::default();
        match input {
            Input::Join { player, name, stake } => reply = join(&mut step, player, name, stake)?,
            Input::Rebuy { player, stake } => {
                step.member(&player)?;
                still_open(&step)?;
                step.stake(Some(&player), stake);
                let from_house =
                    if step.house_pays() { in_party::top_up(&mut step, &player) } else { 0 };
                let stake = stake + from_house;
                G::rebuy(&mut step, &player, stake)?;
            }
            Input::Room { player, command } => room_command(&mut step, &player, command)?,
            Input::Play { player, command } => {
                step.member(&player)?;
                if !G::is_allowed_while_paused(&command) {
                    not_paused(&step)?;
                }
                reply = G::decide(&mut step, &player, command)?;
            }
            Input::OfferRematch { player, room } => offer_rematch(&mut step, &player, room)?,
            Input::Presence(changes) => presence(&mut step, changes),
            Input::Deadline => deadline(&mut step),
            Input::RestartClocks => {
                step.follow_clock_back(now_ms);
                step.emit_room(RoomEvent::ClocksRestarted);
            }
            Input::Close(why) => {
                still_open(&step)?;
                close(&mut step, why);
            }
        }
        if self.lobby.humans().next().is_some() && step.lobby().humans().next().is_none() {
            close(&mut step, Closing::Abandoned);
        }
        settle(&mut step);
        Ok((step, reply))
    }
}

/// What follows every accepted input.
pub(super) fn settle<G: Game>(step: &mut Step<G>) {
    if step.lobby().is_running() {
        G::settle(step);
    }
    if step.lobby().host.is_none() {
        hand_over(step);
    }
}

fn join<G: Game>(
    step: &mut Step<G>,
    player: PlayerId,
    name: Name,
    stake: Coins,
) -> Result<G::Reply, Refusal> {
    let lobby = step.lobby();
    still_open(step)?;
    if lobby.member(&player).is_some() {
        return Err(Refusal::already_joined(lobby.id));
    }
    if lobby.has_removed(&player) || lobby.is_bot(&player) {
        return Err(Refusal::forbidden("removed", "The host removed you from this room."));
    }
    if stake == 0 && lobby.party().is_some_and(|link| link.is_free_for(&player)) {
        let name = lobby.distinct_name(&player, name);
        return in_party::join_free(step, &player, &name);
    }
    step.stake(Some(&player), stake);
    admit(step, player, name, stake)
}

fn admit<G: Game>(
    step: &mut Step<G>,
    player: PlayerId,
    name: Name,
    stake: Coins,
) -> Result<G::Reply, Refusal> {
    let bot = step.lobby().is_bot(&player);
    let name = step.lobby().distinct_name(&player, name);
    step.emit_room(RoomEvent::Joined { player: player.clone(), name, bot });
    let member = step.member(&player)?.clone();
    G::admit(step, &member, stake)
}

fn room_command<G: Game>(
    step: &mut Step<G>,
    player: &PlayerId,
    command: RoomCommand,
) -> Result<(), Refusal> {
    step.member(player)?;
    if command != RoomCommand::Leave {
        // A matched room has no host, so a player who is alone in one may add bots and start.
        let alone = step.lobby().humans().count() == 1;
        if !(alone && matches!(command, RoomCommand::AddBot | RoomCommand::Start)) {
            step.host_only(player)?;
        }
        still_open(step)?;
    }
    match command {
        RoomCommand::Leave => depart(step, player, false)?,
        RoomCommand::Start => {
            not_paused(step)?;
            G::start(step)?;
        }
        RoomCommand::AddBot => add_bot(step)?,
        RoomCommand::Remove { player: other } => {
            if other == *player || step.lobby().member(&other).is_none() {
                return Err(Refusal::not_found("no_such_player", "No other player has that id."));
            }
            step.remove(&other)?;
            step.tell_party(&Report::Removed(other));
        }
        RoomCommand::Pause => {
            not_paused(step)?;
            step.emit_room(RoomEvent::Paused);
        }
        RoomCommand::Resume if step.lobby().is_running() => {
            return Err(Refusal::conflict("not_paused", "The game is not paused."));
        }
        RoomCommand::Resume => step.emit_room(RoomEvent::Resumed),
    }
    Ok(())
}

impl<G: Game> Step<'_, G> {
    /// Removes a member, as the host can. They cannot join again.
    pub fn remove(&mut self, player: &PlayerId) -> Result<(), Refusal> {
        depart(self, player, true)
    }

    /// Makes a member the host.
    pub fn make_host(&mut self, player: &PlayerId) -> Result<(), Refusal> {
        if self.lobby().member(player).is_none_or(|member| member.bot) {
            return Err(Refusal::not_found("no_such_player", "No other player has that id."));
        }
        self.emit_room(RoomEvent::HostChanged { player: player.clone() });
        Ok(())
    }
}

pub(super) fn depart<G: Game>(
    step: &mut Step<G>,
    player: &PlayerId,
    by_host: bool,
) -> Result<(), Refusal> {
    step.emit_room(RoomEvent::Left { player: player.clone(), by_host });
    if step.lobby().has_ended() { Ok(()) } else { G::dismiss(step, player, by_host) }
}

fn add_bot<G: Game>(step: &mut Step<G>) -> Result<(), Refusal> {
    let lobby = step.lobby();
    if lobby.bots_added >= MAX_BOTS_ADDED {
        return Err(Refusal::conflict("too_many_bots", "This room has had its share of bots."));
    }
    let name = Name::of_bot(u32::from(lobby.id.as_bytes()[0]) + lobby.bots_added);
    let (player, stake) = (lobby.next_bot_id(), step.game().usual_stake());
    step.stake_from_house(stake);
    admit(step, player, name, stake).map(drop)
}

fn offer_rematch<G: Game>(
    step: &mut Step<G>,
    player: &PlayerId,
    room: RoomId,
) -> Result<(), Refusal> {
    step.member(player)?;
    step.host_only(player)?;
    if step.lobby().party().is_some() {
        return Err(Refusal::conflict("party_chooses", "The party's host chooses the next game."));
    }
    if !step.lobby().has_ended() {
        return Err(Refusal::conflict("still_playing", "Finish this game before a rematch.")
            .with("reason", "rematch"));
    }
    if step.lobby().rematch.is_none() {
        step.emit_room(RoomEvent::RematchOffered { room });
    }
    Ok(())
}

fn presence<G: Game>(step: &mut Step<G>, changes: Vec<(PlayerId, Option<Millis>)>) {
    for (player, away_since_ms) in changes {
        let Some(member) = step.lobby().member(&player) else { continue };
        let earliest_ms = member.joined_at_ms.max(step.lobby().clocks_restarted_at_ms);
        match (member.is_present(), away_since_ms) {
            (true, Some(since_ms)) => {
                step.emit_room(RoomEvent::Away { player, since_ms: since_ms.max(earliest_ms) });
            }
            (false, None) => step.emit_room(RoomEvent::Back { player }),
            _ => {}
        }
    }
}

fn deadline<G: Game>(step: &mut Step<G>) {
    let now_ms = step.now_ms();
    let due = |at_ms: Option<Millis>| at_ms.is_some_and(|at_ms| at_ms <= now_ms);
    if due(step.room().abandoned_at()) {
        close(step, Closing::Abandoned);
    }
    if due(step.lobby().handover_at(G::HOST_AWAY_MS)) {
        hand_over(step);
    }
    if due(step.lobby().resume_at()) {
        step.emit_room(RoomEvent::Resumed);
    }
    if due(step.room().game_deadline()) {
        G::on_deadline(step);
    }
}

pub(super) fn close<G: Game>(step: &mut Step<G>, why: Closing) {
    if !step.lobby().has_ended() {
        G::close(step, why);
        step.end();
    }
}

fn hand_over<G: Game>(step: &mut Step<G>) {
    if let Some(next_host) = step.lobby().next_host().filter(|_| !step.lobby().is_matched()) {
        step.emit_room(RoomEvent::HostChanged { player: next_host.id.clone() });
    }
}

pub(super) fn still_open<G: Game>(step: &Step<G>) -> Result<(), Refusal> {
    if step.lobby().has_ended() {
        return Err(Refusal::conflict("game_over", "This game is over."));
    }
    Ok(())
}

fn not_paused<G: Game>(step: &Step<G>) -> Result<(), Refusal> {
    if step.lobby().paused_at_ms.is_some() {
        return Err(Refusal::conflict("paused", "The host has paused the game."));
    }
    Ok(())
}
