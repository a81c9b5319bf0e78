//! `/sets`: the visitor's own sets.

use leptos::prelude::*;
use leptos_meta::Title;
use parlour_rules::sets::Summary;
use parlour_service::set_path;
use parlour_ui::{session::use_session, sets, text};

use super::{counts, member};

pub(super) fn page() -> AnyView {
    let mine = Resource::new(|| (), |()| sets::mine());
    let start = use_session().show(|visitor| match member(visitor) {
        Ok(_) => {
            view! { <a class="button primary big" href="/sets/new">{text!("sets.list.new")}</a> }
                .into_any()
        }
        Err(way_in) => way_in,
    });
    let cards = move || {
        mine.get().map(|mine| match mine {
            Ok(sets) => sets.into_iter().map(card).collect_view().into_any(),
            Err(problem) => view! { <p class="callout">{text::problem(&problem)}</p> }.into_any(),
        })
    };
    view! {
        <Title text=text!("sets.list.title") />
        <div class="page narrow">
            <section class="panel stage">
                <h1>{text!("sets.list.title")}</h1>
                <p>{text!("sets.list.pitch")}</p>
            </section>
            {start}
            <Transition>{cards}</Transition>
        </div>
    }
    .into_any()
}

fn card(set: Summary) -> AnyView {
    view! {
        <a class="panel set-card" href=set_path(&set.id)>
            <h2><bdi>{set.title.clone()}</bdi></h2>
            {counts(&set)}
        </a>
    }
    .into_any()
}
