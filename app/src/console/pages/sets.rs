//! Members' sets, and what is in one.

use leptos::prelude::*;
use parlour_engine::{Page, Result};
use parlour_rules::sets::{FileId, Item, Summary};
use parlour_ui::text;

use super::{
    Desk,
    parts::{Action, cards, pager, person_link},
};
use crate::{
    account::lists::ago,
    sets::{counts, megabytes},
};

pub(super) async fn list(desk: &Desk<'_>) -> Result<AnyView> {
    let (Page { items, next }, mut sets) = (desk.operator.sets(desk.after).await?, Vec::new());
    for set in items {
        let look = view! { <a class="button compact" href=format!("/admin/set?id={}", set.id)>{text!("console.sets.look")}</a> };
        sets.push(card(desk, &set, look.into_any()).await?);
    }
    let sets = cards(text!("console.sets.heading"), sets, text!("console.sets.none"));
    Ok((sets, pager(desk, "/admin/sets?", next)).into_any())
}

pub(super) async fn set(desk: &Desk<'_>) -> Result<AnyView> {
    let id = desk.query.get("id").unwrap_or_default().parse()?;
    let (set, items) = match desk.operator.read_set(&id).await {
        // This page is drawn again once its set has been removed.
        Err(error) if error.has_code("set_not_found") => return list(desk).await,
        read => read?,
    };
    let Page { items, next } = Page::of(items, desk.after)?;
    let items = view! { <ul class="panel set-sample">{items.iter().map(item).collect_view()}</ul> };
    let pager = pager(desk, &format!("/admin/set?id={id}&"), next);
    let heading = view! { <h2>{text!("console.sets.heading")}</h2> };
    Ok((heading, card(desk, &set, ().into_any()).await?, items, pager).into_any())
}

async fn card(desk: &Desk<'_>, set: &Summary, look: AnyView) -> Result<AnyView> {
    let owner = desk.operator.profile(&set.owner).await?.map(|it| person_link(&it.person));
    let when = ago(desk.hall.now_ms(), set.changed_ms);
    let ask = (text!("console.sets.ask", title = set.title), text!("console.sets.cost"));
    let card = view! {
        <article class="panel set-card">
            <h3><bdi>{set.title.clone()}</bdi></h3>
            {counts(set)}
            <p class="small soft">{owner} " · " {text!("console.sets.note", when = when, size = megabytes(set.bytes))}</p>
            <div class="row fill">
                {look}
                <Action to=format!("/api/admin/sets/{}/remove", set.id) button="button compact danger" label=text!("console.sets.remove") ask done=text!("console.sets.done") />
            </div>
        </article>
    };
    Ok(card.into_any())
}

fn item(item: &Item) -> AnyView {
    let url = |file: &FileId| format!("/api/admin/uploads/{file}");
    let texts =
        Vec::from_iter(item.question.iter().chain(item.answers()).chain(&item.credit).cloned());
    view! {
        <li class="set-file">
            <p><bdi>{texts.join(" · ")}</bdi></p>
            {item.picture.as_ref().map(|file| view! { <img src=url(file) alt="" loading="lazy" /> })}
            {item.sound.as_ref().map(|file| view! { <audio src=url(file) controls preload="none"></audio> })}
        </li>
    }
    .into_any()
}
