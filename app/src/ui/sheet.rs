use leptos::{html::Dialog, prelude::*};

use super::Icon;

/// A modal panel: a bottom sheet on a phone, a dialog on a wide screen.
#[component]
pub fn Sheet(open: RwSignal<bool>, title: &'static str, children: Children) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    Effect::new(move || match (dialog.get(), open.get()) {
        (Some(dialog), true) => _ = dialog.show_modal(),
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    // The body fills the dialog, so a click on the dialog itself is a click on the backdrop.
    let close_from_backdrop = move |click: web_sys::MouseEvent| {
        if click.target() == dialog.get_untracked().map(Into::into) {
            open.set(false);
        }
    };
    view! {
        <dialog
            class="sheet"
            aria-label=title
            node_ref=dialog
            on:close=move |_: web_sys::Event| open.set(false)
            on:click=close_from_backdrop
        >
            <div class="sheet-body">
                <div class="sheet-head">
                    <h2>{title}</h2>
                    <button
                        class="icon-button"
                        aria-label="Close"
                        on:click=move |_| open.set(false)
                    >
                        {Icon::Close.view()}
                    </button>
                </div>
                {children()}
            </div>
        </dialog>
    }
}
