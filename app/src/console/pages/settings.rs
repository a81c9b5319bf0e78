//! The hall's name, looks, games and name filter.

use leptos::prelude::*;
use parlour_rules::Name;
use parlour_service::DEFAULT_HALL_NAME;
use parlour_ui::text;

use super::{
    Desk,
    parts::{Action, game_title, panel},
};

/// Repeats `--berry` of style/00-tokens.css, because a colour field cannot read a variable.
const DEFAULT_ACCENT: &str = "#d61f5a";

pub(super) fn settings(desk: &Desk) -> AnyView {
    let settings = desk.hall.settings();
    let game = |kind: &'static str| {
        view! {
            <label class="check-field">
                <input type="checkbox" name="games" value=kind checked=settings.is_open(kind) />
                {game_title(kind)}
            </label>
        }
    };
    let games = desk.backend.games.offered().map(|offered| game(offered.kind)).collect_view();
    let accent = settings.accent.clone().unwrap_or(DEFAULT_ACCENT.into());
    let form = view! {
        <Action to="/api/admin/settings" button="button primary" label=text!("console.settings.save") then="reload">
            <label class="field">
                {text!("console.settings.name")}
                <input name="name" value=settings.name.clone() placeholder=DEFAULT_HALL_NAME maxlength=Name::MAX_CHARS autocomplete="off" />
            </label>
            <label class="field">
                {text!("console.settings.accent")}
                <input name="accent" type="color" value=accent />
            </label>
            <label class="field">
                {text!("console.settings.contact")}
                <input name="contact" value=settings.contact.clone() maxlength="80" autocomplete="off" />
            </label>
            <fieldset><legend>{text!("console.settings.games")}</legend> {games}</fieldset>
            <fieldset>
                <legend>{text!("console.settings.names")}</legend>
                <label class="check-field">
                    <input type="checkbox" name="filter_names" checked=!settings.allows_any_name />
                    {text!("console.settings.filter")}
                </label>
            </fieldset>
            <fieldset>
                <legend>{text!("console.sets.heading")}</legend>
                <label class="check-field">
                    <input type="checkbox" name="uploads" checked=!settings.refuses_uploads />
                    {text!("console.settings.uploads")}
                </label>
            </fieldset>
        </Action>
    };
    let logo = logo(desk.backend.logo_url());
    (panel(text!("console.settings.heading"), form), panel(text!("console.logo.heading"), logo))
        .into_any()
}

fn logo(url: Option<String>) -> AnyView {
    let current = url.map(|url| {
        let ask = (text!("console.logo.ask").to_owned(), text!("console.logo.cost"));
        view! {
            <div class="row spread">
                <img class="logo" src=url alt=text!("console.logo.heading") />
                <Action to="/api/admin/logo" label=text!("console.logo.remove") ask then="reload" />
            </div>
        }
    });
    view! {
        {current}
        <Action to="/api/admin/logo" label=text!("console.logo.upload") then="reload">
            <label class="field">
                {text!("console.logo.field")}
                <input type="file" accept="image/png,image/jpeg,image/webp" required />
            </label>
        </Action>
    }
    .into_any()
}
