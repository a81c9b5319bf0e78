//! The server's side of the [list of queues](crate::queues).

use std::{cmp::Reverse, time::Duration};

use leptos::prelude::*;
use parlour_engine::{Accepted, ActionId, Caller};
use parlour_rules::{
    Coins, Refusal, RoomId,
    room::{Access, RoomCommand},
};
use parlour_service::{
    Backend, Problem,
    queues::{LiveGame, Queue},
    room_path,
};

use crate::{plural, text};

const MAX_AGE: Duration = Duration::from_secs(1);
const GAMES_SHOWN: usize = 3;

pub(crate) async fn draw(backend: &Backend, waiting_in: Option<RoomId>) -> Result<String, Problem> {
    let lobby = backend.public_lobby(MAX_AGE).await?;
    let mut queues = Vec::from_iter(lobby.queues.iter().filter(|queue| queue.waiting > 0));
    if let Some(room) = waiting_in {
        let own = backend.hall.rooms().look(room, None).await?;
        let is_own = |it: &Queue| {
            it.game == own.kind()
                && own.lobby().access == Access::Matched { queue: it.stake.to_string() }
        };
        queues.retain(|queue| !is_own(queue));
        let label = text!("queues.move");
        let rows = Vec::from_iter(queues.iter().map(|queue| queue_row(backend, queue, label)));
        let others = view! {
            <h2>{text!("queues.elsewhere")}</h2>
            <input type="hidden" name="waiting_in" value=room.to_string() />
            <ul>{rows}</ul>
        };
        return Ok(if queues.is_empty() { String::new() } else { others.to_html() });
    }
    if lobby.queues.is_empty() {
        return Ok(String::new());
    }
    let mut live = Vec::from_iter(&lobby.live);
    live.sort_by_key(|game| Reverse(game.people));
    let waiting = queues.iter().map(|queue| queue_row(backend, queue, text!("queues.join")));
    let playing = live.into_iter().take(GAMES_SHOWN).map(|game| game_row(backend, game));
    let rows = Vec::from_iter(waiting.chain(playing));
    let online = (lobby.online > 0).then(|| plural!("queues.online", count = lobby.online));
    let board = view! {
        <div class="row spread">
            <h2>{text!("queues.heading")}</h2>
            <p class="small soft">{online}</p>
        </div>
        {queues.is_empty().then(|| view! { <p class="soft">{text!("queues.nobody")}</p> })}
        {(!rows.is_empty()).then(|| view! { <ul>{rows}</ul> })}
    };
    Ok(board.to_html())
}

fn label(backend: &Backend, game: &str, stake: Coins) -> String {
    let queues = backend.games.get(game).and_then(|game| game.queues);
    queues.map(|queues| (queues.label)(stake)).unwrap_or_default()
}

fn queue_row(backend: &Backend, queue: &Queue, action: &'static str) -> AnyView {
    let who = match &queue.names[..] {
        [name] => text!("queues.alone", name = name),
        [name, ..] => plural!("queues.several", count = queue.waiting - 1, name = name),
        [] => String::new(),
    };
    view! {
        <li>
            <p><b>{who}</b> <small>{label(backend, queue.game, queue.stake)}</small></p>
            <button class="button compact mint" name="queue" value=format!("{} {}", queue.game, queue.stake) data-costly="">
                {action}
            </button>
        </li>
    }
    .into_any()
}

fn game_row(backend: &Backend, game: &LiveGame) -> AnyView {
    view! {
        <li>
            <p>
                <b>{plural!("queues.playing", count = game.people)}</b>
                <small>{label(backend, game.game, game.stake)}</small>
            </p>
            <a class="button compact" href=room_path(game.room)>{text!("queues.watch")}</a>
        </li>
    }
    .into_any()
}

pub(crate) async fn join(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    queue: &str,
    waiting_in: Option<RoomId>,
) -> parlour_engine::Result<Accepted> {
    let found = queue.split_once(' ').and_then(|(kind, stake)| {
        let queues = backend.games.offered().find(|game| game.kind == kind)?.queues?;
        Some((queues, stake.parse().ok()?))
    });
    let (queues, stake) =
        found.ok_or_else(|| Refusal::not_found("unknown_queue", "There is no such queue."))?;
    // The old seat goes only once there is a new one, so that a refusal loses nothing. It stays if
    // somebody has joined it meanwhile, because leaving might then cost the stake.
    let joined = (queues.join)(backend, caller, key, stake).await?;
    let rooms = backend.hall.rooms();
    if let Some(old) = waiting_in.filter(|old| *old != joined.room)
        && rooms.look(old, None).await.is_ok_and(|room| room.lobby().members.len() == 1)
    {
        _ = rooms.ask(old, caller, &key.step("leave"), RoomCommand::Leave).await;
    }
    Ok(joined)
}
