use leptos::prelude::*;
use parlour_ui::text;

/// The game's link on the front page.
pub(crate) fn tile() -> AnyView {
    view! {
        <a class="panel game-poker" href="/poker">
            <span class="game-art" aria-hidden="true"><i>"A♠"</i> <i>"K♥"</i></span>
            <h2>{text!("poker.tile.title")}</h2>
            <p class="small">{text!("poker.tile.pitch")}</p>
        </a>
    }
    .into_any()
}
