//! One hand, from the blinds to the payout, by the rules of the Poker TDA.

mod action;
mod betting;
mod showdown;
#[cfg(test)]
mod tests;

pub use action::{Action, Setup, Verb};
pub use betting::Options;
use serde::{Deserialize, Serialize};

use super::Card;
use crate::{Coins, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Street {
    Preflop,
    Flop,
    Turn,
    River,
    /// The betting is over, however it ended.
    Showdown,
}

/// What a hand waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Dealing,
    Turn(usize),
    Board,
    /// No more bets. Hands are shown or mucked, and the rest of the board is dealt.
    Showdown,
    Over,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Holding {
    #[default]
    Nothing,
    Hidden,
    Shown,
    Folded,
    /// Holds how many mucked earlier, because a pot that nobody shows for goes to the last to muck.
    Mucked(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Player {
    pub stack: Coins,
    /// On this street.
    pub bet: Coins,
    /// In the whole hand, `bet` included and dead antes left out.
    pub spent: Coins,
    pub won: Coins,
    pub cards: [Option<Card>; 2],
    pub holding: Holding,
    /// The latest move on this street. `None` means that the player has yet to act.
    pub last: Option<Verb>,
}

impl Player {
    pub fn is_in(&self) -> bool {
        !matches!(self.holding, Holding::Folded | Holding::Mucked(_))
    }

    pub fn is_all_in(&self) -> bool {
        self.is_in() && self.stack == self.won
    }

    pub fn known_cards(&self) -> Option<[Card; 2]> {
        Some([self.cards[0]?, self.cards[1]?])
    }

    fn can_bet(&self) -> bool {
        self.is_in() && self.stack > 0
    }

    fn bet_up_to(&mut self, total: Coins) {
        let chips = total.saturating_sub(self.bet).min(self.stack);
        self.stack -= chips;
        self.bet += chips;
        self.spent += chips;
    }
}

/// The state of one hand. It holds no deck: cards come in as actions.
///
/// ```
/// # use parlour_rules::poker::{Action, Hand, Setup};
/// let (stacks, blinds, none) = (vec![100, 100], vec![2, 1], vec![0, 0]);
/// let (antes, posts) = (none.clone(), none);
/// let setup = Setup { stacks, antes, blinds, posts, min_bet: 2, dead_antes: false };
/// let mut hand = Hand::new(&setup)?;
/// hand.apply(&Action::Deal { position: 0, cards: [None; 2] })?;
/// hand.apply(&Action::Deal { position: 1, cards: [None; 2] })?;
/// hand.apply(&Action::Fold { position: 1 })?;
/// assert_eq!(hand.stacks(), [101, 99]);
/// # Ok::<(), parlour_rules::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hand {
    pub(super) players: Vec<Player>,
    pub(super) board: Vec<Option<Card>>,
    pub(super) phase: Phase,
    pub(super) current_bet: Coins,
    /// The size of the last full bet or raise on this street.
    full_raise: Coins,
    min_bet: Coins,
    dead_money: Coins,
    /// Who opened this street or raised last, and so shows first.
    leader: usize,
    /// How many streets were dealt after the betting had ended.
    pub(super) runout: u8,
}

impl Hand {
    /// Posts the antes, then the blinds.
    pub fn new(setup: &Setup) -> Result<Self, Refusal> {
        setup.check()?;
        let count = setup.stacks.len();
        let last_blind = (0..count).max_by_key(|position| setup.blinds[*position]).unwrap_or(0);
        let mut hand = Self {
            players: Vec::with_capacity(count),
            board: Vec::new(),
            phase: Phase::Dealing,
            // A blind that is posted short still sets the price in full.
            current_bet: setup.blinds.iter().chain(&setup.posts).copied().max().unwrap_or(0),
            full_raise: setup.min_bet,
            min_bet: setup.min_bet,
            dead_money: 0,
            leader: (last_blind + 1) % count,
            runout: 0,
        };
        for (stack, ante) in setup.stacks.iter().zip(&setup.antes) {
            let mut player = Player { stack: *stack, ..Player::default() };
            player.bet_up_to(*ante);
            hand.players.push(player);
        }
        if !setup.dead_antes {
            hand.return_uncalled_bet();
        }
        for (position, player) in hand.players.iter_mut().enumerate() {
            if setup.dead_antes {
                hand.dead_money += std::mem::take(&mut player.spent);
            }
            player.bet = 0;
            player.bet_up_to(setup.blinds[position].max(setup.posts[position]));
        }
        Ok(hand)
    }

    /// A refused action changes nothing.
    pub fn apply(&mut self, action: &Action) -> Result<(), Refusal> {
        if action.position().is_some_and(|position| position >= self.players.len()) {
            return Err(Refusal::invalid("no_such_player", "That player is not in the hand.")
                .with("reason", "not_in_hand"));
        }
        match *action {
            Action::Deal { position, cards } => self.deal(position, cards),
            Action::Board { ref cards } => self.deal_board(cards),
            Action::Show { position, cards } => self.show(position, cards),
            Action::Muck { position } => self.muck(position),
            Action::Forfeit { position } => self.forfeit(position),
            Action::Fold { position } => self.take_turn(position, Verb::Fold, 0),
            Action::Check { position } => self.take_turn(position, Verb::Check, 0),
            Action::Call { position, amount } => self.take_turn(position, Verb::Call, amount),
            Action::Bet { position, to } => self.take_turn(position, Verb::Bet, to),
            Action::Raise { position, to } => self.take_turn(position, Verb::Raise, to),
        }
    }

    /// The chips behind, by position. Once the hand is over they include the winnings.
    pub fn stacks(&self) -> Vec<Coins> {
        self.players.iter().map(|player| player.stack).collect()
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    pub fn to_act(&self) -> Option<usize> {
        match self.phase {
            Phase::Turn(position) => Some(position),
            _ => None,
        }
    }

    /// Everything in the middle, this street's bets included.
    pub fn pot(&self) -> Coins {
        self.dead_money + self.players.iter().map(|player| player.spent).sum::<Coins>()
    }

    pub fn street(&self) -> Street {
        match (self.phase, self.board.len()) {
            (Phase::Showdown | Phase::Over, _) => Street::Showdown,
            (_, 0) => Street::Preflop,
            (_, 3) => Street::Flop,
            (_, 4) => Street::Turn,
            _ => Street::River,
        }
    }

    /// How many cards the dealer may turn over now.
    pub(super) fn board_cards_due(&self) -> usize {
        match (self.phase, self.board.len()) {
            (Phase::Board | Phase::Showdown, 0) => 3,
            (Phase::Board | Phase::Showdown, 3 | 4) => 1,
            _ => 0,
        }
    }

    /// Every position once, clockwise from `first`.
    fn clockwise(&self, first: usize) -> impl Iterator<Item = usize> + use<> {
        let count = self.players.len();
        (first..first + count).map(move |position| position % count)
    }

    fn deal(&mut self, position: usize, cards: [Option<Card>; 2]) -> Result<(), Refusal> {
        if self.players[position].holding != Holding::Nothing {
            return Err(Refusal::conflict("already_dealt", "That player has been dealt in."));
        }
        self.check_unseen(&cards)?;
        self.players[position].cards = cards;
        self.players[position].holding = Holding::Hidden;
        if self.players.iter().all(|player| player.holding != Holding::Nothing) {
            self.pass_turn(self.leader);
        }
        Ok(())
    }

    fn deal_board(&mut self, cards: &[Option<Card>]) -> Result<(), Refusal> {
        let due = self.board_cards_due();
        if due == 0 {
            return Err(self.out_of_turn());
        }
        if cards.len() != due {
            let message = "The flop is three cards, and the turn and the river one each.";
            return Err(Refusal::invalid("wrong_card_count", message));
        }
        self.check_unseen(cards)?;
        self.board.extend(cards);
        if self.phase == Phase::Showdown {
            self.runout += 1;
            self.pay_if_decided();
        } else {
            self.open_street();
        }
        Ok(())
    }

    fn check_unseen(&self, cards: &[Option<Card>]) -> Result<(), Refusal> {
        for (index, card) in cards.iter().enumerate() {
            let held = self.players.iter().flat_map(|player| &player.cards);
            let mut seen = held.chain(&self.board).chain(&cards[..index]);
            if let Some(card) = card.filter(|_| seen.any(|other| other == card)) {
                let message = format!("The {} is already in play.", card.name());
                return Err(Refusal::invalid("card_dealt_twice", message).with("card", card.code()));
            }
        }
        Ok(())
    }

    fn out_of_turn(&self) -> Refusal {
        let (phase, message) = match self.phase {
            Phase::Turn(position) => {
                let message = format!("It is p{}'s turn.", position + 1);
                return Refusal::conflict("out_of_turn", message).with("position", position);
            }
            Phase::Dealing => ("dealing", "Not every player has cards yet."),
            Phase::Board => ("board", "The next street must be dealt first."),
            Phase::Showdown => ("showdown", "The betting is over."),
            Phase::Over => ("over", "The hand is over."),
        };
        Refusal::conflict("out_of_turn", message).with("reason", phase)
    }
}
