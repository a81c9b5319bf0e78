//! Small components that every page may use. Their looks are in `style/2*.css`.

mod avatar;
mod confirm;
pub mod focus;
mod form;
mod icon;
mod languages;
mod notices;
mod sheet;
pub mod taps;
mod theme;
mod top_up;
mod trouble;

pub use avatar::{Avatar, PlayerName};
pub use confirm::Confirm;
pub use form::{Form, NameField, choices};
pub use icon::Icon;
pub use languages::Languages;
use leptos::prelude::*;
pub use notices::{NoticeArea, Notices, use_notices};
use parlour_rules::Coins;

use crate::{locale, text};
pub use sheet::Sheet;
pub use theme::ThemeButton;
pub use top_up::TopUpOffer;
pub use trouble::{Trouble, no_such_page};

/// An amount with a coin beside it.
#[component]
pub fn Amount(#[prop(into)] coins: Signal<Coins>) -> impl IntoView {
    view! {
        <span class="amount">
            {move || locale::number(coins.get())}
            <span class="unseen">{text!("widgets.coins_suffix")}</span>
        </span>
    }
}

/// Coins won or lost, with their sign.
pub fn gain(coins: i64) -> AnyView {
    let (class, sign) = match coins {
        1.. => ("figure up", "+"),
        0 => ("figure", ""),
        _ => ("figure down", "−"),
    };
    let text = format!("{sign}{}", locale::number(coins.unsigned_abs()));
    view! { <span class=class>{text} <span class="unseen">{text!("widgets.coins_suffix")}</span></span> }.into_any()
}

/// Confetti that falls over the whole page, once.
#[component]
pub fn Confetti() -> impl IntoView {
    let scrap = |n: u32| {
        let (left, delay_ms, turn) = (n * 37 % 100, n * 173 % 900, 360 + n * 97 % 720);
        view! {
            <i style=format!("left:{left}%;animation-delay:{delay_ms}ms;--turn:{turn}deg")></i>
        }
    };
    view! {
        <div class="confetti" aria-hidden="true">
            {(0..48).map(scrap).collect_view()}
        </div>
    }
}

/// The value of an ARIA state such as `aria-pressed`, which must be spelled out even when false.
pub fn aria(state: bool) -> &'static str {
    if state { "true" } else { "false" }
}
