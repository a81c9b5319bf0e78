//! A table's archive, and the record that is made from it once the table has closed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    HandRecord, Poker, Proof,
    proof::{VERSION, ensure},
};
use crate::{Game, PlayerId, Refusal, RoomId};

/// Page 0 is `Closed`, and page n is hand n.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Page {
    Closed { table: RoomId, hands: u16, transfers: Vec<Transfer> },
    Hand(HandRecord),
}

/// Chips that a player brought to the table, less those they took away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ChipTransfer))]
pub struct Transfer {
    pub player: PlayerId,
    pub chips: i64,
}

/// A closed table: each hand's proof, and the chips that came and went between them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TableRecord))]
#[serde(rename_all = "camelCase")]
pub struct Record {
    /// Always `poker`.
    pub game: String,
    pub version: u32,
    pub table_id: RoomId,
    pub hands: Vec<Proof>,
    /// Those before each hand, then those after the last.
    pub transfers: Vec<Vec<Transfer>>,
}

impl Record {
    pub(super) fn from_pages(pages: &[Page], viewer: Option<&PlayerId>) -> Result<Self, Refusal> {
        let Some(Page::Closed { table, hands, transfers: last }) = pages.first() else {
            return Err(Refusal::conflict("still_playing", "This table is still open.")
                .with("game", Poker::KIND));
        };
        let kept = pages.iter().filter_map(|page| match page {
            Page::Hand(hand) => Some(hand),
            Page::Closed { .. } => None,
        });
        if kept.clone().count() != usize::from(*hands) {
            return Err(Refusal::not_found("record_expired", "This table's record has expired."));
        }
        let transfers = kept.clone().map(|hand| &hand.deal.transfers).chain([last]);
        Ok(Self {
            game: Poker::KIND.into(),
            version: VERSION,
            table_id: *table,
            hands: kept.map(|hand| hand.proof(viewer, true)).collect(),
            transfers: transfers.cloned().collect(),
        })
    }

    pub(super) fn verify(&self) -> Result<Vec<String>, String> {
        ensure(self.version == VERSION, "This record needs a newer release.")?;
        ensure(self.transfers.len() == self.hands.len() + 1, "A hand or its buy-ins are missing.")?;
        let mut chips = BTreeMap::new();
        for (index, transfers) in self.transfers.iter().enumerate() {
            for transfer in transfers {
                *chips.entry(&transfer.player).or_default() += i128::from(transfer.chips);
            }
            if let Some(proof) = self.hands.get(index) {
                let expected = (self.table_id, index + 1);
                let in_order = (proof.log.table_id(), proof.log.number().into()) == expected;
                ensure(in_order, "It is out of order, or from another table.")
                    .map_err(String::from)
                    .and_then(|()| carry_stacks(proof, &mut chips))
                    .map_err(|problem| format!("Hand {}: {problem}", index + 1))?;
            }
        }
        ensure(chips.values().all(|left| *left == 0), "A cash-out is not the player's stack.")?;
        let (hands, cards) = (&self.hands, self.hands.iter().map(|hand| hand.opened.len()));
        let shuffles = hands.iter().filter(|hand| hand.seed.is_some()).count();
        Ok(vec![
            format!("Every move and payout follows the rules (hands: {}).", hands.len()),
            format!("The {} cards seen were sealed before their deals.", cards.sum::<usize>()),
            format!(
                "{shuffles} of {} decks come with their seeds, and are the committed shuffles.",
                hands.len()
            ),
            "Every player cashed out their buy-ins plus their winnings.".to_owned(),
        ])
    }
}

fn carry_stacks<'a>(
    proof: &'a Proof,
    chips: &mut BTreeMap<&'a PlayerId, i128>,
) -> Result<(), String> {
    proof.verify()?;
    let log = &proof.log;
    let finishing = log.finishing_stacks.as_ref().ok_or("It was never finished.")?;
    for ((player, start), end) in log.players.iter().zip(&log.setup.stacks).zip(finishing) {
        let held = chips.insert(&player.id, (*end).into());
        ensure(held == Some((*start).into()), "A stack does not follow from the hands before.")?;
    }
    Ok(())
}
