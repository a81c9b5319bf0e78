//! A finished quiz as a line of a player's history.

use parlour_rules::quiz::PlayerResult;
use parlour_ui::plural;

/// How the quiz went for the player, such as "2nd of 5, with 7 of 10 birds".
pub fn words(result: &PlayerResult) -> String {
    match *result {
        PlayerResult::Placed { place, players, right, asked } => plural!(
            "quiz.history.placed",
            count = asked,
            place = parlour_ui::locale::ordinal(place),
            players = players,
            right = right
        ),
        PlayerResult::Named { right, asked } => {
            plural!("quiz.history.named", count = asked, right = right)
        }
        // The enum is non-exhaustive. A new kind of result shows in English until it has a text.
        _ => result.to_string(),
    }
}
