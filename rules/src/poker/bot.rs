//! The house's players. They decide from a [`View`], so they know only what a person would.

use super::{Card, Command, CommandKind, Options, Rank, Street, View};
use crate::{Coins, fair::Dice};

const ROLLOUTS: u32 = 48;

/// The move of the player whose view this is.
pub fn choose(view: &View, dice: &mut Dice) -> Command {
    let Some(options) = view.options else { return CommandKind::Fold.into() };
    let plan = match (view.street, &view.hole_cards[..]) {
        (Street::Preflop, &[first, second]) => before_flop(view, options, [first, second], dice),
        _ => after_flop(view, options, dice),
    };
    let raise_to = match plan {
        Plan::Raise { pot_percent } => view.pot_raise(pot_percent).zip(options.raise),
        Plan::Fold if options.call > 0 => return CommandKind::Fold.into(),
        Plan::Fold | Plan::Call => None,
    };
    match raise_to {
        // A raise of over two thirds of the stack leaves too little to fold later, so it goes all-in.
        Some((to, (_, most))) if to * 3 > most * 2 => CommandKind::Raise.with_amount(most),
        Some((to, (least, _))) => {
            CommandKind::Raise.with_amount((to - to % view.stakes.small_blind()).max(least))
        }
        None => CommandKind::Call.into(),
    }
}

/// The move of an easy bot. It plays too many hands, never bluffs or raises a bet, bets small and
/// gives up against a big one, so that a beginner lasts and can win.
pub fn choose_easy(view: &View, dice: &mut Dice) -> Command {
    let Some(Options { call, raise }) = view.options else { return CommandKind::Fold.into() };
    let big_blind = view.stakes.big_blind();
    let strength = match (view.street, &view.hole_cards[..]) {
        (Street::Preflop, &[first, second]) => 2 * starting_score([first, second]),
        _ => equity_percent(view, dice),
    };
    let needed = match call {
        _ if call <= big_blind => 0,
        _ if call * 3 <= view.pot => 45,
        _ => 70,
    };
    match raise {
        Some((least, _)) if call == 0 && strength >= 70 && dice.below(2) == 0 => {
            CommandKind::Raise.with_amount(least)
        }
        _ if strength + dice.below(20) >= needed => CommandKind::Call.into(),
        _ => CommandKind::Fold.into(),
    }
}

enum Plan {
    /// Or check, if that is free.
    Fold,
    Call,
    Raise {
        pot_percent: Coins,
    },
}

fn rivals(view: &View) -> u32 {
    (view.players.iter().filter(|player| !player.folded).count() as u32).saturating_sub(1)
}

fn before_flop(view: &View, options: Options, cards: [Card; 2], dice: &mut Dice) -> Plan {
    let score = starting_score(cards) + dice.below(5);
    let big_blind = view.stakes.big_blind();
    // Each doubling of the price asks for a better hand, and so does each rival.
    let doublings = (view.current_bet / big_blind).max(1).ilog2().min(5);
    let needed = 21 + 3 * doublings + rivals(view).min(5);
    let cheap = options.call * 4 <= view.pot;
    if score >= (needed + 5 + 2 * doublings).min(48) {
        Plan::Raise { pot_percent: 80 }
    } else if score + if cheap { 6 } else { 0 } >= needed.min(40) {
        Plan::Call
    } else {
        Plan::Fold
    }
}

/// From 2 for the worst starting hands to 52 for aces. Ace-king suited is 42.
fn starting_score([first, second]: [Card; 2]) -> u32 {
    let high = u32::from(first.face().max(second.face()));
    let low = u32::from(first.face().min(second.face()));
    let suited = if first.suit() == second.suit() { 4 } else { 0 };
    match high - low {
        0 => 28 + 2 * high,
        gap => 2 * high + low + suited + 4u32.saturating_sub(gap),
    }
}

fn after_flop(view: &View, options: Options, dice: &mut Dice) -> Plan {
    let heads_up = equity_percent(view, dice);
    let against = |hands: u32| (0..hands).fold(100, |share, _| share * heads_up / 100);
    let (rivals, luck) = (rivals(view).min(3), dice.below(100));
    if options.call == 0 {
        let bluff = luck < 24 / rivals.max(1);
        let value = against(rivals) >= 55 && luck < 85;
        let pot_percent = 50 + Coins::from(dice.below(30));
        return if bluff || value { Plan::Raise { pot_percent } } else { Plan::Call };
    }
    // Someone who bets holds better than a random hand, so they count as two.
    let equity = against(rivals + 1);
    let price_percent = options.call * 100 / (view.pot + options.call);
    if equity >= 78 && luck < 70 || rivals == 1 && price_percent < 30 && luck < 5 {
        Plan::Raise { pot_percent: 75 }
    } else if Coins::from(equity) >= price_percent {
        Plan::Call
    } else {
        Plan::Fold
    }
}

/// How often the viewer's cards beat one random hand by the river.
fn equity_percent(view: &View, dice: &mut Dice) -> u32 {
    let known = [&view.hole_cards[..], &view.board].concat();
    let mut unseen: Vec<Card> = Card::deck().into_iter().filter(|c| !known.contains(c)).collect();
    let to_come = 5 - view.board.len();
    let mut half_wins = 0;
    for _ in 0..ROLLOUTS {
        for place in 0..to_come + 2 {
            let pick = place + dice.below((unseen.len() - place) as u32) as usize;
            unseen.swap(place, pick);
        }
        let ours = Rank::of(&[&known, &unseen[..to_come]].concat());
        let theirs = Rank::of(&[&view.board, &unseen[..to_come + 2]].concat());
        half_wins += u32::from(ours > theirs) + u32::from(ours >= theirs);
    }
    half_wins * 50 / ROLLOUTS
}
