//! Which paper cards are in play.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize, Serializer};

use super::LAST_PAPER_CARD;
use crate::Refusal;

const MAX_CARDS: usize = 6_000;
const MAX_RUNS: usize = 50;

/// A set of card numbers, written as a print dialog takes pages.
///
/// ```
/// # use parlour_rules::classic_bingo::Paper;
/// let paper: Paper = "75, 1 - 40, 31–60".parse()?;
/// assert_eq!((paper.to_string(), paper.count()), ("1-60, 75".to_owned(), 61));
/// # Ok::<(), parlour_rules::Refusal>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Paper(Vec<RangeInclusive<u16>>);

impl Paper {
    /// The first `count` cards of the deck.
    pub fn first(count: u64) -> Result<Self, Refusal> {
        if count == 0 { Ok(Self::default()) } else { format!("1-{count}").parse() }
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|run| run.len()).sum()
    }

    pub fn contains(&self, number: u16) -> bool {
        self.0.iter().any(|run| run.contains(&number))
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = RangeInclusive<u16>> {
        self.0.iter().cloned()
    }
}

impl FromStr for Paper {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let read_run = |run: &str| {
            let (first, last) =
                run.split_once(['-', '–']).or(run.split_once(" to ")).unwrap_or((run, run));
            let (first, last): (u16, u16) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (1 <= first && first <= last && last <= LAST_PAPER_CARD).then_some((first, last))
        };
        let runs = typed.split([',', ';']).filter(|run| !run.trim().is_empty()).map(read_run);
        let mut runs: Vec<_> = runs.collect::<Option<_>>().ok_or_else(|| {
            let message = "Paper cards have numbers from 1 to 9996. List them like 1-60, 75.";
            Refusal::invalid("invalid_paper", message)
        })?;
        runs.sort_unstable();
        let mut paper = Self::default();
        for (first, last) in runs {
            match paper.0.last_mut().filter(|run| first <= run.end() + 1) {
                Some(run) => *run = *run.start()..=last.max(*run.end()),
                None => paper.0.push(first..=last),
            }
        }
        if paper.count() > MAX_CARDS || paper.0.len() > MAX_RUNS {
            let message = "At most 6,000 paper cards can be in play, in at most 50 runs.";
            return Err(Refusal::invalid("too_much_paper", message));
        }
        Ok(paper)
    }
}

impl TryFrom<String> for Paper {
    type Error = Refusal;

    fn try_from(typed: String) -> Result<Self, Refusal> {
        typed.parse()
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write_run = |run: RangeInclusive<u16>| match run.into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        f.write_str(&Vec::from_iter(self.runs().map(write_run)).join(", "))
    }
}

impl Serialize for Paper {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
