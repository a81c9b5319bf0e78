//! `/sets/ID`: the page that a set's link leads to. It offers games, and holds no answer.

use leptos::{html::Input, prelude::*, server_fn::codec::Json, task::spawn_local};
use leptos_meta::{Meta, Title};
use leptos_router::hooks::use_navigate;
use parlour_rules::{
    Name,
    sets::{SetId, Summary},
};
use parlour_service::{Problem, set_path};
use parlour_ui::{
    rich, text,
    widgets::{Confirm, Icon, use_notices},
};
use serde::{Deserialize, Serialize};

use super::{counts, trouble, xhr};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Overview {
    set: Summary,
    owner: Option<Name>,
    /// The label and the address of each way to play it.
    offers: Vec<(String, String)>,
    /// For its owner: the link, and its QR code.
    sharing: Option<(String, String)>,
}

#[server(name = GetOverview, endpoint = "page/sets/overview", input = Json)]
async fn overview(set: SetId) -> Result<Overview, Problem> {
    use parlour_ui::server::{backend, qr_svg, session};

    let (hall, visitor) = (backend().hall, session::visitor().await?);
    let set = hall.sets().summary(&set).await?;
    let is_owner = visitor.is_some_and(|visitor| visitor.id == set.owner);
    let offers = crate::games::offered().flat_map(|game| game.set_offers);
    let offers = offers.filter(|offer| (is_owner || !offer.is_for_owner) && (offer.fits)(&set));
    let offers = Vec::from_iter(offers.map(|offer| {
        let joint = if offer.path.contains('?') { '&' } else { '?' };
        ((offer.label)().to_owned(), format!("{}{joint}set={}", offer.path, set.id))
    }));
    let url = is_owner.then(|| session::base_url() + &set_path(&set.id));
    let sharing = url.map(|url| (url.clone(), qr_svg(&url)));
    Ok(Overview { owner: hall.sets().owner_name(&set).await?, set, offers, sharing })
}

pub(super) fn page(set: SetId) -> AnyView {
    let overview = Resource::new(|| (), move |()| overview(set.clone()));
    let show = move || overview.get().map(|it| it.map_or_else(|problem| trouble(&problem), shown));
    view! { <Transition>{show}</Transition> }.into_any()
}

fn shown(Overview { set, owner, offers, sharing }: Overview) -> AnyView {
    let by = owner.map(|name| {
        view! { <p class="soft">{rich!("sets.page.by", name = view! { <bdi>{name.to_string()}</bdi> })}</p> }
    });
    let no_games = offers.is_empty().then(|| view! { <p>{text!("sets.page.no_games")}</p> });
    let offers = offers.into_iter().enumerate().map(|(place, (label, href))| {
        view! { <a class=if place == 0 { "button gold" } else { "button" } href=href>{label}</a> }
    });
    let rest = match sharing {
        Some((url, qr_svg)) => (share(url, qr_svg), manage(&set.id)).into_any(),
        None => view! { <a class="centred" href="/sets">{text!("sets.page.make_your_own")}</a> }
            .into_any(),
    };
    view! {
        <Title text=set.title.clone() />
        <Meta property="og:title" content=set.title.clone() />
        <Meta name="robots" content="noindex" />
        <div class="page narrow">
            <section class="panel stage set-head">
                <h1><bdi>{set.title.clone()}</bdi></h1>
                {by}
                {counts(&set)}
                {offers.collect_view()}
                {no_games}
            </section>
            {rest}
        </div>
    }
    .into_any()
}

/// `qr_svg` is safe to insert as HTML, because the server draws it and it holds no text.
fn share(url: String, qr_svg: String) -> AnyView {
    let (field, notices) = (NodeRef::<Input>::new(), use_notices());
    let share = move |_| _ = field.get_untracked().map(|field| notices.share(&field));
    view! {
        <section class="panel">
            <h2>{text!("sets.page.share")}</h2>
            <div class="invite">
                <div>
                    <p class="small soft">{text!("sets.page.link_allows")}</p>
                    <button class="button compact mint" on:click=share>{Icon::Share.view()} {text!("room.invite.share")}</button>
                </div>
                <div class="qr" role="img" aria-label=text!("sets.page.qr") inner_html=qr_svg></div>
                <input class="input" aria-label=text!("sets.page.link") readonly value=url node_ref=field />
            </div>
        </section>
    }
    .into_any()
}

fn manage(set: &SetId) -> AnyView {
    let (open, notices, navigate) = (RwSignal::new(false), use_notices(), use_navigate());
    let route = format!("/api/sets/{set}");
    let export = |format: &str, label: &'static str| {
        view! { <a class="button compact" href=format!("{route}/export?format={format}") download>{Icon::Download.view()} {label}</a> }
    };
    let exports = [export("xlsx", text!("sets.page.xlsx")), export("csv", text!("sets.page.csv"))];
    let on_confirm = move |()| {
        let (route, navigate) = (route.clone(), navigate.clone());
        spawn_local(async move {
            match xhr::Request::new("DELETE", &route).send().await {
                Err(problem) if problem.status != 404 => notices.toast(text::problem(&problem)),
                _ => navigate("/sets", Default::default()),
            }
        });
    };
    view! {
        <section class="panel">
            <a class="button" href=format!("{}/edit", set_path(set))>{text!("sets.page.edit")}</a>
            <div class="set-buttons">{Vec::from(exports)}</div>
            <div class="row spread">
                <a href="/sets">{text!("sets.list.title")}</a>
                <button class="link-button" on:click=move |_| open.set(true)>{text!("sets.page.delete")}</button>
            </div>
        </section>
        <Confirm open title=text!("sets.page.delete_ask") action=text!("sets.page.delete") on_confirm>
            <p>{text!("sets.page.delete_cost")}</p>
        </Confirm>
    }
    .into_any()
}
