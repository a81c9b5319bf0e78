//! The server functions that every room's page uses.

use leptos::{prelude::*, server_fn::codec::Json};
use parlour_rules::{
    PlayerId, RoomCode, RoomId,
    wire::{ChatLine, MemberPage},
};
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_service::room_path;
use serde::{Deserialize, Serialize};

#[cfg(feature = "ssr")]
use crate::server::{backend, form, session};

/// What an address leads to: a room to show, or the path to redirect to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Opened {
    Here { kind: String, content: RoomContent },
    Elsewhere(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RoomContent {
    Live {
        message: String,
        invite: Option<Invite>,
    },
    /// The room has closed, and its record is what is left.
    Archived {
        room: RoomId,
        record: String,
        you: Option<PlayerId>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invite {
    /// A public room has none, and is shared by its own address.
    pub code: Option<RoomCode>,
    pub url: String,
    pub qr_svg: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Polled {
    pub build: String,
    pub message: String,
    pub chat: Vec<ChatLine>,
}

#[cfg(feature = "ssr")]
impl Invite {
    fn to(lobby: &parlour_rules::room::Lobby) -> Option<Self> {
        let path = match lobby.code() {
            Some(code) => format!("/join/{code}"),
            None if lobby.is_matched() => room_path(lobby.id),
            None => return None,
        };
        let url = session::base_url() + &path;
        let qr_svg = crate::server::qr_svg(&url);
        Some(Self { code: lobby.code().cloned(), url, qr_svg })
    }
}

/// A TV is a spectator even in a player's browser, or everyone watching it would see that player's
/// secrets.
#[cfg(feature = "ssr")]
async fn viewer(tv: bool) -> Result<Option<PlayerId>, Problem> {
    Ok(if tv { None } else { session::visitor().await?.map(|caller| caller.id) })
}

#[server(endpoint = "page/room/open", input = Json)]
pub(super) async fn open(room: String, tv: bool) -> Result<Opened, Problem> {
    let (backend, room, viewer) = (backend(), room.parse()?, viewer(tv).await?);
    let (hall, language) = (&backend.hall, crate::locale::language().code());
    match hall.rooms().look(room, viewer.as_ref()).await.map_err(Problem::from) {
        // A party's game is played on the party's page.
        Ok(snapshot) if snapshot.lobby().party().is_some() && !snapshot.lobby().has_ended() => {
            let party = snapshot.lobby().party().map_or(room, |link| link.party);
            Ok(Opened::Elsewhere(room_path(party) + if tv { "/tv" } else { "" }))
        }
        Ok(snapshot) => Ok(Opened::Here {
            kind: snapshot.kind().to_owned(),
            content: RoomContent::Live {
                message: backend.view_message(&snapshot, viewer.as_ref(), Some(language)).await?,
                invite: Invite::to(snapshot.lobby()),
            },
        }),
        Err(problem) if problem.status == 404 => {
            let kind = hall.rooms().archived_game(room).await?.ok_or(problem)?;
            let game = backend.games.get(&kind).ok_or_else(Problem::internal)?;
            let record = (game.archive)(&backend, room, viewer.as_ref()).await?;
            Ok(Opened::Here { kind, content: RoomContent::Archived { room, record, you: viewer } })
        }
        Err(problem) => Err(problem),
    }
}

#[server(endpoint = "page/room/look_up", input = Json)]
pub(super) async fn look_up(code: String, tv: bool) -> Result<Opened, Problem> {
    let code = code.parse().map_err(|invalid| Problem { status: 404, ..Problem::from(invalid) })?;
    let room = room_path(backend().hall.rooms().room_by_code(&code).await?);
    Ok(Opened::Elsewhere(if tv { format!("{room}/tv") } else { room }))
}

#[server(endpoint = "page/room/poll", input = Json)]
pub(super) async fn poll(room: RoomId, tv: bool) -> Result<Polled, Problem> {
    let (backend, viewer) = (backend(), viewer(tv).await?);
    let (rooms, language) = (backend.hall.rooms(), crate::locale::language().code());
    let snapshot = rooms.look(room, viewer.as_ref()).await?;
    let message = backend.view_message(&snapshot, viewer.as_ref(), Some(language)).await?;
    Ok(Polled { build: backend.build.to_owned(), message, chat: rooms.chat(room).await? })
}

#[server(endpoint = "page/room/members", input = Json)]
pub(super) async fn members(
    room: RoomId,
    name: String,
    skip: usize,
) -> Result<MemberPage, Problem> {
    let snapshot = backend().hall.rooms().look(room, None).await?;
    Ok(MemberPage::of(snapshot.lobby(), &name, skip))
}

/// Any move of any game, as the JSON that the socket takes. Answers with the game's reply.
#[server(endpoint = "page/room/act", input = Json)]
pub(super) async fn act(room: RoomId, key: String, command: String) -> Result<String, Problem> {
    let caller = session::player().await?;
    Ok(backend().act(room, &caller, &key.parse()?, &command).await?.reply)
}

/// Reports a player's name, or with `line` their chat line of that number.
#[server(name = SendReport, endpoint = "page/room/report", input = Json)]
pub(super) async fn report(
    room: RoomId,
    player: PlayerId,
    line: Option<u64>,
) -> Result<String, Problem> {
    let caller = session::player().await?;
    backend().hall.report(&caller, &player, line.map(|line| (room, line))).await?;
    Ok(String::new())
}

#[server(endpoint = "page/room/join")]
pub(super) async fn join_room(
    room: RoomId,
    name: Option<String>,
    coins: Option<String>,
    key: Option<String>,
) -> Result<String, Problem> {
    let (coins, key) = (form::number(coins, crate::text!("room.join.buy_in"))?, form::key(key)?);
    let caller = form::player(name).await?;
    match backend().hall.rooms().join(room, &caller, &key, coins).await.map_err(Problem::from) {
        Err(problem) if problem.error != "already_joined" => Err(problem),
        _ => form::go(room_path(room)),
    }
}

#[server(endpoint = "page/room/rematch")]
pub(super) async fn offer_rematch(room: RoomId) -> Result<String, Problem> {
    let caller = session::player().await?;
    form::go(room_path(backend().rematch(room, &caller).await?))
}

/// Joins the latest rematch of a room. If it is too late for that, its page shows why.
#[server(endpoint = "page/room/join_rematch")]
pub(super) async fn join_rematch(room: RoomId, key: Option<String>) -> Result<String, Problem> {
    let (hall, key) = (backend().hall, form::key(key)?);
    let latest = hall.rooms().latest_rematch(room).await?.unwrap_or(room);
    let Some(caller) = session::visitor().await? else { return form::go(room_path(latest)) };
    match hall.rooms().join(latest, &caller, &key, None).await.map_err(Problem::from) {
        Err(problem) if !matches!(problem.status, 404 | 409) => Err(problem),
        _ => form::go(room_path(latest)),
    }
}

/// Finds the latest rematch of a room, and with `join` takes a seat there if that is free.
#[server(endpoint = "page/room/follow", input = Json)]
pub(super) async fn follow(room: RoomId, join: bool) -> Result<Option<RoomId>, Problem> {
    let hall = backend().hall;
    let latest = hall.rooms().latest_rematch(room).await?;
    if let (Some(latest), true, Some(caller)) = (latest, join, session::visitor().await?) {
        // Whatever stops the join, such as a ticket's price, the room's own page explains.
        _ = hall.rooms().join(latest, &caller, &form::key(None)?, Some(0)).await;
    }
    Ok(latest)
}
