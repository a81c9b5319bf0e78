//! Where the host chooses the prizes, names them, and draws a pattern.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::classic_bingo::{MAX_PRIZES, Pattern, Prize, Squares};
use parlour_ui::{
    text,
    widgets::{Icon, aria},
};

use crate::{
    night::{Night, adjustment},
    words,
};

#[derive(Clone, Copy)]
struct Editor {
    night: Night,
    /// The prizes with every edit so far, so that a quick second edit does not undo the first.
    draft: RwSignal<Vec<Prize>>,
}

impl Editor {
    fn edit(self, change: impl FnOnce(&mut Vec<Prize>)) {
        let Self { night, draft } = self;
        draft.update(change);
        let prizes = draft.get_untracked().into_iter().map(Into::into).collect();
        let request = night.room.try_play(&adjustment(|it| it.prizes = Some(prizes)));
        spawn_local(async move {
            if let Err(problem) = request.await {
                night.notices.toast(text::problem(&problem));
                night.settings.try_with_untracked(|it| draft.try_set(it.prizes.clone()));
            }
        });
    }

    fn edit_one(self, number: usize, change: impl FnOnce(&mut Prize)) {
        self.edit(|prizes| _ = prizes.get_mut(number).map(change));
    }

    fn read<T>(self, number: usize, pick: impl FnOnce(&Prize) -> T) -> Option<T> {
        self.draft.read().get(number).map(pick)
    }
}

pub(crate) fn panel(night: Night) -> AnyView {
    let saved = night.part(|view| view.public.settings.prizes.clone());
    let editor = Editor { night, draft: RwSignal::new(saved.get_untracked()) };
    let count = move || editor.draft.read().len();
    let add = move |_| {
        editor.edit(|prizes| {
            let Some(mut prize) = prizes.last().cloned() else { return };
            (prize.pattern, prize.name) = (Pattern::FullHouse, None);
            prizes.push(prize);
        });
    };
    view! {
        <section class="panel">
            <h2>{text!("classic_bingo.prizes.heading")}</h2>
            <For each=move || 0..count() key=|number| *number children=move |number| row(editor, number) />
            <button class="button compact" disabled=move || count() == MAX_PRIZES on:click=add>
                {text!("classic_bingo.prizes.add")}
            </button>
        </section>
    }
    .into_any()
}

fn row(editor: Editor, number: usize) -> AnyView {
    let settings = editor.night.settings.get_untracked();
    let pattern = Memo::new(move |_| editor.read(number, |prize| prize.pattern));
    let name =
        Memo::new(move |_| editor.read(number, |it| it.name.clone()).flatten().unwrap_or_default());
    let top_row_and_stem = Pattern::Drawn([0, 1, 2, 3, 4, 7, 12, 17, 22].into_iter().collect());
    let own = settings.balls.has_free_centre().then_some(top_row_and_stem);
    let option = |offered: Pattern| {
        let is_chosen = move || pattern.get().map(words::pattern) == Some(words::pattern(offered));
        view! {
            <option value=offered.to_string() selected=is_chosen prop:selected=is_chosen>
                {words::pattern(offered)}
            </option>
        }
    };
    let choose = move |event| {
        if let Ok(chosen) = event_target_value(&event).parse() {
            editor.edit_one(number, |prize| prize.pattern = chosen);
        }
    };
    let rename =
        move |event| editor.edit_one(number, |it| it.name = Some(event_target_value(&event)));
    let remove =
        move |_| editor.edit(|prizes| _ = (number < prizes.len()).then(|| prizes.remove(number)));
    view! {
        <div class="night-prize-row" role="group" aria-label=text!("classic_bingo.prizes.numbered", number = number + 1)>
            <select class="input" aria-label=text!("classic_bingo.prizes.pattern") on:change=choose>
                {Pattern::named_for(settings.balls).chain(own).map(option).collect_view()}
            </select>
            <button
                class="icon-button"
                aria-label=text!("classic_bingo.prizes.remove")
                disabled=move || editor.draft.read().len() == 1
                on:click=remove
            >
                {Icon::Close.view()}
            </button>
            <input
                class="input"
                aria-label=text!("classic_bingo.prizes.name")
                placeholder=text!("classic_bingo.prizes.name_example")
                maxlength=Prize::MAX_NAME_CHARS
                value=name
                prop:value=name
                on:change=rename
            />
            {(settings.price > 0).then(|| share_field(editor, number))}
            <Show when=move || matches!(pattern.get(), Some(Pattern::Drawn(_)))>{canvas(editor, number)}</Show>
        </div>
    }
    .into_any()
}

fn share_field(editor: Editor, number: usize) -> AnyView {
    let share = Memo::new(move |_| editor.read(number, |prize| prize.share.to_string()));
    let change = move |event| {
        editor.edit_one(number, |it| it.share = event_target_value(&event).parse().unwrap_or(0));
    };
    view! {
        <label class="field night-share">
            {text!("classic_bingo.prizes.share")}
            <input type="number" min="1" max=Prize::MAX_SHARE value=share prop:value=share on:change=change />
        </label>
    }
    .into_any()
}

fn canvas(editor: Editor, number: usize) -> AnyView {
    let drawn = move || match editor.read(number, |prize| prize.pattern) {
        Some(Pattern::Drawn(squares)) => squares,
        _ => Squares::default(),
    };
    let square = |at: usize| {
        let toggle = move |_| {
            let pattern = Pattern::Drawn(drawn().toggled(at));
            editor.edit_one(number, |prize| prize.pattern = pattern);
        };
        let label = text!("classic_bingo.prizes.square", row = at / 5 + 1, column = at % 5 + 1);
        view! { <button aria-label=label aria-pressed=move || aria(drawn().contains(at)) on:click=toggle></button> }
    };
    view! { <div class="night-grid balls-75">{(0..25).map(square).collect_view()}</div> }.into_any()
}
