//! The host's form for the levels, late entry and the prizes' shares.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Coins, Millis,
    tournament::{Command, Level, MAX_LEVELS, Options},
};
use parlour_ui::{text, widgets::use_notices};

use super::Room;
use crate::fields::NumberField;

const MINUTE_MS: Millis = 60_000;

/// One level's small blind, big blind, ante and minutes of break.
type Row = [NumberField; 4];

fn headings() -> [&'static str; 4] {
    [
        text!("poker.night.small_blind"),
        text!("poker.night.big_blind"),
        text!("poker.night.ante"),
        text!("tournament.editor.break_after"),
    ]
}

fn row_of(level: Level) -> Row {
    let values =
        [level.small_blind, level.big_blind, level.ante, level.break_ms.div_ceil(MINUTE_MS)];
    std::array::from_fn(|at| {
        NumberField::new(headings()[at], Some(values[at]).filter(|it| *it > 0))
    })
}

fn read_row([small, big, ante, minutes]: Row) -> Result<Level, String> {
    let mut level = Level::default();
    (level.small_blind, level.big_blind) = (small.read()?.unwrap_or(0), big.read()?.unwrap_or(0));
    level.ante = ante.read()?.unwrap_or(0);
    level.break_ms = minutes.read()?.unwrap_or(0).saturating_mul(MINUTE_MS);
    Ok(level)
}

#[derive(Clone, Copy)]
struct Draft {
    before: StoredValue<Options>,
    /// There are fields for the most levels, and the first `count` are in use.
    rows: StoredValue<Vec<Row>>,
    count: RwSignal<usize>,
    minutes: NumberField,
    late_levels: NumberField,
    reentries: NumberField,
    shares: RwSignal<String>,
}

impl Draft {
    fn of(options: Options) -> Self {
        let levels = options.levels.iter().copied().chain(std::iter::repeat(Level::default()));
        let minutes = options.level_ms.map(|ms| ms.div_ceil(MINUTE_MS));
        let shares = Vec::from_iter(options.shares.iter().map(Coins::to_string)).join(", ");
        Self {
            rows: StoredValue::new(levels.take(MAX_LEVELS).map(row_of).collect()),
            count: RwSignal::new(options.levels.len()),
            minutes: NumberField::new(text!("tournament.editor.minutes"), minutes),
            late_levels: NumberField::new(
                text!("tournament.editor.late_levels"),
                Some(options.late_levels as u64),
            ),
            reentries: NumberField::new(
                text!("tournament.editor.reentries"),
                Some(options.reentries.into()),
            ),
            shares: RwSignal::new(shares),
            before: StoredValue::new(options),
        }
    }

    /// What the host has not touched is left out, so that it goes on following the size of the field.
    fn command(self) -> Result<Command, String> {
        let rows = self.rows.get_value().into_iter().take(self.count.get_untracked());
        let levels = rows.map(read_row).collect::<Result<Vec<_>, _>>()?;
        let typed = self.shares.get_untracked();
        let shares = typed.split([',', ' ', '%', '/']).filter(|share| !share.is_empty());
        let shares = shares.map(str::parse).collect::<Result<_, _>>();
        let small = |field: NumberField| field.read().map(|it| it.unwrap_or(0).min(1_000));
        Ok(Command::Edit {
            levels: Some(levels).filter(|levels| *levels != self.before.read_value().levels),
            level_ms: self.minutes.read_change()?.map(|minutes| minutes.saturating_mul(MINUTE_MS)),
            late_levels: Some(small(self.late_levels)? as usize),
            reentries: Some(small(self.reentries)? as u32),
            shares: Some(shares.map_err(|_| text!("tournament.editor.bad_shares"))?),
        })
    }
}

pub(super) fn form(room: Room, open: RwSignal<bool>) -> AnyView {
    let (draft, notices) = (Draft::of(room.view.get_untracked().public.settings), use_notices());
    let Draft { count, shares, .. } = draft;
    let save = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let request = match draft.command() {
            Ok(command) => room.try_play(&command),
            Err(problem) => return notices.toast(problem),
        };
        spawn_local(async move {
            match request.await {
                Ok(_) => _ = open.try_set(false),
                Err(problem) => notices.toast(text::problem(&problem)),
            }
        });
    };
    let row = move |index: usize| {
        let cell = |(field, heading): (NumberField, &str)| {
            view! { <td>{field.input(text!("tournament.editor.cell", number = index + 1, field = heading))}</td> }
        };
        let cells =
            draft.rows.read_value()[index].into_iter().zip(headings()).map(cell).collect_view();
        view! { <tr><th scope="row">{index + 1}</th> {cells}</tr> }
    };
    let heading = |label: &'static str| view! { <th scope="col">{label}</th> };
    let resize =
        move |by: isize| count.update(|it| *it = it.saturating_add_signed(by).clamp(1, MAX_LEVELS));
    view! {
        <form class="stack" on:submit=save>
            <div class="field-pairs">
                {draft.minutes.view()}
                {draft.late_levels.view()}
                {draft.reentries.view()}
                <label class="field">
                    {text!("tournament.editor.shares")}
                    <input
                        autocomplete="off"
                        placeholder=text!("tournament.editor.usual_shares")
                        prop:value=move || shares.get()
                        on:input=move |event| shares.set(event_target_value(&event))
                    />
                </label>
            </div>
            <table class="level-editor">
                <thead><tr><td></td> {Vec::from(headings().map(heading))}</tr></thead>
                <tbody><For each=move || 0..count.get() key=|index| *index children=row /></tbody>
            </table>
            <div class="row fill">
                <button type="button" class="button compact" on:click=move |_| resize(1)>{text!("tournament.editor.add")}</button>
                <button type="button" class="button compact" on:click=move |_| resize(-1)>{text!("tournament.editor.remove")}</button>
            </div>
            <button class="button primary">{text!("poker.night.save")}</button>
        </form>
    }
    .into_any()
}
