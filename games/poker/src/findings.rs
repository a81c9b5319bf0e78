//! What the check of a hand's proof found, in sentences.
//!
//! The rules may add variants to both types. One that has no text here keeps the rules' English.

use parlour_rules::poker::{Finding, Flaw};
use parlour_ui::{plural, text};

use crate::names;

pub(crate) fn finding(finding: Finding) -> String {
    match finding {
        Finding::MovesLegal { finished: true } => text!("poker.finding.moves_and_payout").into(),
        Finding::MovesLegal { finished: false } => text!("poker.finding.moves_so_far").into(),
        Finding::CardsSealed { count } => plural!("poker.finding.cards_sealed", count = count),
        Finding::DeckFollowsSeed => text!("poker.finding.deck_follows_seed").into(),
        other => other.to_string(),
    }
}

pub(crate) fn flaw(flaw: Flaw) -> String {
    match flaw {
        Flaw::UnknownVersion => text!("poker.flaw.unknown_version").into(),
        Flaw::WrongPayout => text!("poker.flaw.wrong_payout").into(),
        Flaw::WrongSeals => text!("poker.flaw.wrong_seals").into(),
        Flaw::MissingBoardCard => text!("poker.flaw.missing_board_card").into(),
        Flaw::WrongCardsOpened => text!("poker.flaw.wrong_cards_opened").into(),
        Flaw::WrongSeed => text!("poker.flaw.wrong_seed").into(),
        Flaw::WrongDeck => text!("poker.flaw.wrong_deck").into(),
        Flaw::IllegalMove(refusal) => {
            text!("poker.flaw.illegal_move", reason = text::problem(&refusal.into()))
        }
        Flaw::CardNotSealed(card) => text!("poker.flaw.card_not_sealed", card = names::card(card)),
        other => other.to_string(),
    }
}
