//! How a set or the birds are to be played: the style, the size of a card, and the deck.

use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use parlour_rules::classic_bingo::{Balls, DeckName, Style};
use parlour_ui::{plural, text};

use crate::{
    sources::{LEAST_ITEMS, Source},
    words,
};

/// The choices that the form for hosting and the form for printing must share.
#[derive(Clone, Copy)]
pub(crate) struct Picked {
    source: StoredValue<Source>,
    style: RwSignal<Style>,
    wanted_size: RwSignal<Option<u64>>,
    deck: RwSignal<String>,
}

impl Picked {
    /// Starts from the page's address, which a page of printed cards links to.
    pub fn new(source: Source) -> Self {
        let query = use_query_map().get_untracked();
        let is_named = |style: &Style| query.get_str("style") == Some(style_name(*style));
        let style = Style::ALL.into_iter().find(is_named).filter(|style| source.allows(*style));
        Self {
            style: RwSignal::new(style.unwrap_or_else(|| source.usual_style())),
            wanted_size: RwSignal::new(query.get_str("card_size").and_then(|it| it.parse().ok())),
            deck: RwSignal::new(
                query.get("deck").unwrap_or_else(|| DeckName::default().to_string()),
            ),
            source: StoredValue::new(source),
        }
    }

    fn count(self) -> usize {
        self.source.read_value().count(self.style.get())
    }

    fn size(self) -> u64 {
        let fits = |size: &u64| Balls::of_items(self.count(), *size).is_ok();
        self.wanted_size.get().filter(fits).unwrap_or_else(|| Balls::usual_card_size(self.count()))
    }

    pub fn fields(self) -> AnyView {
        let source = self.source.get_value();
        let style = |style: Style| {
            let is_chosen = move || self.style.get() == style;
            let (name, about) = words::style(style);
            view! {
                <label>
                    <input type="radio" name="style" checked=is_chosen prop:checked=is_chosen on:change=move |_| self.style.set(style) />
                    {name} " " <small>{about}</small>
                </label>
            }
        };
        let size = |size: u64| {
            let is_chosen = move || self.size() == size;
            view! {
                <label>
                    <input
                        type="radio"
                        name="card_size"
                        checked=is_chosen
                        prop:checked=is_chosen
                        disabled=move || Balls::of_items(self.count(), size).is_err()
                        on:change=move |_| self.wanted_size.set(Some(size))
                    />
                    {format!("{size} × {size}")}
                </label>
            }
        };
        let in_play = move || match Balls::of_items(self.count(), self.size())
            .map(|it| usize::from(it.count()))
        {
            Ok(count) if count < self.count() => {
                plural!("classic_bingo.source.some", count = count, total = self.count())
            }
            Ok(count) => plural!("classic_bingo.source.all", count = count),
            Err(_) => text!("classic_bingo.source.too_few", least = LEAST_ITEMS),
        };
        let is_offered =
            |style: &Style| source.allows(*style) && source.count(*style) >= LEAST_ITEMS;
        view! {
            <fieldset class="choices night-styles">
                <legend>{text!("classic_bingo.source.style")}</legend>
                {Style::ALL.into_iter().filter(is_offered).map(style).collect_view()}
            </fieldset>
            <fieldset class="choices">
                <legend>{text!("classic_bingo.source.size")}</legend>
                {Vec::from([3, 4, 5].map(size))}
            </fieldset>
            <label class="field">
                {text!("classic_bingo.paper.deck")}
                <input maxlength=DeckName::MAX_CHARS value=self.deck.get_untracked() bind:value=self.deck />
            </label>
            <p class="small soft" role="status">{in_play}</p>
        }
        .into_any()
    }

    /// The choices as a form's fields, each named by `name`.
    pub fn hidden_fields(self, name: fn(&str) -> String) -> AnyView {
        let fields = move || {
            let Source { set, pack, .. } = self.source.get_value();
            let values = [
                ("set", Some(set)),
                ("pack", pack),
                ("style", Some(style_name(self.style.get()).to_owned())),
                ("card_size", Some(self.size().to_string())),
                ("deck", Some(self.deck.get())),
            ];
            let field = |(field, value): (&str, Option<String>)| {
                value.map(|value| view! { <input type="hidden" name=name(field) value=value /> })
            };
            Vec::from(values.map(field))
        };
        fields.into_any()
    }
}

fn style_name(style: Style) -> &'static str {
    match style {
        Style::Words => "words",
        Style::Pictures => "pictures",
        Style::NamePictures => "name_pictures",
        Style::NameSounds => "name_sounds",
    }
}
