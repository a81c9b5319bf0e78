//! What an operator can see and do. The console and the commands both come through here, so each
//! operation exists once, and is logged whoever asks for it.

mod appearance;
mod checks;
mod collusion;
mod log;
mod people;
mod reports;
mod rooms;
mod search;
mod sets;

pub use appearance::SettingsChange;
pub use checks::{LastAudit, Overview};
pub use collusion::{Collusion, SharedOrigin};
pub use log::{Action, LogEntry};
use parlour_rules::Refusal;
pub use people::{Person, Profile};
pub use reports::Report;
pub(crate) use reports::Reports;
pub use rooms::LiveRoom;

use crate::{ActionId, Caller, Hall, Result};

const PAGE_SIZE: usize = 20;

/// Proof that the caller is an operator, or has the hall's storage at a command line.
#[derive(Clone)]
pub struct Operator {
    hall: Hall,
    /// `None` at a command line.
    by: Option<Person>,
    request: ActionId,
}

/// Part of a long list.
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass it as `after` for the next page.
    pub next: Option<String>,
}

impl<T> Page<T> {
    /// A page of a list that is all in memory. `after` counts the items that came before.
    pub fn of(all: Vec<T>, after: Option<&str>) -> Result<Self> {
        let skip = parse_skip(after)?;
        Ok(Self::starting_at(skip, all.into_iter().skip(skip).take(PAGE_SIZE + 1).collect()))
    }

    /// `items` has one more than fits, if there is another page.
    fn starting_at(skip: usize, mut items: Vec<T>) -> Self {
        let next = (items.len() > PAGE_SIZE).then(|| (skip + PAGE_SIZE).to_string());
        items.truncate(PAGE_SIZE);
        Self { items, next }
    }
}

impl Page<String> {
    /// Like [`Page::starting_at`], for a list whose pages follow the last id of the one before.
    fn of_ids(mut ids: Vec<String>) -> Self {
        let has_more = ids.len() > PAGE_SIZE;
        ids.truncate(PAGE_SIZE);
        Self { next: ids.last().filter(|_| has_more).cloned(), items: ids }
    }
}

fn parse_skip(after: Option<&str>) -> Result<usize, Refusal> {
    after.map_or(Ok(0), |after| after.parse::<u32>().map(|it| it as usize).map_err(|_| bad_page()))
}

fn bad_page() -> Refusal {
    Refusal::invalid("invalid_page", "`after` must be the `next` of the page before.")
}

impl Hall {
    /// Fails unless the caller is an operator at this moment. `request` is the idempotency key.
    pub async fn operator(&self, caller: &Caller, request: ActionId) -> Result<Operator> {
        if !self.accounts().is_operator(&caller.id).await? {
            let message = "Only an operator of this hall can do that.";
            return Err(Refusal::forbidden("not_operator", message).into());
        }
        Ok(Operator { hall: self.clone(), by: Some(caller.into()), request })
    }

    pub fn command_line(&self) -> Operator {
        Operator { hall: self.clone(), by: None, request: ActionId::random() }
    }

    /// Makes the caller the first operator, by the token that a hall without one prints.
    pub async fn claim(&self, caller: &Caller, token: &str) -> Result<()> {
        // Whoever repeats a request that succeeded gets the same answer.
        if self.accounts().is_operator(&caller.id).await? {
            return Ok(());
        }
        self.accounts().accept_invitation(caller, token).await?;
        let operator = self.operator(caller, ActionId::random()).await?;
        operator.welcome(&Person::from(caller)).await
    }
}
