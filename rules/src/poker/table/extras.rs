//! The time bank, showing cards, and the host's say in a cash night.

use std::ops::RangeInclusive;

use super::{Poker, Round, dealer, directed, event::Event, moves::no_hand};
use crate::{
    Coins, MAX_COINS, Millis, PlayerId, Refusal, format_coins,
    poker::{ExtraCommand, Night, NightChange, Stakes, TIME_BANK_MS, hand::Holding},
    room::{Room, Step},
};

const ACTION_MS: RangeInclusive<Millis> = 5_000..=600_000;
/// Low enough that a whole table's chips can go to one player in one payment.
const MAX_BUY_IN: Coins = MAX_COINS / 1_000;

pub fn decide(
    step: &mut Step<Poker>,
    player: &PlayerId,
    command: ExtraCommand,
) -> Result<(), Refusal> {
    match command {
        ExtraCommand::TimeBank => take_time(step, player),
        ExtraCommand::Show { turn } => show(step, player, turn),
        ExtraCommand::Configure(change) => {
            host_only(step, player)?;
            configure(step, change)
        }
        ExtraCommand::EndNight => {
            host_only(step, player)?;
            set_night(step, Night { ending: true, ..step.game().night });
            if step.game().live().is_none() {
                dealer::end(step);
            }
            Ok(())
        }
    }
}

fn host_only(step: &Step<Poker>, player: &PlayerId) -> Result<(), Refusal> {
    directed::cash_only(step)?;
    step.host_only(player)
}

fn take_time(step: &mut Step<Poker>, player: &PlayerId) -> Result<(), Refusal> {
    let table = step.game();
    let actor = table.live().and_then(Round::to_act).ok_or_else(no_hand)?;
    if actor.id != *player {
        let message = "The time bank is for your own turn.";
        return Err(Refusal::conflict("out_of_turn", message).with("toAct", &actor.id));
    }
    if table.actor_bank_ms() == table.extra_ms {
        return Err(Refusal::conflict("time_bank_empty", "Your time bank is empty."));
    }
    step.emit(Event::TookTime);
    Ok(())
}

fn show(step: &mut Step<Poker>, player: &PlayerId, turn: Option<u32>) -> Result<(), Refusal> {
    let table = step.game();
    let is_over = |round: &&Round| !round.is_live() && turn.is_none_or(|turn| turn == table.turn);
    let hand = table.round.as_ref().filter(is_over);
    let Some((round, position)) = hand.and_then(|round| Some((round, round.position_of(player)?)))
    else {
        let message = "You can show your cards between the end of your hand and the next deal.";
        return Err(Refusal::conflict("nothing_to_show", message));
    };
    if round.hand.players[position].holding != Holding::Shown && !round.showing.contains(&position)
    {
        step.emit(Event::Showed { position });
    }
    Ok(())
}

fn configure(step: &mut Step<Poker>, change: NightChange) -> Result<(), Refusal> {
    let table = step.game();
    let (old, mut night, has_begun) = (table.settings.stakes, table.night, table.turn > 0);
    let small_blind = change.small_blind.or(change.big_blind.map(|big| big.div_ceil(2)));
    let stakes = Stakes::new(
        small_blind.unwrap_or(old.small_blind()),
        change.big_blind.unwrap_or(old.big_blind()),
        change.ante.unwrap_or(old.ante()),
        old.seats(),
    )?;
    if change.min_buy_in.or(change.max_buy_in).is_some() {
        let (least, most) = night.buy_in_range(stakes).into_inner();
        night.buy_in =
            Some((change.min_buy_in.unwrap_or(least), change.max_buy_in.unwrap_or(most)));
    }
    let (least, most) = night.buy_in_range(stakes).into_inner();
    if least < stakes.big_blind() || least > most || most > MAX_BUY_IN {
        let message = "The least buy-in is one big blind or more, and the most is from that to 1,000,000,000.";
        return Err(Refusal::invalid("invalid_buy_in_range", message));
    }
    if change.action_ms.is_some_and(|action_ms| !ACTION_MS.contains(&action_ms)) {
        let message = "A turn takes from 5 seconds to 10 minutes.";
        return Err(Refusal::invalid("invalid_turn_clock", message));
    }
    if change.hold == Some(true) && has_begun {
        let message = "The first hand has been dealt. Pause the table instead.";
        return Err(Refusal::conflict("too_late_to_hold", message));
    }
    night.held = change.hold.unwrap_or(night.held);
    night.easy_bots = change.easy_bots.unwrap_or(night.easy_bots);
    night.action_ms = change.action_ms.or(night.action_ms);
    let action_ms = night.action_ms.unwrap_or(table.settings.clocks.action_ms);
    step.emit(Event::Configured { night, stakes, action_ms });
    // The host sat down before they could set the limit, and must not start above it.
    for seat in step.game().seats.clone().into_iter().filter(|seat| !has_begun && seat.chips > most)
    {
        step.emit(Event::Refunded { player: seat.player.id.clone(), chips: seat.chips - most });
        step.pay(&seat.player.id, seat.chips - most, "refund");
    }
    Ok(())
}

pub fn release_first_deal(step: &mut Step<Poker>) {
    if step.game().night.held {
        set_night(step, Night { held: false, ..step.game().night });
    }
}

/// A party sits down all at once, and its host says when to deal.
pub fn hold_for_party(step: &mut Step<Poker>) {
    let table = step.game();
    if step.lobby().party().is_some() && table.seats.is_empty() && table.hands_finished == 0 {
        set_night(step, Night { held: true, ..table.night });
    }
}

fn set_night(step: &mut Step<Poker>, night: Night) {
    let settings = step.game().settings;
    let (stakes, action_ms) = (settings.stakes, settings.clocks.action_ms);
    step.emit(Event::Configured { night, stakes, action_ms });
}

impl Poker {
    /// What the player to act had in their time bank when their turn began.
    pub(super) fn actor_bank_ms(&self) -> Millis {
        let seat = self.live().and_then(Round::to_act).and_then(|actor| self.seat(&actor.id));
        seat.map_or(0, |seat| TIME_BANK_MS.saturating_sub(seat.bank_used_ms))
    }

    pub(super) fn usual_buy_in(&self) -> Coins {
        self.night.usual_buy_in(self.settings.stakes)
    }

    pub(super) fn check_buy_in(&self, stack: Coins) -> Result<(), Refusal> {
        match self.night.buy_in {
            None => self.settings.stakes.check_buy_in(stack),
            Some((least, most)) if (least..=most).contains(&stack) => Ok(()),
            Some((least, most)) => {
                let range = format!("{least},{most}");
                let [least, most] = [least, most].map(format_coins);
                let message = format!("Buy in for a stack of {least} to {most}.");
                Err(Refusal::invalid("invalid_buy_in", message).with("stack_range", range))
            }
        }
    }
}

impl Room<Poker> {
    /// Checks a stack against the table's limits, which its host may have set.
    pub fn check_buy_in(&self, stack: Coins) -> Result<(), Refusal> {
        self.game().check_buy_in(stack)
    }
}
