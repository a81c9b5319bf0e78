//! The ways into a room from a page.

use leptos::prelude::*;
use parlour_rules::classic_bingo::Calling;
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_ui::server::{backend, form};

#[server(endpoint = "page/classic_bingo/host")]
pub(crate) async fn host_night(
    balls: u64,
    calling: Calling,
    cards_each: u64,
    host_plays: bool,
    price: Option<String>,
    name: Option<String>,
    key: Option<String>,
) -> Result<String, Problem> {
    use parlour_service::{game::GameService, room_path};

    let mut options = parlour_rules::classic_bingo::Options::default();
    (options.balls, options.calling) = (Some(balls), Some(calling));
    (options.cards_each, options.host_plays) = (Some(cards_each), Some(host_plays));
    options.price = form::number(price, parlour_ui::text!("classic_bingo.host.price_field"))?;
    let (key, caller) = (form::key(key)?, form::player(name).await?);
    form::go(room_path(crate::Service::host(&backend(), &caller, &key, options).await?))
}
