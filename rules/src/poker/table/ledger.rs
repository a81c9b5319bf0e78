//! Keeps a cash table's ledger.

use std::{cmp::Reverse, sync::Arc};

use super::Poker;
use crate::{
    Coins, PlayerId,
    poker::{Entrant, LedgerLine},
    room::Room,
};

impl Poker {
    pub(super) fn note_in_ledger(&mut self, player: &PlayerId, bought: i64, cashed_out: Coins) {
        let Some(seat) = self.seat(player).filter(|_| self.directed.is_none()) else { return };
        let (Entrant { id, name, bot, .. }, hands) = (seat.player.clone(), seat.hands);
        let lines = Arc::make_mut(&mut self.ledger);
        let at = lines.iter().position(|line| line.player == id).unwrap_or_else(|| {
            let (player, name) = (id, name.clone());
            lines.push(LedgerLine {
                player,
                name,
                bot,
                bought: 0,
                cashed_out: 0,
                stack: 0,
                net: 0,
            });
            lines.len() - 1
        });
        let line = &mut lines[at];
        line.name = name;
        line.bought = line.bought.saturating_add_signed(bought);
        if hands > 0 {
            line.cashed_out += cashed_out;
        } else {
            // A stay without a hand is taken back, so that coming and going cannot grow the list.
            line.bought = line.bought.saturating_sub(cashed_out);
        }
        lines.retain(|line| line.bought > 0);
    }

    /// The biggest winner first.
    pub(super) fn ledger(&self) -> Vec<LedgerLine> {
        let mut lines = self.ledger.to_vec();
        for line in &mut lines {
            let in_hand = self.live_position(&line.player).map_or(0, |(round, position)| {
                round.record.deal.setup.stacks[position] - round.withdrawn(position).unwrap_or(0)
            });
            if let Some(seat) = self.seat(&line.player) {
                (line.name, line.stack) = (seat.player.name.clone(), seat.chips + in_hand);
            }
            line.net = (line.cashed_out + line.stack) as i64 - line.bought as i64;
        }
        lines.sort_by_key(|line| Reverse(line.net));
        lines
    }
}

impl Room<Poker> {
    /// Each player's buy-ins, cash-outs and net, the biggest winner first. The nets add up to zero.
    pub fn ledger(&self) -> Vec<LedgerLine> {
        self.game().ledger()
    }
}
