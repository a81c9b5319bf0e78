//! Hand histories in the PHH format (<https://phh.readthedocs.io>), variants `NT` and `FT`.

#[cfg(any(feature = "phh", test))]
mod read;
#[cfg(any(feature = "phh", test))]
mod replay;
#[cfg(test)]
mod tests;

#[cfg(any(feature = "phh", test))]
pub use {
    read::{Entry, History, read},
    replay::Replayed,
};

use super::{Action, Card, HandLog};

/// PHH has no fold out of turn, so this comment marks one.
const FORFEIT: &str = "forfeit";

/// The text of a `.phh` file. Cards that the log's reader never saw are `??`.
pub fn write(log: &HandLog) -> String {
    let setup = &log.setup;
    let mut antes = setup.antes.clone();
    // A negative blind is one posted out of position.
    let forced = setup.blinds.iter().zip(&setup.posts);
    let mut blinds: Vec<i64> = forced.map(|(blind, post)| *blind as i64 - *post as i64).collect();
    if antes.len() == 2 {
        antes.reverse();
        blinds.reverse();
    }
    let actions: String =
        log.actions.iter().map(|action| format!("  '{}',\n", line(action))).collect();
    // A name has no control characters, so its JSON form is also a TOML string.
    let names: Vec<_> = log.players.iter().map(|player| player.name.as_str()).collect();
    let mut text = format!(
        "variant = 'NT'\nante_trimming_status = {}\nantes = {antes:?}\n\
         blinds_or_straddles = {blinds:?}\nmin_bet = {}\nstarting_stacks = {:?}\n\
         actions = [\n{actions}]\nplayers = {}\nhand = {}\n_hand_id = '{}'\n",
        !setup.dead_antes,
        setup.min_bet,
        setup.stacks,
        serde_json::Value::from(names),
        log.number(),
        log.hand_id,
    );
    if let Some(stacks) = &log.finishing_stacks {
        text += &format!("finishing_stacks = {stacks:?}\n");
    }
    text
}

/// The text of a `.phhs` file, whose hands are numbered from 1.
pub fn write_all(logs: impl IntoIterator<Item = HandLog>) -> String {
    (1..).zip(logs).map(|(number, log)| format!("[{number}]\n{}\n", write(&log))).collect()
}

fn line(action: &Action) -> String {
    let codes = |cards: &[Option<Card>]| -> String {
        cards.iter().map(|card| card.map_or("??", Card::code)).collect()
    };
    let player = action.position().map_or(0, |position| position + 1);
    match action {
        Action::Deal { cards, .. } => format!("d dh p{player} {}", codes(cards)),
        Action::Board { cards } => format!("d db {}", codes(cards)),
        Action::Fold { .. } => format!("p{player} f"),
        Action::Forfeit { .. } => format!("p{player} f # {FORFEIT}"),
        Action::Check { .. } | Action::Call { .. } => format!("p{player} cc"),
        Action::Bet { to, .. } | Action::Raise { to, .. } => format!("p{player} cbr {to}"),
        Action::Show { cards, .. } => format!("p{player} sm {}", codes(&cards.map(Some))),
        Action::Muck { .. } => format!("p{player} sm"),
    }
}
