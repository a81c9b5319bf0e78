//! A player's commands.

use super::{
    Poker, dealer,
    event::{Event, Wish},
};
use crate::{
    Game, PlayerId, Refusal,
    poker::{Action, Command, CommandKind},
    room::Step,
};

pub fn decide(step: &mut Step<Poker>, player: &PlayerId, command: &Command) -> Result<(), Refusal> {
    if command.table_id.as_ref().is_some_and(|id| id.parse() != Ok(step.lobby().id)) {
        return Err(Refusal::invalid("wrong_table", "The tableId is not this table's."));
    }
    if step.lobby().has_ended() {
        return Err(
            Refusal::conflict("game_over", "This table has closed.").with("game", Poker::KIND)
        );
    }
    let table = step.game();
    let event = match command.kind {
        CommandKind::SitOut => table.wish(player, Wish::SitOut)?,
        CommandKind::SitIn => table.wish(player, Wish::SitIn)?,
        CommandKind::Next => table.wish(player, Wish::Ready)?,
        CommandKind::PostBlind => command.required_amount().and(table.wish(player, Wish::Post))?,
        CommandKind::Entropy => table.add_entropy(player, command)?,
        _ => Event::Acted(table.action_for(player, command)?),
    };
    step.emit(event);
    dealer::advance(step);
    Ok(())
}

pub(super) fn no_hand() -> Refusal {
    Refusal::conflict("no_hand", "No hand is being played.")
}

impl Poker {
    fn wish(&self, player: &PlayerId, wish: Wish) -> Result<Event, Refusal> {
        let is_broke =
            self.seat(player).is_none_or(|seat| seat.chips == 0 && seat.ticket.is_none());
        if wish != Wish::SitOut && is_broke && self.live_position(player).is_none() {
            return Err(Refusal::conflict("no_chips", "Buy more chips to be dealt in."));
        }
        Ok(Event::Wished { player: player.clone(), wish })
    }

    fn add_entropy(&self, player: &PlayerId, command: &Command) -> Result<Event, Refusal> {
        let Some((commitment, entropy)) = command.commitment.zip(command.entropy) else {
            let message = "Send entropy together with the commitment that it answers.";
            return Err(Refusal::invalid("missing_entropy", message));
        };
        if commitment != self.next_commitment {
            return Err(Refusal::conflict("stale_commitment", "That hand has been shuffled."));
        }
        // Twice the seats leaves room for the parts of players who have since left.
        let is_full = self.next_entropy.len() >= 2 * self.settings.stakes.seats();
        if is_full || self.next_entropy.iter().any(|(other, _)| other == player) {
            let message = "The next shuffle takes no more entropy from you.";
            return Err(Refusal::conflict("entropy_given", message));
        }
        Ok(Event::AddedEntropy { player: player.clone(), entropy })
    }

    /// The action that a betting command stands for, if it is legal now.
    pub(super) fn action_for(
        &self,
        player: &PlayerId,
        command: &Command,
    ) -> Result<Action, Refusal> {
        let is_wager = matches!(command.kind, CommandKind::Bet | CommandKind::Raise);
        let to = if is_wager { command.required_amount()? } else { 0 };
        let turn = self.live().and_then(|round| Some((round, round.hand.to_act()?)));
        let (round, position) = turn.ok_or_else(no_hand)?;
        let actor = &round.record.deal.players[position];
        if actor.id != *player {
            let message = format!("It is {}'s turn.", actor.name);
            return Err(Refusal::conflict("out_of_turn", message).with("toAct", &actor.id));
        }
        if command.turn.is_some_and(|turn| turn != self.turn) {
            return Err(Refusal::conflict("stale_turn", "The table has moved on since that move."));
        }
        let action = match (command.kind, command.amount) {
            (CommandKind::Fold, _) => Action::Fold { position },
            (CommandKind::Call, None) => round.hand.check_or_call(position),
            (CommandKind::Call, Some(amount @ 1..)) => Action::Call { position, amount },
            _ if is_wager => round.hand.bet_or_raise(position, to),
            _ => Action::Check { position },
        };
        round.hand.clone().apply(&action)?;
        Ok(action)
    }
}
