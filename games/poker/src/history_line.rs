//! Poker's line in a player's history.

use parlour_rules::poker::PlayerResult;
use parlour_ui::plural;

/// How a stay at a table went, such as "Played 12 hands".
pub fn words(result: &PlayerResult) -> String {
    match *result {
        PlayerResult::Played { hands } => plural!("poker.history_line.played", count = hands),
        _ => result.to_string(),
    }
}
