//! Opens and joins tables, and reads their hands, for both server functions and REST routes.

use parlour_engine::{Accepted, ActionId, Caller, Hall, Listing, Result, Seat};
use parlour_rules::{
    Coins, DAY_MS, Game, PlayerId, Refusal, RoomId,
    poker::{
        Clocks, ExtraCommand, ExtraFields, HandLog, HandRecord, LedgerLine, NightChange, Page,
        Poker, Proof, Reveal, Settings, Stakes,
    },
    room::Access,
};
use parlour_service::{
    Backend, Problem,
    api::{NamedSchemas, Routes, named},
    game::{Bounds, GameService},
    queues::Queues,
};
use parlour_ui::{locale, text};
use serde::Deserialize;
use utoipa::ToSchema;

const HANDS_PER_PAGE: usize = 20;

/// The camel-case names of `POST /api/tables` are taken too.
#[derive(Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TableSettings {
    /// Left out, half the big blind.
    #[serde(alias = "smallBlind")]
    small_blind: Option<Coins>,
    #[serde(alias = "bigBlind")]
    big_blind: Coins,
    ante: Coins,
    /// From 2 to 9.
    seats: usize,
    reveal: Reveal,
    /// Whether the first hand waits for the host's `start`.
    hold: bool,
    /// In a party, whether players buy their chips with coins. Otherwise the chips are free.
    for_coins: bool,
}

impl Default for TableSettings {
    fn default() -> Self {
        let (big_blind, seats) = (Stakes::PUBLIC[0].big_blind(), Stakes::PUBLIC[0].seats());
        Self {
            small_blind: None,
            big_blind,
            ante: 0,
            seats,
            reveal: Reveal::default(),
            hold: false,
            for_coins: false,
        }
    }
}

pub struct Service;

impl GameService for Service {
    type Rules = Poker;
    type Config = Clocks;
    type Settings = TableSettings;

    const QUEUES: Option<Queues> = Some(Queues {
        stakes: || Stakes::PUBLIC.map(|stakes| stakes.big_blind()).to_vec(),
        plays_with: 2,
        label: |big_blind| Stakes::public(big_blind).map(queue_label).unwrap_or_default(),
        join: |backend, caller, key, big_blind| {
            Box::pin(join_public(backend, caller, key, big_blind, None))
        },
    });

    async fn host(
        backend: &Backend,
        caller: &Caller,
        key: &ActionId,
        settings: TableSettings,
    ) -> Result<RoomId, Problem> {
        let TableSettings { small_blind, big_blind, ante, seats, reveal, hold, for_coins } =
            settings;
        let stakes = Stakes::new(small_blind.unwrap_or(big_blind / 2), big_blind, ante, seats)?;
        Ok(host(backend, &paying(caller, for_coins), key, stakes, reveal, hold).await?)
    }

    fn config_bounds(clocks: &Clocks) -> Vec<Bounds> {
        vec![
            ("action_ms", clocks.action_ms, 1..=DAY_MS),
            ("heartbeat_ms", clocks.heartbeat_ms, 1..=DAY_MS),
            ("reconnect_grace_ms", clocks.reconnect_grace_ms, 0..=DAY_MS),
            ("between_hands_ms", clocks.between_hands_ms, 0..=DAY_MS),
        ]
    }

    fn routes() -> Routes {
        crate::api::routes()
    }

    fn extras_schemas() -> NamedSchemas {
        [named::<ExtraFields>(), named::<ExtraCommand>()].concat()
    }

    /// Only the table's id, because a record runs to megabytes and the page loads the hands itself,
    /// a few at a time.
    async fn archive(_: &Backend, table: RoomId, _: Option<&PlayerId>) -> Result<String, Problem> {
        Ok(table.to_string())
    }
}

/// A party's table plays with the house's chips, unless its host asks for coins.
pub fn paying(caller: &Caller, for_coins: bool) -> Caller {
    let mut caller = caller.clone();
    if let Some(link) = &mut caller.party {
        link.house_pays = !for_coins;
    }
    caller
}

fn queue_label(stakes: Stakes) -> String {
    let (blinds, amount) = (crate::words::blinds(stakes), locale::number(stakes.usual_buy_in()));
    text!("poker.waiting.label", blinds = blinds, amount = amount)
}

/// The usual buy-in, or as near to it as the player can afford.
async fn affordable(hall: &Hall, caller: &Caller, stakes: Stakes) -> Result<Coins> {
    Ok(hall
        .ledger()
        .balance(&caller.id)
        .await?
        .clamp(*stakes.buy_in().start(), stakes.usual_buy_in()))
}

fn settings(backend: &Backend, stakes: Stakes) -> Settings {
    Settings { stakes, reveal: Reveal::TableClose, clocks: *backend.games.config::<Service>() }
}

/// Seats the caller at a table of their own, with a bot in every other seat.
pub async fn play_now(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    easy_bots: bool,
) -> Result<RoomId> {
    let (hall, stakes) = (&backend.hall, Stakes::PUBLIC[0]);
    let buy_in = affordable(hall, caller, stakes).await?;
    let table =
        hall.rooms().open::<Poker>(caller, key, Listing::Solo, settings(backend, stakes)).await?;
    hall.rooms().join(table, caller, key, Some(buy_in)).await?;
    if easy_bots {
        configure(hall, table, caller, key, |change| change.easy_bots = Some(true)).await?;
    }
    hall.rooms().add_bots(table, caller, key, stakes.seats() - 1).await?;
    Ok(table)
}

