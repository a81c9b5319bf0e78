//! The draft's items, a page at a time.

use leptos::prelude::*;
use parlour_rules::sets::Item;
use parlour_ui::{browser, locale, plural, rich, text};

use super::{
    files::Uploads,
    item,
    state::{Editor, PAGE},
};

pub(super) fn list(editor: Editor, uploads: Uploads) -> AnyView {
    let count = Memo::new(move |_| editor.work.read().draft.items.len());
    let pages = Memo::new(move |_| count.get().div_ceil(PAGE).max(1));
    let page = Memo::new(move |_| editor.page.get().min(pages.get() - 1));
    let ids = Memo::new(move |_| {
        let work = editor.work.read();
        Vec::from_iter(
            work.draft.items.iter().skip(page.get() * PAGE).take(PAGE).map(|it| it.id.clone()),
        )
    });
    // The last item that was removed, and its place.
    let removed = RwSignal::new(None::<(usize, Item)>);
    let remove = Callback::new(move |id: String| {
        let items = &mut editor.work.write().draft.items;
        let place = items.iter().position(|item| item.id == id);
        removed.set(place.map(|place| (place, items.remove(place))));
    });
    let put_back = move |_| {
        if let Some((place, item)) = removed.write().take() {
            let items = &mut editor.work.write().draft.items;
            if items.iter().all(|other| other.id != item.id) {
                items.insert(place.min(items.len()), item);
            }
        }
    };
    let undo = move || {
        let label = removed.read().as_ref().map(|(_, item)| item.label.clone())?;
        Some(view! {
            <p class="set-undo small">
                <span>{rich!("sets.items.removed", label = view! { <bdi>{label}</bdi> })}</span>
                <button class="link-button" on:click=put_back>{text!("sets.items.undo")}</button>
            </p>
        })
    };
    let turn = move |to: usize| {
        editor.page.set(to);
        browser::focus(".set-items h2");
    };
    let place = move || {
        let [page, pages] = [page.get() + 1, pages.get()].map(|it| locale::number(it as u64));
        text!("sets.items.page", page = page, pages = pages)
    };
    let has_pages = move || pages.get() > 1;
    view! {
        <section class="panel set-items">
            <h2 tabindex="-1">{move || plural!("sets.count.items", count = count.get())}</h2>
            {move || (count.get() == 0).then(|| view! { <p class="soft">{text!("sets.items.none")}</p> })}
            <ol>
                <For each=move || ids.get() key=String::clone children=move |id| item::row(editor, uploads, id, remove) />
            </ol>
            {undo}
            <Show when=has_pages>
                <nav class="row spread" aria-label=text!("account.pager.label")>
                    <button class="button compact" disabled=move || page.get() == 0 on:click=move |_| turn(page.get() - 1)>{text!("sets.items.previous")}</button>
                    <span class="small centred">{place}</span>
                    <button class="button compact" disabled=move || page.get() + 1 == pages.get() on:click=move |_| turn(page.get() + 1)>{text!("sets.items.next")}</button>
                </nav>
            </Show>
        </section>
    }
    .into_any()
}
