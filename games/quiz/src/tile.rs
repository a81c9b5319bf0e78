use leptos::prelude::*;
use parlour_ui::text;

/// The game's link on the front page.
pub(crate) fn tile() -> AnyView {
    view! {
        <a class="panel game-quiz" href="/quiz">
            <svg class="game-art" viewBox="0 0 96 64" aria-hidden="true">
                <path d="M44 52v9M54 52v9M30 61h40" fill="none"></path>
                <path d="M72 17l12 4-11 5z" fill="#ffc83d"></path>
                <path
                    d="M8 22l24 8c6-3 11-8 14-16 4-12 26-12 27 6 2 20-8 33-25 33-12 0-19-7-22-14z"
                    fill="#fffaf0"
                >
                </path>
                <path d="M73 22c1 12-3 21-10 26-8-6-10-20-3-24z" fill="#ff8f70"></path>
                <path d="M24 36c10-1 18-8 24-8 7 3 4 16-7 16-6 0-12-3-17-8z" fill="#c5a3ff">
                </path>
                <path d="M63 16v1" stroke-width="5"></path>
            </svg>
            <h2>{text!("quiz.title")}</h2>
            <p class="small">{text!("quiz.tile.pitch")}</p>
        </a>
    }
    .into_any()
}
