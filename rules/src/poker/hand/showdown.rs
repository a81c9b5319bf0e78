use super::{Action, Hand, Holding, Phase, Player, Verb};
use crate::{
    Coins, Refusal,
    poker::{Card, Rank},
};

/// The main pot or a side pot, with the positions that play for it.
pub struct Pot {
    pub amount: Coins,
    pub positions: Vec<usize>,
}

/// A player's claim to a pot, from the weakest to the strongest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Mucked(usize),
    Unshown,
    Shown(Rank),
}

impl Hand {
    /// The main pot first, then a side pot above each all-in.
    pub(in crate::poker) fn pots(&self) -> Vec<Pot> {
        let cap = |player: &Player| if player.stack == 0 { player.spent } else { Coins::MAX };
        let contenders = || {
            let players = self.players.iter().enumerate();
            players.filter(|(_, player)| player.holding != Holding::Folded)
        };
        let mut pots: Vec<Pot> = Vec::new();
        let (mut taken, mut floor) = (0, 0);
        while let Some(ceiling) =
            contenders().map(|(_, player)| cap(player)).filter(|cap| *cap >= floor).min()
        {
            let below: Coins = self.players.iter().map(|player| player.spent.min(ceiling)).sum();
            let amount = self.dead_money + below - taken;
            if amount > 0 {
                let eligible = contenders().filter(|(_, player)| cap(player) >= ceiling);
                pots.push(Pot { amount, positions: eligible.map(|(at, _)| at).collect() });
            }
            taken += amount;
            let Some(next) = ceiling.checked_add(1) else { break };
            floor = next;
        }
        // What folded players put in above the largest all-in.
        let left_over = self.pot() - taken;
        match pots.last_mut() {
            Some(last) => last.amount += left_over,
            None if left_over > 0 => {
                let positions = contenders().map(|(at, _)| at).collect();
                pots.push(Pot { amount: left_over, positions });
            }
            None => {}
        }
        pots
    }

    /// What the next player in the order of showdown does, if their cards are known: they show if
    /// anyone is all-in or they can still win something, and otherwise muck.
    pub(in crate::poker) fn next_reveal(&self) -> Option<Action> {
        if self.phase != Phase::Showdown {
            return None;
        }
        let (position, cards) = self.clockwise(self.leader).find_map(|position| {
            let player = &self.players[position];
            (player.holding == Holding::Hidden).then_some((position, player.known_cards()?))
        })?;
        let claim = Claim::Shown(self.rank(position));
        let can_win = self.pots().iter().any(|pot| {
            pot.positions.contains(&position)
                && pot.positions.iter().all(|rival| self.claim(*rival) <= claim)
        });
        Some(if can_win || self.board.len() < 5 || self.players.iter().any(Player::is_all_in) {
            Action::Show { position, cards }
        } else {
            Action::Muck { position }
        })
    }

    /// Whether a player may show or muck now. A winner may also show once the hand is over.
    pub(in crate::poker) fn check_reveal(&self, position: usize) -> Result<(), Refusal> {
        if !matches!(self.phase, Phase::Showdown | Phase::Over) {
            return Err(self.out_of_turn());
        }
        if !self.players.get(position).is_some_and(Player::is_in) {
            return Err(Refusal::conflict("no_cards", "That player holds no cards."));
        }
        Ok(())
    }

    pub(super) fn show(&mut self, position: usize, cards: [Card; 2]) -> Result<(), Refusal> {
        self.check_reveal(position)?;
        let (dealt, shown) = (self.players[position].cards, cards.map(Some));
        if cards[0] == cards[1] || dealt.iter().any(|card| card.is_some() && !shown.contains(card))
        {
            return Err(Refusal::invalid("wrong_cards", "Those are not the cards dealt."));
        }
        self.check_unseen(&shown.map(|card| card.filter(|_| !dealt.contains(&card))))?;
        self.players[position].cards = shown;
        self.players[position].holding = Holding::Shown;
        self.pay_if_decided();
        Ok(())
    }

    pub(super) fn muck(&mut self, position: usize) -> Result<(), Refusal> {
        self.check_reveal(position)?;
        if self.players[position].holding == Holding::Shown {
            return Err(Refusal::conflict("already_shown", "A shown hand cannot be mucked."));
        }
        if !self.is_over() {
            let mucked = self.players.iter().filter(|player| player.last == Some(Verb::Muck));
            self.players[position].holding = Holding::Mucked(mucked.count());
            self.players[position].last = Some(Verb::Muck);
            self.pay_if_decided();
        }
        Ok(())
    }

    pub(super) fn pay_if_decided(&mut self) {
        let mut still_in = self.players.iter().filter(|player| player.is_in());
        let decided = still_in.clone().count() == 1
            || self.board.iter().flatten().count() == 5
                && still_in.all(|player| player.holding == Holding::Shown);
        if self.is_over() || !decided {
            return;
        }
        for Pot { amount, mut positions } in self.pots() {
            let best = positions.iter().map(|position| self.claim(*position)).max();
            positions.retain(|position| Some(self.claim(*position)) == best);
            let ways = positions.len() as Coins;
            // Odd chips go out one at a time, from the left of the button.
            for (place, position) in (0..).zip(positions) {
                self.players[position].won += amount / ways + Coins::from(place < amount % ways);
            }
        }
        for player in &mut self.players {
            player.stack += player.won;
            player.spent = 0;
        }
        self.dead_money = 0;
        self.phase = Phase::Over;
    }

    fn claim(&self, position: usize) -> Claim {
        match self.players[position].holding {
            Holding::Shown => Claim::Shown(self.rank(position)),
            Holding::Mucked(order) => Claim::Mucked(order),
            _ => Claim::Unshown,
        }
    }

    fn rank(&self, position: usize) -> Rank {
        let cards = self.players[position].cards.iter().chain(&self.board);
        Rank::of(&cards.flatten().copied().collect::<Vec<_>>())
    }
}
