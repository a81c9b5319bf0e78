use leptos::prelude::*;

/// The game's link on the front page.
pub(super) fn tile() -> AnyView {
    view! {
        <a class="panel game-poker" href="/poker">
            <span class="game-art" aria-hidden="true"><i>"A♠"</i> <i>"K♥"</i></span>
            <h2>"Hold’em"</h2>
            <p class="small">"No-limit poker with friends or bots"</p>
        </a>
    }
    .into_any()
}
