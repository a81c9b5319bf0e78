use std::collections::BTreeMap;

use serde_json::Value;

use super::{History, read::UNKNOWN_STACK};
use crate::{
    Coins, Refusal,
    poker::{
        Action, Card, Hand,
        hand::{Holding, Phase, Player},
    },
};

/// One entry of `actions`. What it means can depend on the hand so far.
pub(super) enum Line {
    Comment,
    Deal(usize, Vec<Option<Card>>),
    Board(Vec<Option<Card>>),
    Fold(usize),
    Forfeit(usize),
    CheckOrCall(usize),
    BetOrRaise(usize, Coins),
    Show(usize, [Option<Card>; 2]),
    Muck(usize),
}

/// Where a history got to.
pub struct Replayed {
    pub hand: Hand,
    /// The index of the first illegal action, and what is wrong with it.
    pub refused: Option<(usize, Refusal)>,
    scale: Coins,
    starting_stacks: Vec<Coins>,
}

impl Replayed {
    /// The chips behind, as JSON numbers in the file's own unit. An unknown stack is `null`.
    pub fn stacks(&self) -> Vec<Value> {
        let stack = |(end, start): (Coins, &Coins)| match *start {
            UNKNOWN_STACK => Value::Null,
            _ => self.number(end as i64),
        };
        self.hand.stacks().into_iter().zip(&self.starting_stacks).map(stack).collect()
    }

    /// What each player has won or lost, which is known even where their stack is not.
    pub fn gains(&self) -> Vec<Value> {
        let gain = |(end, start): (Coins, &Coins)| self.number(end as i64 - *start as i64);
        self.hand.stacks().into_iter().zip(&self.starting_stacks).map(gain).collect()
    }

    fn number(&self, chips: i64) -> Value {
        match chips % self.scale as i64 {
            0 => (chips / self.scale as i64).into(),
            _ => (chips as f64 / self.scale as f64).into(),
        }
    }
}

/// Cards may be dealt one to a line. They wait here until a player's two, or a street, are complete.
#[derive(Default)]
struct Undealt {
    holes: BTreeMap<usize, Vec<Option<Card>>>,
    board: Vec<Option<Card>>,
}

impl History {
    pub fn replay(&self) -> Replayed {
        let (mut hand, mut undealt, mut optional_turn) =
            (self.start.clone(), Undealt::default(), None);
        let mut lines = self.lines.iter().enumerate().filter(|it| !matches!(it.1, Line::Comment));
        let refused = lines.find_map(|(index, line)| {
            let before = hand.phase;
            let played = self.check_limit(&hand, line);
            let played = played.and_then(|()| play(&mut hand, line, optional_turn, &mut undealt));
            optional_turn = player_without_decision(&hand).filter(|_| before != Phase::Showdown);
            played.err().map(|refusal| (index, refusal))
        });
        if refused.is_none() {
            finish_showdown(&mut hand);
        }
        Replayed { hand, refused, scale: self.scale, starting_stacks: self.starting_stacks.clone() }
    }

    fn check_limit(&self, hand: &Hand, line: &Line) -> Result<(), Refusal> {
        let (Some(limits), Line::BetOrRaise(_, to)) = (self.limits, line) else { return Ok(()) };
        let full = hand.current_bet + limits[usize::from(hand.board.len() > 3)];
        let is_short_all_in = *to < full && hand.to_act().is_some_and(|at| *to >= reach(hand, at));
        if *to == full || is_short_all_in {
            return Ok(());
        }
        Err(Refusal::invalid("wrong_size", "That is not the fixed size of a bet on this street."))
    }
}

/// The most that a player can bet on this street and have called.
fn reach(hand: &Hand, position: usize) -> Coins {
    let players = hand.players.iter().enumerate().filter(|(_, player)| player.is_in());
    let (own, rivals): (Vec<_>, Vec<_>) = players.partition(|(at, _)| *at == position);
    let most =
        |players: Vec<(usize, &Player)>| players.iter().map(|(_, it)| it.bet + it.stack).max();
    most(own).min(most(rivals)).unwrap_or(0)
}

/// The last player with chips, if they have not acted and have nothing left to decide. Some
/// writers record a turn for them and some do not.
fn player_without_decision(hand: &Hand) -> Option<usize> {
    let mut players = hand.players.iter();
    let position = players.position(|p| p.is_in() && p.stack > 0 && p.last.is_none());
    position.filter(|_| hand.phase == Phase::Showdown)
}

fn play(
    hand: &mut Hand,
    line: &Line,
    optional_turn: Option<usize>,
    undealt: &mut Undealt,
) -> Result<(), Refusal> {
    let has_folded = |at: usize| hand.players.get(at).is_some_and(|player| !player.is_in());
    let action = match *line {
        Line::Comment => return Ok(()),
        Line::CheckOrCall(position) if optional_turn == Some(position) => return Ok(()),
        Line::Fold(position) if optional_turn == Some(position) => Action::Forfeit { position },
        // Online sites record the cards that players turn up or throw away after the pot is paid.
        Line::Show(position, _) if hand.is_over() && has_folded(position) => return Ok(()),
        Line::Muck(position) if hand.is_over() && position < hand.players.len() => return Ok(()),
        Line::Deal(position, ref cards) => {
            let hole = undealt.holes.entry(position).or_default();
            hole.extend(cards);
            match hole[..] {
                [_] if hand.phase == Phase::Dealing => return Ok(()),
                [first, second] => Action::Deal { position, cards: [first, second] },
                _ => return Err(Refusal::invalid("wrong_card_count", "A player holds two cards.")),
            }
        }
        Line::Board(ref cards) => {
            undealt.board.extend(cards);
            if undealt.board.len() < hand.board_cards_due() {
                return Ok(());
            }
            Action::Board { cards: std::mem::take(&mut undealt.board) }
        }
        Line::Fold(position) => Action::Fold { position },
        Line::Forfeit(position) => Action::Forfeit { position },
        Line::CheckOrCall(position) => hand.check_or_call(position),
        Line::BetOrRaise(position, to) => {
            // Some sites cut a raise down to what can be called, even below the minimum. The rest
            // of a full raise would go back uncalled, so the hand ends the same.
            let least = hand.options().and_then(|options| options.raise).map_or(0, |range| range.0);
            let is_cut_down = to < least && to >= reach(hand, position);
            hand.bet_or_raise(position, if is_cut_down { least } else { to })
        }
        Line::Muck(position) => Action::Muck { position },
        Line::Show(position, [Some(first), Some(second)]) => {
            Action::Show { position, cards: [first, second] }
        }
        Line::Show(position, _) => {
            hand.check_reveal(position)?;
            // Cards that the writer never saw may yet be shown by a later line.
            let Some(cards) = hand.players[position].known_cards() else { return Ok(()) };
            Action::Show { position, cards }
        }
    };
    hand.apply(&action)
}

/// Histories often leave out the showdown. Known cards are then shown, and unknown ones mucked.
fn finish_showdown(hand: &mut Hand) {
    if hand.board_cards_due() > 0 {
        return;
    }
    while hand.next_reveal().is_some_and(|action| hand.apply(&action).is_ok()) {}
    if hand.players.iter().any(|player| player.holding == Holding::Shown) {
        for position in 0..hand.players.len() {
            // Players who have shown or folded cannot muck, so that refusal is expected.
            hand.apply(&Action::Muck { position }).ok();
        }
    }
}
