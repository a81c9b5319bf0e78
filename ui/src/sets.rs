//! What a game's pages need to offer a member's set.

use leptos::{prelude::*, server_fn::codec::Json};
use leptos_router::hooks::use_query_map;
use parlour_rules::sets::{SetId, Summary};
use parlour_service::Problem;

#[cfg(feature = "ssr")]
use crate::server::{backend, session};

/// A button on a set's page, which leads to `path` with `set=ID` in the query.
pub struct SetOffer {
    pub label: fn() -> &'static str,
    pub path: &'static str,
    pub is_for_owner: bool,
    /// Whether the set has what the game needs.
    pub fits: fn(&Summary) -> bool,
}

/// The set that the page's address names.
pub fn chosen() -> Option<SetId> {
    use_query_map().read_untracked().get_str("set")?.parse().ok()
}

#[server(name = GetSetSummary, endpoint = "page/sets/summary", input = Json)]
pub async fn summary(set: SetId) -> Result<Summary, Problem> {
    Ok(backend().hall.sets().summary(&set).await?)
}

/// The visitor's own sets, the last changed first.
#[server(name = GetOwnSets, endpoint = "page/sets/mine", input = Json)]
pub async fn mine() -> Result<Vec<Summary>, Problem> {
    let Some(visitor) = session::visitor().await? else { return Ok(Vec::new()) };
    Ok(backend().hall.sets().list(&visitor.id).await?)
}
