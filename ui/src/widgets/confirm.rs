use leptos::{html::Dialog, prelude::*};

use super::{sheet::show_while, taps};
use crate::text;

/// Asks before something that costs coins or cannot be undone. The children say what it costs.
///
/// It opens at the other end of the screen from the tap that asked for it, so no tap in the same
/// place can confirm.
#[component]
pub fn Confirm(
    open: RwSignal<bool>,
    #[prop(into)] title: Signal<String>,
    /// The label of the button that goes ahead.
    #[prop(into)]
    action: Signal<String>,
    #[prop(into)] on_confirm: Callback<()>,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let close_from_backdrop = show_while(dialog, open);
    let at_top = Memo::new(move |_| open.get() && !taps::last_tap_in_upper_half());
    let confirm = move |_| {
        if open.get_untracked() {
            open.set(false);
            on_confirm.run(());
        }
    };
    view! {
        <dialog
            class="confirm"
            class:at-top=at_top
            role="alertdialog"
            aria-label=title
            node_ref=dialog
            on:close=move |_: web_sys::Event| open.set(false)
            on:click=close_from_backdrop
        >
            <div class="confirm-body">
                <h2>{title}</h2>
                {children()}
                // Cancel comes first, so that it has the focus and a second Enter is harmless.
                <div class="confirm-buttons">
                    <button type="button" class="button" on:click=move |_| open.set(false)>
                        {text!("widgets.dialog.cancel")}
                    </button>
                    <button type="button" class="button primary" on:click=confirm>{action}</button>
                </div>
            </div>
        </dialog>
    }
}
