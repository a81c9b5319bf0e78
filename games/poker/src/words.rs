//! The table in sentences, for the status line, the replayer and screen readers.

use std::cmp::Reverse;

use parlour_rules::{
    format_coins,
    poker::{Action, Card, PlayerView, Rank, Stakes, Verb, View},
};

pub(super) fn blinds(stakes: Stakes) -> String {
    let ante = match stakes.ante() {
        0 => String::new(),
        ante => format!(", ante {}", format_coins(ante)),
    };
    format!("{}/{}{ante}", format_coins(stakes.small_blind()), format_coins(stakes.big_blind()))
}

pub(super) fn cards(cards: &[Card]) -> String {
    cards.iter().map(|card| card.name()).collect::<Vec<_>>().join(", ")
}

pub(super) fn name(player: &PlayerView) -> &str {
    player.name.as_ref().map_or("", |name| name.as_str())
}

pub(super) fn hand_name(hole: &[Card], view: &View) -> String {
    Rank::of(&[hole, &view.board].concat()).name()
}

/// Who won what. It is empty until the hand is over.
pub(super) fn result(view: &View) -> String {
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
        let (name, won, rank) = (name(player), format_coins(player.won), shown_rank(player));
        let is_shared = winners.iter().filter(|other| shown_rank(other) == rank).count() > 1;
        let pot = match (has_side_pots, rank == best) {
            (true, true) => " with the main pot",
            (true, false) => " from a side pot",
            (false, _) if is_shared => " in a split pot",
            (false, _) => "",
        };
        let Some(rank) = rank else { return format!("{name} wins {won}{pot}.") };
        let kicker = seen.iter().filter(|other| **other < rank).max();
        let kicker = kicker.and_then(|beaten| rank.kicker_over(*beaten));
        let kicker = kicker.map(|face| format!(", {face} kicker")).unwrap_or_default();
        format!("{name} wins {won}{pot}: {}{kicker}.", rank.name().to_lowercase())
    };
    winners.iter().map(sentence).collect::<Vec<_>>().join(" ")
}

/// A player's latest move. It is empty if a new street has begun since.
pub(super) fn last_move(player: &PlayerView) -> String {
    let (name, bet) = (name(player), format_coins(player.bet));
    let all_in = if player.all_in { ", all in" } else { "" };
    match player.last {
        None => String::new(),
        Some(Verb::Fold) => format!("{name} folds."),
        Some(Verb::Muck) => format!("{name} mucks."),
        Some(Verb::Check) => format!("{name} checks."),
        Some(Verb::Call) => format!("{name} calls{all_in}."),
        Some(Verb::Bet) => format!("{name} bets {bet}{all_in}."),
        Some(Verb::Raise) => format!("{name} raises to {bet}{all_in}."),
    }
}

pub(super) fn street(board: &[Card]) -> String {
    match board.len() {
        0..=3 => format!("The flop: {}.", cards(board)),
        4 => format!("The turn: {}.", cards(&board[3..])),
        _ => format!("The river: {}.", cards(&board[4..])),
    }
}

/// One action of a log, given the table just after it.
pub(super) fn action(action: &Action, actor: Option<&PlayerView>, view: &View) -> String {
    match (action, actor) {
        (Action::Deal { .. }, _) => "The cards are dealt.".to_owned(),
        (Action::Forfeit { .. }, Some(actor)) => format!("{} leaves the table.", name(actor)),
        (Action::Show { cards: hole, .. }, Some(actor)) => {
            format!("{} shows {}.", name(actor), cards(hole))
        }
        (_, Some(actor)) => last_move(actor),
        (_, None) => street(&view.board),
    }
}
