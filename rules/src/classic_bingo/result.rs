//! What a finished game adds to a player's history.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::{Deserialize, Serialize};

use super::{ClassicBingo, Ending, deck};
use crate::{
    Coins, ReportsResults, format_coins,
    room::{Contestant, Outcome, Scores},
};

/// More than the numbers of all prizes together, so that a later prize only breaks a tie.
const PRIZE_SCORE: i64 = 100;

/// A stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerResult {
    /// How many prizes the player won or shared.
    pub prizes: usize,
    pub coins: Coins,
}

impl ReportsResults for ClassicBingo {
    type PlayerResult = PlayerResult;
}

impl fmt::Display for PlayerResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.prizes {
            0 => f.write_str("No prize")?,
            1 => f.write_str("Won a prize")?,
            prizes => write!(f, "Won {prizes} prizes")?,
        }
        if self.coins > 0 { write!(f, ", worth {}", format_coins(self.coins)) } else { Ok(()) }
    }
}

/// Whoever won most prizes comes first, and of those, whoever won the later ones.
pub(super) fn placings(game: &ClassicBingo, outcomes: &[Outcome]) -> Scores {
    if game.claims.is_empty() || game.ending == Some(Ending::Voided) {
        return Scores::new();
    }
    let players = outcomes.iter().map(|outcome| Contestant::Player(outcome.player.clone()));
    let paper = (game.settings.paper.count() > 0).then_some(Contestant::Paper);
    let mut scores = BTreeMap::from_iter(players.chain(paper).map(|contestant| (contestant, 0)));
    let wins = game.claims.iter().map(|claim| match deck::seat_of_card(claim.card.serial) {
        Some(seat) => (Contestant::Player(game.seats[seat].player.clone()), claim.prize),
        None => (Contestant::Card(claim.card.serial.to_string()), claim.prize),
    });
    for (contestant, prize) in BTreeSet::from_iter(wins) {
        *scores.entry(contestant).or_default() += PRIZE_SCORE + prize as i64;
    }
    scores.into_iter().collect()
}
