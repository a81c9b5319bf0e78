use serde::{Deserialize, Serialize};

use super::{Action, Hand, Holding, Phase, Player, Verb};
use crate::{Coins, Refusal, format_coins};

/// What the player to act may do. They may always fold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = BettingOptions))]
pub struct Options {
    /// The chips that a call adds. At 0 the player may check.
    pub call: Coins,
    /// The least and the most to bet or raise to, if the player may.
    pub raise: Option<(Coins, Coins)>,
}

impl Hand {
    pub fn options(&self) -> Option<Options> {
        let position = self.to_act()?;
        Some(Options { call: self.price(position), raise: self.raise_range(position).ok() })
    }

    /// A check or a call, whichever it is.
    pub fn check_or_call(&self, position: usize) -> Action {
        match self.price(position) {
            0 => Action::Check { position },
            amount => Action::Call { position, amount },
        }
    }

    /// A bet or a raise, whichever it is.
    pub fn bet_or_raise(&self, position: usize, to: Coins) -> Action {
        match self.current_bet {
            0 => Action::Bet { position, to },
            _ => Action::Raise { position, to },
        }
    }

    fn price(&self, position: usize) -> Coins {
        let player = self.players.get(position);
        player.map_or(0, |player| (self.current_bet - player.bet).min(player.stack))
    }

    fn rivals(&self, position: usize) -> impl Iterator<Item = &Player> {
        let others = self.clockwise(position).skip(1).map(|other| &self.players[other]);
        others.filter(|player| player.is_in())
    }

    fn raise_range(&self, position: usize) -> Result<(Coins, Coins), Refusal> {
        let player = &self.players[position];
        let most = player.bet + player.stack;
        let largest_bet = self.players.iter().map(|player| player.bet).max().unwrap_or(0);
        if most <= self.current_bet {
            let message = "There are not enough chips to raise; call or fold.";
            return Err(Refusal::conflict("cannot_raise", message).with("reason", "short_stack"));
        }
        if self.rivals(position).all(|rival| rival.bet + rival.stack <= largest_bet) {
            let message = "Nobody has the chips to call a raise; call or fold.";
            return Err(Refusal::conflict("cannot_raise", message).with("reason", "no_caller"));
        }
        if player.last.is_some() && self.current_bet - player.bet < self.full_raise {
            let message = "An all-in of less than a full raise does not reopen the betting.";
            return Err(Refusal::conflict("not_reopened", message));
        }
        Ok(((self.current_bet + self.full_raise).min(most), most))
    }

    pub(super) fn take_turn(
        &mut self,
        position: usize,
        verb: Verb,
        amount: Coins,
    ) -> Result<(), Refusal> {
        if self.to_act() != Some(position) {
            return Err(self.out_of_turn());
        }
        match verb {
            Verb::Fold | Verb::Muck => self.players[position].holding = Holding::Folded,
            Verb::Check | Verb::Call => self.call(position, amount)?,
            Verb::Bet | Verb::Raise => self.raise(position, amount)?,
        }
        self.players[position].last = Some(verb);
        self.pass_turn(position + 1);
        Ok(())
    }

    fn call(&mut self, position: usize, amount: Coins) -> Result<(), Refusal> {
        let price = self.price(position);
        if amount != price {
            let message = format!("It is {} to call.", format_coins(price));
            return Err(Refusal::conflict("wrong_price", message).with("call", price));
        }
        self.players[position].bet_up_to(self.current_bet);
        Ok(())
    }

    fn raise(&mut self, position: usize, to: Coins) -> Result<(), Refusal> {
        let (least, most) = self.raise_range(position)?;
        if to < least {
            let message = format!("The least to bet or raise to is {}.", format_coins(least));
            return Err(Refusal::invalid("under_minimum", message).with("least", least));
        }
        if to > most {
            let message = format!("The most to bet or raise to is {}.", format_coins(most));
            return Err(Refusal::invalid("over_stack", message).with("most", most));
        }
        self.full_raise = self.full_raise.max(to - self.current_bet);
        self.current_bet = to;
        self.leader = position;
        self.players[position].bet_up_to(to);
        Ok(())
    }

    pub(super) fn forfeit(&mut self, position: usize) -> Result<(), Refusal> {
        let player = &mut self.players[position];
        if player.holding != Holding::Hidden || player.stack == 0 {
            let message = "Only a player with hidden cards and chips behind can forfeit.";
            return Err(Refusal::conflict("cannot_forfeit", message));
        }
        if matches!(self.phase, Phase::Dealing | Phase::Over) {
            return Err(self.out_of_turn());
        }
        player.holding = Holding::Folded;
        player.last = Some(Verb::Fold);
        match self.phase {
            Phase::Turn(to_act) => self.pass_turn(to_act),
            _ => self.close_street(),
        }
        Ok(())
    }

    pub(super) fn open_street(&mut self) {
        for player in self.players.iter_mut().filter(|player| player.is_in()) {
            player.last = None;
        }
        self.full_raise = self.min_bet;
        self.leader = 0;
        self.pass_turn(0);
    }

    pub(super) fn pass_turn(&mut self, first: usize) {
        match self.clockwise(first).find(|position| self.must_act(*position)) {
            Some(position) if self.rivals(position).next().is_some() => {
                self.phase = Phase::Turn(position);
            }
            _ => self.close_street(),
        }
    }

    fn must_act(&self, position: usize) -> bool {
        let player = &self.players[position];
        // Someone who has covered all that the others could ever bet has nothing to decide.
        let has_a_decision =
            self.rivals(position).any(|rival| rival.stack > 0 || rival.bet > player.bet);
        player.can_bet()
            && has_a_decision
            && (player.last.is_none() || player.bet < self.current_bet)
    }

    fn close_street(&mut self) {
        self.return_uncalled_bet();
        self.current_bet = 0;
        for player in &mut self.players {
            player.bet = 0;
        }
        let bettors = self.players.iter().filter(|player| player.can_bet()).count();
        if bettors >= 2 && self.board.len() < 5 {
            self.phase = Phase::Board;
        } else {
            self.phase = Phase::Showdown;
            self.pay_if_decided();
        }
    }

    pub(super) fn return_uncalled_bet(&mut self) {
        let bet_of = |position: usize| self.players[position].bet;
        let top = self.clockwise(0).max_by_key(|position| bet_of(*position)).unwrap_or(0);
        let mut called = self.clockwise(top).skip(1).map(bet_of).max().unwrap_or(0);
        if !self.players[top].is_in() {
            // A forfeited bet stays in the pot, as far as anyone left could have called it.
            let reach = self.rivals(top).map(|rival| rival.bet + rival.stack).max().unwrap_or(0);
            called = called.max(reach).min(bet_of(top));
        }
        let player = &mut self.players[top];
        let uncalled = player.bet - called;
        player.bet -= uncalled;
        player.spent -= uncalled;
        player.stack += uncalled;
    }
}
