//! What changed at the table, in words and sounds.

use leptos::prelude::*;
use parlour_rules::poker::{Options, SeatStatus, Street, View};
use parlour_ui::{
    browser::sound::{self, Sound},
    locale, text,
    widgets::use_notices,
};

use crate::{names, table::Table, words};

/// What the table is waiting for, or how the hand ended.
pub(crate) fn status(table: Table) -> String {
    let view = table.view.read();
    let result = words::result(&view);
    match view.to_act.as_ref().and_then(|actor| view.player(actor)) {
        Some(actor) => text!("poker.status.to_act", name = words::name(actor)),
        None if view.pot > 0 => text!("poker.status.all_in").to_owned(),
        None if view.clock_ms.is_none() && table.is_in_tournament() => {
            format!("{result} {}", text!("poker.status.waiting_for_tournament"))
        }
        None if view.clock_ms.is_none() => format!("{result} {}", text!("poker.status.waiting")),
        None if result.is_empty() => text!("poker.status.shuffling").to_owned(),
        None => result,
    }
}

/// Announces each change of the view to screen readers, and plays a sound for it.
pub(crate) fn narrate(table: Table) {
    let notices = use_notices();
    Effect::new(move |before: Option<View>| {
        let view = table.view.get();
        if let Some(notice) =
            before.as_ref().and_then(|before| untrack(|| timed_out(table, before)))
        {
            notices.toast(notice);
        }
        let sentences = news(before.as_ref(), &view);
        if sentences.is_empty() {
            return view;
        }
        notices.announce(sentences.join(" "));
        let won = table.me.read_untracked().as_ref().is_some_and(|me| me.won > 0);
        match before {
            _ if view.options.is_some() => sound::play(Sound::Alert),
            _ if won => sound::play(Sound::Right),
            Some(before) if before.board == view.board => sound::play(Sound::Tap),
            _ => sound::play(Sound::Pop),
        }
        view
    });
}

/// What to tell a viewer whose turn, in the view `before`, has been ended by the clock.
fn timed_out(table: Table, before: &View) -> Option<&'static str> {
    /// The page's clock may be this far behind the server's.
    const SLACK_MS: u64 = 300;
    let (Options { call, .. }, (_, ends_ms)) = before.options.zip(before.clock_ms)?;
    let has_passed = table.view.read().turn != before.turn;
    let is_late = table.room.now_ms() + SLACK_MS >= ends_ms;
    let is_unanswered = table.answered_turn.get_value() != Some(before.turn);
    (has_passed && is_late && is_unanswered).then_some(match table.me.read().as_ref()?.status {
        SeatStatus::SittingOut => text!("poker.timed_out.sitting_out"),
        _ if call == 0 => text!("poker.timed_out.checked"),
        _ => text!("poker.timed_out.folded"),
    })
}

/// A sentence for each thing that has happened since the view `before`.
fn news(before: Option<&View>, view: &View) -> Vec<String> {
    let before = before.filter(|before| before.hand_id == view.hand_id);
    let mut news = Vec::new();
    match before {
        Some(before) if (before.turn, &before.board) == (view.turn, &view.board) => return news,
        Some(before) => {
            news.extend(
                before.to_act.as_ref().and_then(|id| view.player(id)).map(words::last_move),
            );
        }
        None if view.hole_cards.is_empty() => {}
        None => news.push(text!("poker.action.your_cards", cards = names::cards(&view.hole_cards))),
    }
    if view.board.len() > before.map_or(0, |before| before.board.len()) {
        news.push(words::street(&view.board));
    }
    news.push(match view.options {
        Some(Options { call: 0, .. }) => {
            text!("poker.action.your_turn", amount = locale::number(view.pot))
        }
        Some(Options { call, .. }) => {
            text!("poker.action.your_turn_to_call", price = locale::number(call))
        }
        None if view.street == Street::Showdown => words::result(view),
        None => String::new(),
    });
    news.retain(|sentence| !sentence.is_empty());
    news
}
