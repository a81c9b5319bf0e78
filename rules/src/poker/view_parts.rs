//! A table's view as the part that everyone sees and the part that is the viewer's own.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Card, Hand, Night, Options, PlayerView, Reveal, SidePot, Stakes, Street, View, view::is_default,
};
use crate::{Coins, Millis, PlayerId, RoomId, fair::Digest};

/// The fields of [`View`] that are the same for every viewer. They are described there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PublicView {
    pub table_id: RoomId,
    pub street: Street,
    pub pot: Coins,
    pub current_bet: Coins,
    pub players: Vec<PlayerView>,
    pub side_pots: Vec<SidePot>,
    pub hand_id: Option<Uuid>,
    pub to_act: Option<PlayerId>,
    pub board: Vec<Card>,
    pub button: Option<usize>,
    pub stakes: Stakes,
    pub turn: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<(Millis, Millis)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runout: Option<(u8, Millis)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reveal: Reveal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deck_commitment: Option<Digest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_commitment: Option<Digest>,
    /// See [`ExtraFields`], as for the next field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub night: Option<Night>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<RoomId>,
}

/// The fields that a table's state may have besides those of [`View`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = TableExtras))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ExtraFields {
    /// Sent once the host has changed any of it.
    pub night: Night,
    /// The tournament that runs this table.
    pub tournament: Option<RoomId>,
    /// On the viewer's turn, what is left in their time bank, unless it is full.
    pub time_bank_ms: Option<Millis>,
}

impl PublicView {
    pub(super) fn of(view: View) -> Self {
        Self {
            table_id: view.table_id,
            street: view.street,
            pot: view.pot,
            current_bet: view.current_bet,
            players: view.players,
            side_pots: view.side_pots,
            hand_id: view.hand_id,
            to_act: view.to_act,
            board: view.board,
            button: view.button,
            stakes: view.stakes,
            turn: view.turn,
            clock_ms: view.clock_ms,
            runout: view.runout,
            reveal: view.reveal,
            deck_commitment: view.deck_commitment,
            next_commitment: view.next_commitment,
            night: None,
            tournament: None,
        }
    }
}

/// The fields of [`View`] that depend on the viewer. A spectator's are empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OwnView {
    pub hole_cards: Vec<Card>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub options: Option<Options>,
    /// See [`ExtraFields`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_bank_ms: Option<Millis>,
}

impl OwnView {
    pub(super) fn of(hand: &Hand, position: Option<usize>) -> Self {
        let Some(position) = position else { return Self::default() };
        Self {
            hole_cards: hand.players[position].cards.into_iter().flatten().collect(),
            options: (hand.to_act() == Some(position)).then(|| hand.options()).flatten(),
            time_bank_ms: None,
        }
    }
}
