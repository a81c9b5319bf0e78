use super::History;
use crate::{
    Coins, Refusal,
    poker::{
        Action, Card, Hand,
        hand::{Holding, Phase},
    },
};

/// One entry of `actions`. What it means can depend on the hand so far.
pub(super) enum Line {
    Comment,
    Deal(usize, [Option<Card>; 2]),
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
}

impl Replayed {
    /// The chips behind, as JSON numbers in the file's own unit.
    pub fn stacks(&self) -> Vec<serde_json::Value> {
        let number = |chips: Coins| match chips % self.scale {
            0 => (chips / self.scale).into(),
            _ => (chips as f64 / self.scale as f64).into(),
        };
        self.hand.stacks().into_iter().map(number).collect()
    }
}

impl History {
    pub fn replay(&self) -> Replayed {
        let (mut hand, scale) = (self.start.clone(), self.scale);
        let mut spared = None;
        for (index, line) in self.lines.iter().enumerate() {
            if matches!(line, Line::Comment) {
                continue;
            }
            let before = hand.phase;
            if let Err(refusal) = play(&mut hand, line, spared) {
                return Replayed { hand, refused: Some((index, refusal)), scale };
            }
            spared = spared_player(&hand).filter(|_| before != Phase::Showdown);
        }
        finish_showdown(&mut hand);
        Replayed { hand, refused: None, scale }
    }
}

/// The last player with chips, if they have not acted and have nothing left to decide. Some
/// writers record a turn for them and some do not.
fn spared_player(hand: &Hand) -> Option<usize> {
    let mut players = hand.players.iter();
    let position = players.position(|p| p.is_in() && p.stack > 0 && p.last.is_none());
    position.filter(|_| hand.phase == Phase::Showdown)
}

fn play(hand: &mut Hand, line: &Line, spared: Option<usize>) -> Result<(), Refusal> {
    let action = match *line {
        Line::Comment => return Ok(()),
        Line::CheckOrCall(position) if spared == Some(position) => return Ok(()),
        Line::Fold(position) if spared == Some(position) => Action::Forfeit { position },
        Line::Deal(position, cards) => Action::Deal { position, cards },
        Line::Board(ref cards) => Action::Board { cards: cards.clone() },
        Line::Fold(position) => Action::Fold { position },
        Line::Forfeit(position) => Action::Forfeit { position },
        Line::CheckOrCall(position) => hand.check_or_call(position),
        Line::BetOrRaise(position, to) => hand.bet_or_raise(position, to),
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

/// Histories often leave out the showdown. Known cards speak, and unknown ones cannot beat them.
fn finish_showdown(hand: &mut Hand) {
    if hand.board_cards_due() > 0 {
        return;
    }
    while hand.next_reveal().is_some_and(|action| hand.apply(&action).is_ok()) {}
    if hand.players.iter().any(|player| player.holding == Holding::Shown) {
        for position in 0..hand.players.len() {
            // Refused for those who have shown or folded, which is as it should be.
            hand.apply(&Action::Muck { position }).ok();
        }
    }
}
