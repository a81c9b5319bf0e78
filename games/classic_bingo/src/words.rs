//! Puts the rules' values into the catalogue's words.

use parlour_rules::classic_bingo::{Balls, Finding, Flaw, Pattern, Win, Winner};
use parlour_ui::{locale, plural, text};

/// The letters above a 75-ball card's columns.
pub(crate) fn letters() -> impl Iterator<Item = char> {
    text!("classic_bingo.letters").chars()
}

pub(crate) fn letter(number: u8, balls: Balls) -> Option<char> {
    letters()
        .nth(usize::from(number.saturating_sub(1) / 15))
        .filter(|_| balls == Balls::SEVENTY_FIVE)
}

pub(crate) fn traditional_call(number: u8) -> &'static str {
    let mut calls = text!("classic_bingo.voice.calls").split(';');
    calls.nth(usize::from(number.saturating_sub(1))).unwrap_or_default().trim()
}

pub(crate) fn pattern(pattern: Pattern) -> &'static str {
    match pattern {
        Pattern::Line => text!("classic_bingo.pattern.line"),
        Pattern::TwoLines => text!("classic_bingo.pattern.two_lines"),
        Pattern::FourCorners => text!("classic_bingo.pattern.four_corners"),
        Pattern::X => text!("classic_bingo.pattern.x"),
        Pattern::Frame => text!("classic_bingo.pattern.frame"),
        Pattern::FullHouse => text!("classic_bingo.pattern.full_house"),
        _ => text!("classic_bingo.pattern.drawn"),
    }
}

/// Who won a prize, in a few words however many they are.
pub(crate) fn winners(win: &Win) -> String {
    let name = |Winner { name, card, .. }: &Winner| match name {
        Some(name) => name.to_string(),
        None => text!("classic_bingo.winners.paper", serial = card.serial),
    };
    let mut names: Vec<_> = win.winners.iter().map(name).collect();
    names.dedup();
    match &names[..] {
        _ if win.count > win.winners.len() => {
            plural!("classic_bingo.winners.many", count = win.count)
        }
        [name] => text!("classic_bingo.winners.single", name = name),
        [first, second] => text!("classic_bingo.winners.pair", first = first, second = second),
        _ => plural!("classic_bingo.winners.many", count = win.count),
    }
}

pub(crate) fn finding(finding: Finding) -> String {
    let sentence = match finding {
        Finding::SeedMatchesCommitment => text!("classic_bingo.finding.seed"),
        Finding::CallsFollowSeed { with_entropy: true } => text!("classic_bingo.finding.calls"),
        Finding::CallsFollowSeed { .. } => text!("classic_bingo.finding.calls_from_seed_alone"),
        Finding::DrawnFromCage => text!("classic_bingo.finding.cage"),
        Finding::ClaimsHold { claims: 0, .. } => text!("classic_bingo.finding.no_claims"),
        Finding::ClaimsHold { claims, on_paper } => {
            return text!("classic_bingo.finding.claims", claims = claims, on_paper = on_paper);
        }
        Finding::PotSplit { pot } => {
            return text!("classic_bingo.finding.pot", pot = locale::number(pot));
        }
        other => return other.to_string(),
    };
    sentence.to_owned()
}

pub(crate) fn flaw(flaw: Flaw) -> String {
    match flaw {
        Flaw::WrongSeed | Flaw::WrongCalls => text!("classic_bingo.flaw.draw").to_owned(),
        Flaw::WrongCard(serial) | Flaw::ClaimOutOfTurn(serial) | Flaw::FalseWin(serial) => {
            text!("classic_bingo.flaw.card", serial = serial)
        }
        Flaw::WrongPayout => text!("classic_bingo.flaw.payout").to_owned(),
        _ => text!("classic_bingo.flaw.other").to_owned(),
    }
}
