//! The catalogue's words for the values that the rules give.
//!
//! Some of the rules' enums are non-exhaustive. A variant without a text keeps the rules' English.

use parlour_rules::{
    Name,
    bingo::{Ball, Finding, Flaw, Pattern, SeatFlaw, Standing},
};
use parlour_service::Problem;
use parlour_ui::{locale, text};

/// "4", or "4, 8 and 15".
pub(crate) fn numbers(balls: &[Ball]) -> String {
    let mut numbers: Vec<String> = balls.iter().map(Ball::to_string).collect();
    let last = numbers.pop().unwrap_or_default();
    if numbers.is_empty() {
        return last;
    }
    text!("bingo.number_list", others = numbers.join(", "), last = last)
}

pub(crate) fn line(pattern: Pattern) -> &'static str {
    match pattern {
        Pattern::Row1 => text!("bingo.line.top_row"),
        Pattern::Row2 => text!("bingo.line.middle_row"),
        Pattern::Row3 => text!("bingo.line.bottom_row"),
        Pattern::Col1 => text!("bingo.line.left_column"),
        Pattern::Col2 => text!("bingo.line.middle_column"),
        Pattern::Col3 => text!("bingo.line.right_column"),
        Pattern::Diagonal1 => text!("bingo.line.falling_diagonal"),
        Pattern::Diagonal2 => text!("bingo.line.rising_diagonal"),
    }
}

/// Why a player is out of the game, if they are.
pub(crate) fn standing(standing: Standing) -> Option<&'static str> {
    match standing {
        Standing::Playing => None,
        Standing::Kicked => Some(text!("bingo.standing.false_claim")),
        Standing::Left => Some(text!("bingo.standing.left")),
        Standing::Removed => Some(text!("bingo.standing.removed")),
    }
}

/// Why a move was refused. Every game uses the code `game_over`, and bingo's detail for it is a
/// player's name, so no `[refusal]` key can pick that one out.
pub(crate) fn refusal(problem: &Problem) -> String {
    match &problem.detail {
        Some((field, winner)) if problem.error == "game_over" && field == "winner" => {
            text!("bingo.claim.too_late", winner = winner)
        }
        _ => text::problem(problem),
    }
}

pub(crate) fn finding(finding: &Finding) -> String {
    match finding {
        Finding::SeedMatchesCommitment => text!("bingo.finding.seed").to_owned(),
        Finding::CallsFollowSeed { with_entropy: true } => {
            text!("bingo.finding.calls_with_entropy").to_owned()
        }
        Finding::CallsFollowSeed { with_entropy: false } => {
            text!("bingo.finding.calls_without_entropy").to_owned()
        }
        Finding::GridsFollowSeed => text!("bingo.finding.grids").to_owned(),
        Finding::ClaimsJudgedRightly => text!("bingo.finding.claims").to_owned(),
        Finding::PotWon { winner, pot, pattern } => {
            let pot = locale::number(*pot);
            text!("bingo.finding.pot_won", winner = winner, pot = pot, line = line(*pattern))
        }
        Finding::StakesReturned => text!("bingo.finding.stakes_returned").to_owned(),
        Finding::HouseKeptPot { pot } => {
            text!("bingo.finding.house_kept_pot", pot = locale::number(*pot))
        }
        _ => finding.to_string(),
    }
}

pub(crate) fn flaw(flaw: &Flaw) -> String {
    match flaw {
        Flaw::WrongGame => text!("bingo.flaw.wrong_game").to_owned(),
        Flaw::UnknownVersion => text!("bingo.flaw.unknown_version").to_owned(),
        Flaw::TooManySeats => text!("bingo.flaw.too_many_seats").to_owned(),
        Flaw::WrongSeed => text!("bingo.flaw.wrong_seed").to_owned(),
        Flaw::WrongCalls => text!("bingo.flaw.wrong_calls").to_owned(),
        Flaw::ClaimWithoutSeat => text!("bingo.flaw.claim_without_seat").to_owned(),
        Flaw::ClaimAfterLastCall => text!("bingo.flaw.claim_after_last_call").to_owned(),
        Flaw::WrongPot => text!("bingo.flaw.wrong_pot").to_owned(),
        Flaw::WrongEnding => text!("bingo.flaw.wrong_ending").to_owned(),
        Flaw::Seat { name, flaw: kind } => {
            seat_flaw(name, *kind).unwrap_or_else(|| flaw.to_string())
        }
        _ => flaw.to_string(),
    }
}

fn seat_flaw(name: &Name, flaw: SeatFlaw) -> Option<String> {
    Some(match flaw {
        SeatFlaw::BotAddedEntropy => text!("bingo.seat_flaw.bot_added_entropy", name = name),
        SeatFlaw::MissingGrid => text!("bingo.seat_flaw.missing_grid", name = name),
        SeatFlaw::BotChoseGrid => text!("bingo.seat_flaw.bot_chose_grid", name = name),
        SeatFlaw::WrongGrid => text!("bingo.seat_flaw.wrong_grid", name = name),
        SeatFlaw::ClaimOutOfTurn => text!("bingo.seat_flaw.claim_out_of_turn", name = name),
        SeatFlaw::ClaimMisjudged => text!("bingo.seat_flaw.claim_misjudged", name = name),
        SeatFlaw::ValidClaimIgnored => text!("bingo.seat_flaw.valid_claim_ignored", name = name),
        SeatFlaw::KickMismatch => text!("bingo.seat_flaw.kick_mismatch", name = name),
        SeatFlaw::WrongPayout => text!("bingo.seat_flaw.wrong_payout", name = name),
        _ => return None,
    })
}
