//! The table in sentences, for the status line, the replayer and screen readers.

use std::cmp::Reverse;

use parlour_rules::{
    Coins,
    poker::{Action, Card, PlayerView, Rank, Stakes, Verb, View},
};
use parlour_ui::{locale, text};

use crate::names;

pub(crate) fn blinds(stakes: Stakes) -> String {
    blinds_and_ante(stakes.small_blind(), stakes.big_blind(), stakes.ante())
}

pub(crate) fn blinds_and_ante(small: Coins, big: Coins, ante: Coins) -> String {
    let [small, big] = [small, big].map(locale::number);
    match ante {
        0 => text!("poker.blinds.plain", small = small, big = big),
        ante => {
            text!("poker.blinds.with_ante", small = small, big = big, ante = locale::number(ante))
        }
    }
}

pub(crate) fn name(player: &PlayerView) -> &str {
    player.name.as_ref().map_or("", |name| name.as_str())
}

pub(crate) fn hand_name(hole: &[Card], view: &View) -> String {
    names::hand(Rank::of(&[hole, &view.board].concat()))
}

/// Who won what. It is empty until the hand is over.
pub(crate) fn result(view: &View) -> String {
    let rank = |hole: &[Card]| Rank::of(&[hole, &view.board].concat());
    let shown_rank = |player: &PlayerView| player.shown.map(|hole| rank(&hole));
    let mut winners: Vec<_> = view.players.iter().filter(|player| player.won > 0).collect();
    winners.sort_by_key(|player| Reverse(shown_rank(player)));
    // Everyone plays for the main pot, so the best hand has it. A lesser winner has a side pot.
    let best = winners.first().and_then(|player| shown_rank(player));
    let has_side_pots = winners.iter().any(|player| shown_rank(player) != best);
    let own = (!view.hole_cards.is_empty()).then(|| rank(&view.hole_cards));
    let seen: Vec<Rank> = view.players.iter().filter_map(shown_rank).chain(own).collect();
    let sentence = |player: &&PlayerView| {
        let rank = shown_rank(player);
        let is_shared = winners.iter().filter(|other| shown_rank(other) == rank).count() > 1;
        let pot = match (has_side_pots, rank == best) {
            (true, true) => Pot::Main,
            (true, false) => Pot::Side,
            (false, _) if is_shared => Pot::Split,
            (false, _) => Pot::Whole,
        };
        win(player, pot, rank.map(|rank| winning_hand(rank, &seen)))
    };
    winners.iter().map(sentence).collect::<Vec<_>>().join(" ")
}

/// What a winner took.
enum Pot {
    Whole,
    Split,
    Main,
    Side,
}

/// One winner's sentence. `hand` names their cards if they showed them.
fn win(player: &PlayerView, pot: Pot, hand: Option<String>) -> String {
    let (name, amount) = (name(player), locale::number(player.won));
    match (pot, hand) {
        (Pot::Whole, None) => text!("poker.wins.whole_pot", name = name, amount = amount),
        (Pot::Split, None) => text!("poker.wins.split_pot", name = name, amount = amount),
        (Pot::Main, None) => text!("poker.wins.main_pot", name = name, amount = amount),
        (Pot::Side, None) => text!("poker.wins.side_pot", name = name, amount = amount),
        (Pot::Whole, Some(hand)) => {
            text!("poker.wins_showing.whole_pot", name = name, amount = amount, hand = hand)
        }
        (Pot::Split, Some(hand)) => {
            text!("poker.wins_showing.split_pot", name = name, amount = amount, hand = hand)
        }
        (Pot::Main, Some(hand)) => {
            text!("poker.wins_showing.main_pot", name = name, amount = amount, hand = hand)
        }
        (Pot::Side, Some(hand)) => {
            text!("poker.wins_showing.side_pot", name = name, amount = amount, hand = hand)
        }
    }
}

/// The hand's name, with its kicker if only that beats the next best hand that the viewer has seen.
fn winning_hand(rank: Rank, seen: &[Rank]) -> String {
    let hand = names::hand_in_sentence(rank);
    let beaten = seen.iter().filter(|other| **other < rank).max();
    match beaten.and_then(|beaten| rank.kicker_face_over(*beaten)) {
        Some(face) => {
            text!("poker.hand_in_sentence.with_kicker", hand = hand, face = names::face(face))
        }
        None => hand,
    }
}

/// A player's latest move. It is empty if a new street has begun since.
pub(crate) fn last_move(player: &PlayerView) -> String {
    let (name, bet) = (name(player), locale::number(player.bet));
    match (player.last, player.all_in) {
        (None, _) => String::new(),
        (Some(Verb::Fold), _) => text!("poker.action.folds", name = name),
        (Some(Verb::Muck), _) => text!("poker.action.mucks", name = name),
        (Some(Verb::Check), _) => text!("poker.action.checks", name = name),
        (Some(Verb::Call), false) => text!("poker.action.calls", name = name),
        (Some(Verb::Call), true) => text!("poker.action.calls_all_in", name = name),
        (Some(Verb::Bet), false) => text!("poker.action.bets", name = name, amount = bet),
        (Some(Verb::Bet), true) => text!("poker.action.bets_all_in", name = name, amount = bet),
        (Some(Verb::Raise), false) => text!("poker.action.raises", name = name, amount = bet),
        (Some(Verb::Raise), true) => text!("poker.action.raises_all_in", name = name, amount = bet),
    }
}

pub(crate) fn street(board: &[Card]) -> String {
    match board.len() {
        0..=3 => text!("poker.action.flop", cards = names::cards(board)),
        4 => text!("poker.action.turn", cards = names::cards(&board[3..])),
        _ => text!("poker.action.river", cards = names::cards(&board[4..])),
    }
}

/// One action of a log, given the table just after it.
pub(crate) fn action(action: &Action, actor: Option<&PlayerView>, view: &View) -> String {
    match (action, actor) {
        (Action::Deal { .. }, _) => text!("poker.action.dealt").to_owned(),
        (Action::Forfeit { .. }, Some(actor)) => text!("poker.action.leaves", name = name(actor)),
        (Action::Show { cards: hole, .. }, Some(actor)) => {
            text!("poker.action.shows", name = name(actor), cards = names::cards(hole))
        }
        (_, Some(actor)) => last_move(actor),
        (_, None) => street(&view.board),
    }
}
