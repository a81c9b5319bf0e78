//! The table in sentences, for the status line, the replayer and screen readers.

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
    let winners = view.players.iter().filter(|player| player.won > 0);
    let sentences = winners.map(|player| {
        let hand = player.shown.map(|hole| format!(": {}", hand_name(&hole, view).to_lowercase()));
        format!("{} wins {}{}.", name(player), format_coins(player.won), hand.unwrap_or_default())
    });
    sentences.collect::<Vec<_>>().join(" ")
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
