//! Paper cards: the page that prints them, and the address in their QR codes. The page is plain HTML,
//! because hundreds of cards have no need of the WASM.

use axum::{
    extract::State,
    http::{StatusCode, header, request::Parts},
    response::{Html, IntoResponse, Redirect, Response},
};
use leptos::prelude::*;
use parlour_engine::ActionId;
use parlour_rules::{
    Game, Refusal,
    classic_bingo::{Balls, Card, ClassicBingo, DeckName, Serial},
};
use parlour_service::{
    Backend, Problem,
    api::extract::{Path, Query, Viewer},
    room_path,
};
use parlour_ui::{plural, server::qr_svg, text};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::{
    card,
    decks::{Contents, Naming, Selection},
    faces::Faces,
    paper::{MAX_PRINTED, PRINT_PATH, SCAN_PATH},
};

const STYLE: &str = include_str!("print.css");
const SCRIPT: &str = "document.querySelector('button')?.addEventListener('click',()=>print())";

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Layout {
    /// 1, 2, 4 or 6. Left out, 6.
    per_page: Option<usize>,
}

/// A page of up to 600 cards, to print from a browser.
#[utoipa::path(get, path = "/classic_bingo/print", tag = "classic_bingo",
    operation_id = "print_cards", params(Naming, Contents, Selection, Layout), security(()),
    responses((status = OK, content_type = "text/html"),
        (status = BAD_REQUEST, content_type = "text/html")))]
pub async fn sheets(
    State(backend): State<Backend>,
    viewer: Viewer,
    naming: Result<Query<Naming>, Problem>,
    contents: Result<Query<Contents>, Problem>,
    layout: Result<Query<Layout>, Problem>,
    selection: Result<Query<Selection>, Problem>,
    request: Parts,
) -> Response {
    let drawn = async {
        let order = (naming?.0.name()?, contents?.0, selection?.0, layout?.0);
        draw(&backend, &viewer, &request, order).await
    };
    let (status, body) = match drawn.await {
        Ok(body) => (StatusCode::OK, body),
        Err(problem) => {
            let status = problem.status.try_into().unwrap_or(StatusCode::BAD_REQUEST);
            (status, heading(text::problem(&problem), ()).to_html())
        }
    };
    let nonce = ActionId::random().to_string();
    let policy = format!(
        "default-src 'self'; script-src 'nonce-{nonce}'; style-src 'self' 'unsafe-inline'; \
         frame-ancestors 'none'"
    );
    let page = view! {
        <!DOCTYPE html>
        <html lang=parlour_ui::locale::language().code()>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <title inner_html=text!("classic_bingo.print.title")></title>
                <link rel="icon" href=backend.asset_url("icon.svg") />
                <link rel="stylesheet" href=backend.asset_url("parlour.css") />
                <link rel="stylesheet" href=backend.asset_url("games.css") />
                <style inner_html=STYLE></style>
            </head>
            <body>
                <main inner_html=body></main>
                <script nonce=nonce inner_html=SCRIPT></script>
            </body>
        </html>
    };
    (status, [(header::CONTENT_SECURITY_POLICY, policy)], Html(page.to_html())).into_response()
}

fn heading(note: String, action: impl IntoView + 'static) -> AnyView {
    view! {
        <header class="page narrow">
            <div class="panel">
                <h1>{text!("classic_bingo.print.title")}</h1>
                <p>{note}</p>
                {action}
            </div>
        </header>
    }
    .into_any()
}

