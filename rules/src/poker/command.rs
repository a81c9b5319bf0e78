use serde::{Deserialize, Serialize};

use crate::{
    Coins, Refusal,
    fair::{Digest, Entropy},
};

/// A player's move. The hall reads its `actionId` and `playerId`, so they are not listed here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PlayerAction))]
#[serde(rename_all = "camelCase")]
pub struct Command {
    #[serde(rename = "type")]
    pub kind: CommandKind,
    /// For `bet` and `raise`, the total on this street. For `call`, optionally the chips it adds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<Coins>,
    /// The `turn` of the state that this answers. If the table has moved on, the move is refused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    /// If given, it must be this table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table_id: Option<String>,
    /// For `entropy`: the `nextCommitment` that it answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commitment: Option<Digest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entropy: Option<Entropy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PlayerActionType))]
#[serde(rename_all = "camelCase")]
pub enum CommandKind {
    Fold,
    Check,
    Call,
    Bet,
    Raise,
    /// Deal me into the next hand, posting a big blind if I would otherwise have to wait.
    PostBlind,
    /// I am ready for the next hand.
    Next,
    SitOut,
    /// Deal me in again when that costs nothing extra.
    SitIn,
    /// My part of the next hand's shuffle.
    Entropy,
}

impl From<CommandKind> for Command {
    fn from(kind: CommandKind) -> Self {
        Self { kind, amount: None, turn: None, table_id: None, commitment: None, entropy: None }
    }
}

impl CommandKind {
    pub fn with_amount(self, amount: Coins) -> Command {
        Command { amount: Some(amount), ..self.into() }
    }
}

impl Command {
    pub fn add_entropy(commitment: Digest, entropy: Entropy) -> Self {
        Self { commitment: Some(commitment), entropy: Some(entropy), ..CommandKind::Entropy.into() }
    }

    pub(super) fn required_amount(&self) -> Result<Coins, Refusal> {
        self.amount
            .ok_or_else(|| Refusal::invalid("missing_amount", "This action needs an amount."))
    }
}