/// Changes a table's terms for a host who has just opened it with `key`.
async fn configure(
    hall: &Hall,
    table: RoomId,
    caller: &Caller,
    key: &ActionId,
    set: fn(&mut NightChange),
) -> Result<Accepted> {
    let mut change = NightChange::default();
    set(&mut change);
    let command = serde_json::to_string(&ExtraCommand::Configure(change))?;
    hall.rooms().act(table, caller, &key.step("configure"), &command).await
}

/// The table of bots that the caller is still sitting at, if any.
pub async fn own_table(hall: &Hall, caller: &Caller) -> Result<Option<RoomId>> {
    let mut seats = hall.rooms().seats(&caller.id).await?.into_iter();
    let is_own =
        |seat: &Seat| seat.game == Poker::KIND && seat.access == Access::Solo && seat.players > 1;
    Ok(seats.find(is_own).map(|seat| seat.room))
}

/// Seats the caller at a public table with this big blind.
pub async fn join_public(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    big_blind: Coins,
    buy_in: Option<Coins>,
) -> Result<Accepted> {
    let (hall, stakes) = (&backend.hall, Stakes::public(big_blind)?);
    let buy_in = match buy_in {
        Some(buy_in) => buy_in,
        None => affordable(hall, caller, stakes).await?,
    };
    let queue = big_blind.to_string();
    hall.rooms().matchmake::<Poker>(caller, key, &queue, settings(backend, stakes), buy_in).await
}

/// Opens an empty private table.
pub async fn open_private(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    stakes: Stakes,
    reveal: Reveal,
) -> Result<RoomId> {
    let settings = Settings { reveal, ..settings(backend, stakes) };
    backend.hall.rooms().open::<Poker>(caller, key, Listing::Private, settings).await
}

/// Opens a private table and seats its host.
pub async fn host(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    stakes: Stakes,
    reveal: Reveal,
    hold: bool,
) -> Result<RoomId> {
    let buy_in = affordable(&backend.hall, caller, stakes).await?;
    let table = open_private(backend, caller, key, stakes, reveal).await?;
    backend.hall.rooms().join(table, caller, key, Some(buy_in)).await?;
    if hold {
        configure(&backend.hall, table, caller, key, |change| change.hold = Some(true)).await?;
    }
    Ok(table)
}

async fn archived(hall: &Hall, table: RoomId, number: u16) -> Result<Option<HandRecord>> {
    Ok(match hall.rooms().page::<Poker>(table, number).await? {
        Some(Page::Hand(hand)) => Some(hand),
        _ => None,
    })
}

/// From the table while its room lasts, and after that from its last hand.
pub async fn ledger(hall: &Hall, table: RoomId) -> Result<Vec<LedgerLine>> {
    let gone = match hall.rooms().look(table, None).await {
        Ok(snapshot) => return Ok(snapshot.room::<Poker>()?.ledger()),
        Err(error) => error,
    };
    let Some(Page::Closed { hands, .. }) = hall.rooms().page::<Poker>(table, 0).await? else {
        return Err(gone);
    };
    let last = archived(hall, table, hands).await?;
    Ok(last.map(|hand| hand.closing_ledger().to_vec()).unwrap_or_default())
}

/// A finished hand or the one being played, and its table.
async fn hand(hall: &Hall, id: &str) -> Result<(RoomId, HandRecord)> {
    let missing = || Refusal::not_found("hand_not_found", "There is no hand with that id.");
    let (table, number) = RoomId::parse_part(id).ok_or_else(missing)?;
    if let Some(hand) = archived(hall, table, number).await? {
        return Ok((table, hand));
    }
    let snapshot = hall.rooms().look(table, None).await?;
    let latest = snapshot.room::<Poker>()?.latest_hand();
    let hand = match latest.filter(|hand| hand.id() == table.part(number)) {
        Some(hand) => hand.clone(),
        // The hand may have been archived since the archive was read above.
        None => archived(hall, table, number).await?.ok_or_else(missing)?,
    };
    Ok((table, hand))
}

pub async fn log(hall: &Hall, id: &str, viewer: Option<&PlayerId>) -> Result<HandLog> {
    Ok(hand(hall, id).await?.1.log(viewer))
}

pub async fn proof(hall: &Hall, id: &str, viewer: Option<&PlayerId>) -> Result<Proof> {
    let (table, hand) = hand(hall, id).await?;
    Ok(hand.proof(viewer, hall.rooms().page::<Poker>(table, 0).await?.is_some()))
}

/// A page of a table's finished hands, newest first, from the one before `before`.
pub async fn history(
    hall: &Hall,
    table: RoomId,
    before: Option<u16>,
    viewer: Option<&PlayerId>,
) -> Result<Vec<HandLog>> {
    let last = match hall.rooms().page::<Poker>(table, 0).await? {
        Some(Page::Closed { hands, .. }) => hands,
        _ => hall.rooms().look(table, None).await?.room::<Poker>()?.hands_finished(),
    };
    let mut logs = Vec::new();
    for number in (1..before.unwrap_or(u16::MAX).min(last + 1)).rev().take(HANDS_PER_PAGE) {
        logs.extend(archived(hall, table, number).await?.map(|hand| hand.log(viewer)));
    }
    Ok(logs)
}