async fn draw(
    backend: &Backend,
    viewer: &Viewer,
    request: &Parts,
    (name, mut contents, selection, layout): (DeckName, Contents, Selection, Layout),
) -> Result<String, Problem> {
    let (scan_url, numbers) = (backend.base_url(request) + SCAN_PATH, selection.numbers()?);
    let per_page = layout.per_page.unwrap_or(6);
    if ![1, 2, 4, 6].contains(&per_page) || numbers.len() > MAX_PRINTED {
        let message = "Print up to 600 cards at a time, with 1, 2, 4 or 6 on a page.";
        return Err(Refusal::invalid("invalid_layout", message).into());
    }
    contents.language.get_or_insert_with(|| parlour_ui::locale::language().code().into());
    let (deck, balls, items) = contents.for_print(backend, viewer.id(), &name).await?;
    let query = request.uri.query().unwrap_or_default().to_owned();
    let edition = items.as_ref().map(|items| items.edition.clone());
    let play_path = (items.is_some() && contents.room.is_none())
        .then(|| format!("/{}?{query}", ClassicBingo::KIND));
    let faces = match contents.room {
        Some(room) => Faces::in_room(items, room),
        // The edition is in the address because browsers keep these pictures for a day.
        None => {
            let query = format!("?{query}&edition={}", edition.as_deref().unwrap_or_default());
            Faces::with_pictures(items, format!("{PRINT_PATH}/pictures/"), query)
        }
    };
    let write = move || {
        let cards = deck.cards(numbers.clone());
        let deck_label = match edition {
            Some(edition) => text!("classic_bingo.print.edition", deck = name, edition = edition),
            None => name.to_string(),
        };
        let sheet = |cards: &[Card]| {
            let class = format!("paper-sheet of-{} per-{per_page}", card::size_name(balls));
            let cards = cards
                .iter()
                .map(|card| paper_card(card, &faces, &deck_label, &scan_url))
                .collect_view();
            view! { <div class=class>{cards}</div> }
        };
        let list = format!("{}-{}", numbers.start(), numbers.end());
        let pages = cards.len().div_ceil(per_page);
        let note = plural!("classic_bingo.print.note", count = pages, deck = name, list = list);
        let button = view! {
            <button class="button primary">{text!("classic_bingo.print.print")}</button>
            {play_path.map(|path| view! { <a href=path>{text!("classic_bingo.print.play")}</a> })}
        };
        let credits =
            faces.credits().map(|credits| view! { <div class="paper-credits">{credits}</div> });
        let is_wide = balls == Balls::NINETY && per_page == 1;
        let turn =
            is_wide.then(|| view! { <style inner_html="@page { size: landscape }"></style> });
        Ok((turn, heading(note, button), cards.chunks(per_page).map(sheet).collect_view(), credits)
            .to_html())
    };
    Ok(parlour_ui::locale::in_background(write).await?)
}

fn paper_card(card: &Card, faces: &Faces, deck: &str, scan_url: &str) -> AnyView {
    let square = |_, number: u8| view! { <span>{faces.face(number)}</span> }.into_any();
    view! {
        <div class="paper-card">
            {card::grid(&card.rows, square)}
            <div class="paper-label">
                <div class="paper-qr" aria-hidden="true" inner_html=qr_svg(&format!("{scan_url}{}", card.serial))></div>
                <b>{card.serial.to_string()}</b>
                <bdi>{deck.to_string()}</bdi>
            </div>
        </div>
    }
    .into_any()
}

/// Takes a host who scans a card with a phone's camera to their desk, with the serial filled in.
#[utoipa::path(get, path = "/classic_bingo/card/{serial}", tag = "classic_bingo",
    operation_id = "scan_card", params(("serial" = String, Path)), security(()),
    responses((status = SEE_OTHER)))]
pub async fn scan(
    State(backend): State<Backend>,
    viewer: Viewer,
    Path(serial): Path<String>,
) -> Result<Redirect, Problem> {
    let (serial, rooms): (Serial, _) = (serial.parse()?, backend.hall.rooms());
    if let Some(player) = viewer.id() {
        let seats = rooms.seats(player).await?;
        for seat in seats.iter().filter(|seat| seat.game == ClassicBingo::KIND) {
            if rooms.look(seat.room, None).await?.lobby().is_host(player) {
                return Ok(Redirect::to(&format!("{}?card={serial}", room_path(seat.room))));
            }
        }
    }
    Ok(Redirect::to(&format!("/{}?card={serial}", ClassicBingo::KIND)))
}
