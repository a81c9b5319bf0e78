//! Who is online, finding a person, and one person's page.

use leptos::prelude::*;
use parlour_engine::{Caller, Error, Page, Person, Profile, Result};
use parlour_rules::{MAX_COINS, Name, text::is_blank};
use parlour_ui::{
    text,
    widgets::{Amount, Avatar},
};

use super::{
    Desk,
    parts::{Action, encode, pager, panel, person_path},
    rooms,
};
use crate::account::lists::entries;

pub(super) async fn list(desk: &Desk<'_>) -> Result<AnyView> {
    let wanted = desk.query.get("name").filter(|name| !is_blank(name)).map(String::from);
    let (heading, none, path, Page { items, next }) = match &wanted {
        Some(name) => (
            text!("console.people.found"),
            text!("console.people.none_found"),
            format!("/admin/people?name={}&", encode(name)),
            desk.operator.search(name, desk.after).await?,
        ),
        None => (
            text!("console.people.online"),
            text!("console.people.none_online"),
            "/admin/people?".into(),
            desk.operator.online(desk.after).await?,
        ),
    };
    let none = if next.is_some() { text!("console.people.none_yet") } else { none };
    let row = |profile: Profile| {
        view! {
            <li>
                <a href=person_path(&profile.person)>
                    <span><b><bdi>{profile.person.name.to_string()}</bdi></b> " " {tags(&profile)} <small>{kind(desk, &profile)}</small></span>
                    <Amount coins=profile.balance />
                </a>
            </li>
        }
        .into_any()
    };
    let rows = entries(items.into_iter().map(row).collect(), none);
    Ok(view! {
        <form class="inline-form" method="get" action="/admin/people" role="search">
            <label class="field">
                {text!("console.people.search")}
                <input name="name" type="search" value=wanted autocomplete="off" autocapitalize="none" />
            </label>
            <button class="button">{text!("console.people.find")}</button>
        </form>
        {panel(heading, (rows, pager(desk, &path, next)))}
    }
    .into_any())
}

pub(super) async fn person(desk: &Desk<'_>, you: &Caller) -> Result<AnyView> {
    let person = desk.operator.person(&desk.query.get("id").unwrap_or_default()).await?;
    let profile =
        desk.operator.profile(&person.player_id).await?.ok_or_else(Error::no_such_player)?;
    let mut seats = Vec::new();
    for seat in desk.operator.seats(&person).await? {
        seats.extend(desk.operator.room(seat.room).await?.map(|room| rooms::card(desk, room)));
    }
    let reset = profile.login.is_some().then(|| {
        view! { <Action to=route(&person, "reset") label=text!("console.person.reset") then="share" /> }
    });
    let access = match profile.is_banned {
        true => view! {
            <Action to=route(&person, "lift-ban") label=text!("console.person.lift") done=text!("console.person.lifted") />
        }
        .into_any(),
        false => (person.player_id != you.id).then(|| ban(&person)).into_any(),
    };
    let title = text!("console.grant.ask", name = person.name, coins = "{}");
    let ask = (title, text!("console.grant.cost"));
    Ok(view! {
        <section class="panel stage profile-head">
            <Avatar name=person.name.clone() />
            <h2><bdi>{person.name.to_string()}</bdi></h2>
            <Amount coins=profile.balance />
            <p class="small soft">{kind(desk, &profile)} " " {tags(&profile)}</p>
        </section>
        <section class="panel">
            {rename(&person)}
            <Action to=route(&person, "grant") class="inline-form" button="button" label=text!("console.grant.button") ask done=text!("console.grant.done")>
                <label class="field">
                    {text!("console.grant.field")}
                    <input name="coins" type="number" min="1" max=MAX_COINS.to_string() required />
                </label>
            </Action>
            <div class="row fill">{reset} {access}</div>
        </section>
        {(!seats.is_empty()).then(|| view! { <h2>{text!("console.person.seats")}</h2> {seats} })}
    }
    .into_any())
}

pub(super) fn rename(person: &Person) -> AnyView {
    view! {
        <Action to=route(person, "name") class="inline-form" button="button" label=text!("console.person.rename") done=text!("console.person.renamed")>
            <label class="field">
                {text!("console.person.new_name")}
                <input name="name" maxlength=Name::MAX_CHARS autocomplete="off" required />
            </label>
        </Action>
    }
    .into_any()
}

pub(super) fn ban(person: &Person) -> AnyView {
    let ask = (text!("console.ban.ask", name = person.name), text!("console.ban.cost"));
    view! {
        <Action to=route(person, "ban") button="button compact danger" label=text!("console.ban.button") ask done=text!("console.ban.done") />
    }
    .into_any()
}

fn route(person: &Person, action: &str) -> String {
    format!("/api/admin/players/{}/{action}", encode(person.player_id.as_str()))
}

/// Tells apart people of the same name.
fn kind(desk: &Desk, Profile { person, login, .. }: &Profile) -> String {
    let id = person.player_id.as_str();
    match login {
        Some(login) => text!("console.people.member", login = login),
        None if desk.hall.accounts().issuer().is_some() => id.into(),
        None => text!("console.people.guest", id = String::from_iter(id.chars().take(8))),
    }
}

fn tags(profile: &Profile) -> AnyView {
    let operator = profile.is_operator.then_some(("tag gold", text!("console.people.operator")));
    let banned = profile.is_banned.then_some(("tag coral", text!("console.people.banned")));
    let tag = |(class, label)| view! { <span class=class>{label}</span> " " };
    operator.into_iter().chain(banned).map(tag).collect_view().into_any()
}
