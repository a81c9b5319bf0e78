//! The forms that lead to a table, or bring more chips to one.

#![allow(clippy::too_many_arguments, reason = "a server function has one for each field")]

use leptos::prelude::*;
use parlour_rules::RoomId;
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_service::room_path;
#[cfg(feature = "ssr")]
use parlour_ui::server::{backend, form, session};

#[cfg(feature = "ssr")]
use crate::service;

#[server(endpoint = "page/poker/play_now")]
pub(crate) async fn play_bots(
    easy_bots: Option<bool>,
    key: Option<String>,
) -> Result<String, Problem> {
    let (key, caller) = (form::key(key)?, form::player(None).await?);
    if let Some(table) = service::own_table(&backend().hall, &caller).await? {
        return form::go(room_path(table));
    }
    form::go(room_path(
        service::play_now(&backend(), &caller, &key, easy_bots == Some(true)).await?,
    ))
}

#[server(endpoint = "page/poker/join_public")]
pub(crate) async fn join_public(big_blind: u64, key: Option<String>) -> Result<String, Problem> {
    let (key, caller) = (form::key(key)?, form::player(None).await?);
    form::go_to_match(service::join_public(&backend(), &caller, &key, big_blind, None).await)
}

#[server(endpoint = "page/poker/host")]
pub(crate) async fn host_table(
    big_blind: u64,
    ante_percent: u64,
    seats: usize,
    each_hand: bool,
    hold: Option<bool>,
    for_coins: Option<bool>,
    name: Option<String>,
    key: Option<String>,
) -> Result<String, Problem> {
    use parlour_rules::poker::{Reveal, Stakes};

    let ante = big_blind.saturating_mul(ante_percent).div_ceil(100);
    let stakes = Stakes::new(big_blind / 2, big_blind, ante, seats)?;
    let reveal = if each_hand { Reveal::EachHand } else { Reveal::TableClose };
    let (key, caller) = (form::key(key)?, form::player(name).await?);
    let caller = service::paying(&caller, for_coins == Some(true));
    form::go(room_path(
        service::host(&backend(), &caller, &key, stakes, reveal, hold == Some(true)).await?,
    ))
}

#[server(endpoint = "page/poker/rebuy")]
pub(crate) async fn rebuy(
    room: RoomId,
    coins: String,
    key: Option<String>,
) -> Result<String, Problem> {
    let coins = form::number(Some(coins), parlour_ui::text!("room.join.buy_in"))?.unwrap_or(0);
    let (key, caller) = (form::key(key)?, session::player().await?);
    backend().hall.rooms().rebuy(room, &caller, &key, coins).await?;
    form::go(room_path(room))
}
