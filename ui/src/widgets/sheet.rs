use leptos::{html::Dialog, prelude::*};

use super::Icon;
use crate::text;

/// A modal panel: a bottom sheet on a phone, a dialog on a wide screen.
#[component]
pub fn Sheet(open: RwSignal<bool>, title: &'static str, children: Children) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let close_from_backdrop = show_while(dialog, open);
    crate::browser::close_on_back(open);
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
                        aria-label=text!("widgets.dialog.close")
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

/// Keeps a modal dialog open while `open` is set. Returns the click handler for the dialog, which
/// closes it on a click beside it.
pub(super) fn show_while(
    dialog: NodeRef<Dialog>,
    open: RwSignal<bool>,
) -> impl Fn(web_sys::MouseEvent) {
    Effect::new(move || match (dialog.get(), open.get()) {
        (Some(dialog), true) => _ = dialog.show_modal(),
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    // The body fills the dialog, so a click on the dialog itself is a click on the backdrop.
    move |click| {
        if click.target() == dialog.get_untracked().map(Into::into) {
            open.set(false);
        }
    }
}
