//! The ways into a room from a page.
#![allow(clippy::too_many_arguments, reason = "each field of a form is an argument")]

use leptos::{prelude::*, server_fn::codec::Json};
use parlour_rules::classic_bingo::{Calling, Style};
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_ui::server::{backend, form, session};

use crate::sources::Sources;

/// The fields that a form has in place of `balls`.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct ItemFields {
    set: String,
    pack: Option<String>,
    style: Style,
    card_size: u64,
    deck: String,
}

#[server(endpoint = "page/classic_bingo/host")]
pub(crate) async fn host_night(
    balls: Option<u64>,
    items: Option<ItemFields>,
    calling: Calling,
    cards_each: u64,
    host_plays: bool,
    price: Option<String>,
    name: Option<String>,
    key: Option<String>,
) -> Result<String, Problem> {
    use parlour_service::{game::GameService, room_path};

    let mut options = parlour_rules::classic_bingo::Options::default();
    (options.balls, options.calling) = (balls, Some(calling));
    if let Some(ItemFields { set, pack, style, card_size, deck }) = items {
        (options.set, options.pack, options.deck) = (Some(set), pack, Some(deck));
        (options.style, options.card_size) = (Some(style), Some(card_size));
    }
    (options.cards_each, options.host_plays) = (Some(cards_each), Some(host_plays));
    options.price = form::number(price, parlour_ui::text!("classic_bingo.host.price_field"))?;
    let (key, caller) = (form::key(key)?, form::player(name).await?);
    form::go(room_path(crate::Service::host(&backend(), &caller, &key, options).await?))
}

/// What the visitor can play with, and more about the source that the page's address names.
#[server(name = ListSources, endpoint = "page/classic_bingo/sources", input = Json)]
pub(crate) async fn sources(set: Option<String>, pack: Option<String>) -> Result<Sources, Problem> {
    let (backend, visitor) = (backend(), session::visitor().await?.map(|caller| caller.id));
    let packs = backend.catalog(None).await?.packs().map(String::from).collect();
    let sets = parlour_ui::sets::mine().await?.into_iter().map(|set| (set.id, set.title)).collect();
    let chosen = match set {
        Some(set) => {
            let source = crate::stock::describe(&backend, visitor.as_ref(), &set, pack.as_deref());
            Some(source.await.map_err(Problem::from))
        }
        None => None,
    };
    Ok(Sources { packs, sets, chosen })
}
