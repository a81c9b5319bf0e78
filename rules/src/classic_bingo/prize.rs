//! What is played for.

use serde::{Deserialize, Serialize};

use super::{Balls, Pattern};
use crate::{Refusal, ids::breaks_layout, text};

pub const MAX_PRIZES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoPrize))]
#[non_exhaustive]
pub struct Prize {
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub pattern: Pattern,
    /// What the host calls it, such as "A bottle of wine".
    pub name: Option<String>,
    /// Its weight when the pot is split.
    pub share: u64,
}

/// A prize as a host asks for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoPrizeRequest))]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a prize is a pattern, or an object with a `pattern`, a `name` and a `share`"
)]
pub enum PrizeRequest {
    Pattern(String),
    Detailed {
        pattern: String,
        name: Option<String>,
        /// Left out, the first prize has 1 share, the second 2, and so on.
        share: Option<u64>,
    },
}

impl Prize {
    pub const MAX_NAME_CHARS: usize = 40;
    pub const MAX_SHARE: u64 = 100;

    pub(super) fn usual(balls: Balls) -> Vec<Self> {
        let patterns: &[_] = match balls {
            Balls::NINETY => &[Pattern::Line, Pattern::TwoLines, Pattern::FullHouse],
            // With so few items, nearly every card would be full on the same call.
            _ if usize::from(balls.count()) < balls.rows().pow(2) + 3 => &[Pattern::Line],
            _ => &[Pattern::Line, Pattern::FullHouse],
        };
        (1..).zip(patterns).map(|(share, &pattern)| Self { pattern, name: None, share }).collect()
    }

    pub(super) fn read_all(requests: Vec<PrizeRequest>) -> Result<Vec<Self>, Refusal> {
        let read = |(place, request)| {
            let (pattern, name, share) = match request {
                PrizeRequest::Pattern(pattern) => (pattern, None, None),
                PrizeRequest::Detailed { pattern, name, share } => (pattern, name, share),
            };
            let name = name.filter(|name| !text::is_blank(name)).map(|name| name.trim().into());
            Ok(Self { pattern: pattern.parse()?, name, share: share.unwrap_or(place) })
        };
        (1..).zip(requests).map(read).collect()
    }

    pub(super) fn check(&self, balls: Balls) -> Result<(), Refusal> {
        let name = self.name.as_deref().unwrap_or_default();
        if name.chars().count() > Self::MAX_NAME_CHARS || name.chars().any(breaks_layout) {
            let message = "A prize's name is one line of at most 40 characters.";
            return Err(Refusal::invalid("invalid_prize_name", message));
        }
        if !(1..=Self::MAX_SHARE).contains(&self.share) {
            return Err(Refusal::invalid("invalid_share", "A prize has 1 to 100 shares."));
        }
        match self.pattern {
            pattern if pattern.suits(balls) => Ok(()),
            Pattern::Drawn(_) if balls.has_free_centre() => {
                let message = "A drawn pattern needs a square besides the free centre.";
                Err(Refusal::invalid("empty_pattern", message))
            }
            pattern => {
                let (rows, columns) = (balls.rows(), balls.columns());
                let message = format!("A card of {rows} by {columns} has no pattern {pattern}.");
                Err(Refusal::invalid("unsuitable_pattern", message).with("pattern", pattern))
            }
        }
    }
}

impl From<Prize> for PrizeRequest {
    fn from(Prize { pattern, name, share }: Prize) -> Self {
        Self::Detailed { pattern: pattern.to_string(), name, share: Some(share) }
    }
}
