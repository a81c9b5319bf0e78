//! Where a host chooses what is on the cards: numbers, the birds or a set.

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use parlour_rules::{
    classic_bingo::Style,
    sets::{Needs, SetId},
};
use parlour_service::Problem;
use parlour_ui::text;
use serde::{Deserialize, Serialize};

use crate::{picked::Picked, server_fns, words};

/// The `set` that stands for the hall's birds.
pub(crate) const BIRDS: &str = "birds";
/// What the smallest card holds.
pub(crate) const LEAST_ITEMS: usize = 9;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sources {
    pub packs: Vec<String>,
    /// The visitor's own, with their titles.
    pub sets: Vec<(SetId, String)>,
    pub chosen: Option<Result<Source, Problem>>,
}

/// A set, or the birds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub set: String,
    pub pack: Option<String>,
    pub title: Option<String>,
    pub labels: usize,
    pub pictures: usize,
    pub sounds: usize,
    /// Whether the viewer may see which picture has which label.
    pub shows_answers: bool,
}

impl Source {
    pub fn count(&self, style: Style) -> usize {
        match style.needs() {
            Needs::Label => self.labels,
            Needs::Picture => self.pictures,
            Needs::Sound => self.sounds,
        }
    }

    pub fn allows(&self, style: Style) -> bool {
        style != Style::Pictures || self.shows_answers
    }

    /// The first style that leaves no item out.
    pub fn usual_style(&self) -> Style {
        let suits = |style: &Style| self.allows(*style) && self.count(*style) == self.labels;
        Style::ALL.into_iter().find(suits).unwrap_or(Style::Words)
    }
}

/// A `set` and a `pack`. Numbers have neither.
pub(crate) type Named = (Option<String>, Option<String>);

/// Links to the entrance, or with `named`, buttons that set it.
fn offers(sources: &Sources, named: Option<RwSignal<Named>>) -> AnyView {
    let chosen = sources.chosen.as_ref().and_then(|chosen| chosen.as_ref().ok());
    let current = chosen.map(|it| (Some(it.set.clone()), it.pack.clone())).unwrap_or_default();
    let birds = |pack: Option<&String>| (Some(BIRDS.to_owned()), pack.cloned());
    let mut offers = vec![
        (Named::default(), text!("classic_bingo.source.numbers").to_owned()),
        (birds(None), words::title(None)),
    ];
    for pack in sources.packs.iter().filter(|_| sources.packs.len() > 1) {
        offers.push((birds(Some(pack)), text!("classic_bingo.source.pack", pack = pack)));
    }
    offers.extend(
        sources.sets.iter().map(|(id, title)| ((Some(id.to_string()), None), title.clone())),
    );
    if offers.iter().all(|(source, _)| *source != current) {
        offers.push((current.clone(), words::title(chosen.and_then(|it| it.title.as_deref()))));
    }
    let offer = |(source, label): (Named, String)| {
        let (is_current, label) =
            ((source == current).then_some("true"), view! { <bdi>{label}</bdi> });
        let query = match (named, &source) {
            (Some(named), _) => {
                let choose = move |_| named.set(source.clone());
                return view! { <button class="button compact" aria-current=is_current on:click=choose>{label}</button> }.into_any();
            }
            (None, (Some(set), Some(pack))) => format!("?set={set}&pack={pack}"),
            (None, (Some(set), None)) => format!("?set={set}"),
            (None, (None, _)) => String::new(),
        };
        view! { <a class="button compact" href=format!("/classic_bingo{query}") aria-current=is_current>{label}</a> }.into_any()
    };
    view! {
        <div class="night-sources">
            {offers.into_iter().map(offer).collect_view()}
            {named.is_none().then(|| view! { <a href="/sets/new">{text!("classic_bingo.source.make")}</a> })}
        </div>
    }
    .into_any()
}

/// Draws `forms` around the panel of choices. The source is the one in `named`, or else the one in
/// the page's address.
pub(crate) fn choose(
    named: Option<RwSignal<Named>>,
    forms: fn(AnyView, Option<Picked>) -> AnyView,
) -> AnyView {
    let query = use_query_map();
    let in_address = move || query.with(|query| (query.get("set"), query.get("pack")));
    let source = move || named.map_or_else(in_address, |named| named.get());
    let sources = Resource::new(source, |(set, pack)| server_fns::sources(set, pack));
    let draw = move |sources: Sources| {
        let offers = offers(&sources, named);
        let (picked, trouble) = match sources.chosen.transpose() {
            Ok(source) => (source.map(Picked::new), None),
            Err(problem) => (None, Some(text::problem(&problem))),
        };
        let panel = view! {
            <section class="panel">
                <h2>{text!("classic_bingo.source.heading")}</h2>
                {trouble.map(|trouble| view! { <p class="callout">{trouble}</p> })}
                {offers}
                {picked.map(Picked::fields)}
            </section>
        };
        forms(panel.into_any(), picked)
    };
    // Numbers need nothing from the hall, so their forms are drawn even if it cannot be reached.
    let shown = move || sources.get().map(|sources| untrack(|| draw(sources.unwrap_or_default())));
    view! { <Transition>{shown}</Transition> }.into_any()
}
