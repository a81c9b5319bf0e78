//! A hand as the hall keeps it, and as one reader may see it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Action, Hand, LedgerLine, Reveal, Setup, Stakes, record::Transfer};
use crate::{
    Coins, Millis, Name, PlayerId, Refusal, RoomId,
    fair::{Entropy, Seed},
};

/// Someone who was dealt into a hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Entrant {
    pub id: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub seat: usize,
}

/// All that is fixed once the cards are shuffled.
#[derive(Serialize, Deserialize)]
pub(super) struct Deal {
    pub id: Uuid,
    pub at_ms: Millis,
    pub stakes: Stakes,
    pub reveal: Reveal,
    pub button: usize,
    /// By position.
    pub players: Vec<Entrant>,
    pub setup: Setup,
    pub seed: Seed,
    pub entropy: Vec<Entropy>,
    /// Buy-ins and cash-outs since the hand before.
    pub transfers: Vec<Transfer>,
}

impl Deal {
    pub fn position_of(&self, player: Option<&PlayerId>) -> Option<usize> {
        self.players.iter().position(|entrant| Some(&entrant.id) == player)
    }
}

/// A hand with all its secrets. They come out only through [`Self::log`] and [`Self::proof`].
#[derive(Clone, Serialize, Deserialize)]
pub struct HandRecord {
    pub(super) deal: Arc<Deal>,
    pub(super) actions: Vec<Action>,
    pub(super) finishing_stacks: Option<Vec<Coins>>,
    /// A closed table's ledger is kept with its last hand, because the released form of page 0 has
    /// no place for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) ledger: Vec<LedgerLine>,
}

impl HandRecord {
    pub fn id(&self) -> Uuid {
        self.deal.id
    }

    /// The table's final ledger, if this was its last hand.
    pub fn closing_ledger(&self) -> &[LedgerLine] {
        &self.ledger
    }

    /// `None` is a spectator.
    pub fn log(&self, viewer: Option<&PlayerId>) -> HandLog {
        let deal = &self.deal;
        let own = deal.position_of(viewer);
        let seen = |action: &Action| match *action {
            Action::Deal { position, .. } if Some(position) != own => {
                Action::Deal { position, cards: [None; 2] }
            }
            _ => action.clone(),
        };
        HandLog {
            hand_id: deal.id,
            dealt_at_ms: deal.at_ms,
            stakes: deal.stakes,
            button: deal.button,
            players: deal.players.clone(),
            setup: deal.setup.clone(),
            actions: self.actions.iter().map(seen).collect(),
            finishing_stacks: self.finishing_stacks.clone(),
        }
    }
}

/// A hand as one reader saw it, with all that is needed to play it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct HandLog {
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub hand_id: Uuid,
    pub dealt_at_ms: Millis,
    pub stakes: Stakes,
    /// A seat, which is empty if the button is dead.
    pub button: usize,
    /// By position: the first is left of the button.
    pub players: Vec<Entrant>,
    pub setup: Setup,
    /// Antes and blinds are part of the set-up, not actions.
    pub actions: Vec<Action>,
    /// `None` while the hand is being played.
    pub finishing_stacks: Option<Vec<Coins>>,
}

impl HandLog {
    pub fn table_id(&self) -> RoomId {
        RoomId::of_part(self.hand_id).0
    }

    /// Counts the table's hands from 1.
    pub fn number(&self) -> u16 {
        RoomId::of_part(self.hand_id).1
    }

    /// The position of the player whose log this is, unless it is a spectator's.
    pub fn reader(&self) -> Option<usize> {
        let own = |action: &&Action| matches!(action, Action::Deal { cards: [Some(_), _], .. });
        self.actions.iter().find(own)?.position()
    }

    /// The hand after the action at `index`.
    pub fn replay(&self, index: usize) -> Result<Hand, Refusal> {
        let Some(actions) = self.actions.get(..=index) else {
            let message = format!("This hand has {} actions, counted from 0.", self.actions.len());
            return Err(
                Refusal::not_found("action_not_found", message).with("actions", self.actions.len())
            );
        };
        if self.players.len() != self.setup.stacks.len() {
            return Err(Refusal::invalid("invalid_setup", "There must be one stack a player."));
        }
        let mut hand = Hand::new(&self.setup)?;
        actions.iter().try_for_each(|action| hand.apply(action))?;
        Ok(hand)
    }

    /// The hand after its latest action.
    pub fn replay_all(&self) -> Result<Hand, Refusal> {
        self.replay(self.actions.len().saturating_sub(1))
    }
}
