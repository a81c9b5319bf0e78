//! Entering, entering again and withdrawing.

use super::{MAX_PLAYERS, Tournament, director, state::Event};
use crate::{
    Coins, PlayerId, Refusal, format_coins,
    room::{Member, Step},
};

pub fn admit(step: &mut Step<Tournament>, member: &Member, stake: Coins) -> Result<(), Refusal> {
    let game = step.game();
    // Neither a host who only runs the night, nor a player who left and is back, buys an entry.
    if game.awaits_host || game.index_of(&member.id).is_some() {
        if game.awaits_host {
            step.emit(Event::HostArrived);
        }
        step.pay(&member.id, stake, "refund");
        return Ok(());
    }
    check_entry(game, stake)?;
    if game.field.len() >= MAX_PLAYERS {
        return Err(Refusal::conflict("tournament_full", "This tournament has its 200 players."));
    }
    let Member { id: player, name, bot, .. } = member.clone();
    step.emit(Event::Entered { player, name, bot });
    director::direct(step, [].into());
    Ok(())
}

pub fn reenter(
    step: &mut Step<Tournament>,
    player: &PlayerId,
    stake: Coins,
) -> Result<(), Refusal> {
    let game = step.game();
    check_entry(game, stake)?;
    let Some(who) = game.index_of(player).filter(|who| game.may_reenter(*who)) else {
        let message = "A re-entry is for a player who is out of chips, and has one left.";
        return Err(Refusal::conflict("no_reentry", message));
    };
    step.emit(Event::Reentered { who });
    director::direct(step, [].into());
    Ok(())
}

fn check_entry(game: &Tournament, stake: Coins) -> Result<(), Refusal> {
    let buy_in = game.options().buy_in;
    if !game.takes_entries() {
        return Err(Refusal::conflict("entries_closed", "This tournament takes no more entries."));
    }
    if stake != buy_in {
        let message = format!("The buy-in is {} coins.", format_coins(buy_in));
        return Err(Refusal::invalid("wrong_buy_in", message).with("buy_in", buy_in));
    }
    Ok(())
}

/// Before the start the buy-in goes back. After it the chips stay in play, and keep their place.
pub fn dismiss(
    step: &mut Step<Tournament>,
    player: &PlayerId,
    by_host: bool,
) -> Result<(), Refusal> {
    let game = step.game();
    let Some(who) = game.index_of(player) else { return Ok(()) };
    if !game.has_started() {
        step.pay(player, game.options().buy_in, "refund");
        step.emit(Event::Withdrew { player: player.clone() });
    } else if by_host && game.field[who].chips > 0 {
        // Otherwise a host could win by removing everyone else.
        let message = "A player cannot be removed while they have chips.";
        return Err(Refusal::conflict("still_has_chips", message));
    }
    Ok(())
}

impl Tournament {
    pub(super) fn may_reenter(&self, who: usize) -> bool {
        let it = &self.field[who];
        self.takes_entries() && it.chips == 0 && it.entries <= self.options().reentries
    }
}
