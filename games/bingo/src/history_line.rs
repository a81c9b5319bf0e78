//! A finished game, as one line of a player's history.

use parlour_rules::bingo::PlayerResult;
use parlour_ui::{locale, text};

/// How the game went for the player, such as "Won 7,000 on ball 17".
pub fn words(result: &PlayerResult) -> String {
    match *result {
        PlayerResult::Won { pot: 0, calls } => text!("bingo.history.won", call = calls),
        PlayerResult::Won { pot, calls } => {
            text!("bingo.history.won_pot", pot = locale::number(pot), call = calls)
        }
        PlayerResult::Lost { calls } => text!("bingo.history.lost", call = calls),
        PlayerResult::NobodyClaimed => text!("bingo.history.nobody_claimed").to_owned(),
        PlayerResult::FalseClaim => text!("bingo.history.false_claim").to_owned(),
        PlayerResult::Left => text!("bingo.history.left").to_owned(),
        // The enum is non-exhaustive, so a result without a text keeps the rules' English.
        _ => result.to_string(),
    }
}
