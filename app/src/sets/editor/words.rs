//! The box for pasting a list of words.

use leptos::prelude::*;
use parlour_ui::{plural, text};

use super::{names, state::Editor};

pub(super) fn panel(editor: Editor, is_open: RwSignal<bool>) -> AnyView {
    let pasted = Memo::new(move |_| editor.work.read().pasted.clone());
    let items = Memo::new(move |_| names::of_pasted(&pasted.read()));
    let close = move || {
        editor.work.write().pasted.clear();
        is_open.set(false);
    };
    let add = move |_| {
        editor.add(items.get());
        close();
    };
    view! {
        <section class="panel set-words">
            <label class="field">
                {text!("sets.words.label")}
                <textarea class="input" rows="6" prop:value=pasted
                    on:input=move |event| editor.work.write().pasted = event_target_value(&event)></textarea>
            </label>
            <p class="small soft">{text!("sets.words.hint")}</p>
            <div class="set-buttons">
                <button class="button compact" on:click=move |_| close()>{text!("widgets.dialog.cancel")}</button>
                <button class="button compact mint" disabled=move || items.read().is_empty() on:click=add>
                    {move || plural!("sets.editor.add", count = items.read().len())}
                </button>
            </div>
        </section>
    }
    .into_any()
}
