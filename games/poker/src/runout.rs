//! When everyone is all in, the server deals the rest of the board (the runout) at once. The page
//! turns it over a street at a time.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::poker::{SeatStatus, View};
use parlour_ui::browser;

/// The view as the page shows it, which lags the real one during a runout.
pub(crate) fn paced(view: Signal<View>) -> Signal<View> {
    let runout = Memo::new(move |_| {
        let view = view.read();
        view.runout.filter(|(_, beat_ms)| *beat_ms > 0).zip(Some(view.hand_number()))
    });
    // `turned` is a hand's number and how many of its streets are face up. A runout that was dealt
    // before the page opened starts fully turned, so that a reload does not play it again.
    let earlier = runout.get_untracked().map(|((streets, _), hand)| (hand, streets));
    let turned = RwSignal::new(earlier.unwrap_or_default());
    Effect::new(move || {
        let Some(((streets, beat_ms), hand)) = runout.get() else { return };
        if turned.get_untracked().0 != hand {
            spawn_local(async move {
                for street in 1..=streets {
                    browser::sleep(beat_ms as u32).await;
                    turned.try_set((hand, street));
                }
            });
        }
    });
    let shown = move |_: Option<&View>| {
        let hidden = runout.get().map_or(0, |((streets, _), hand)| match turned.get() {
            (turned_in, count) if turned_in == hand => streets.saturating_sub(count),
            _ => streets,
        });
        if hidden == 0 { view.get() } else { rewound(view.get(), hidden) }
    };
    Memo::new_with_compare(shown, |_, _| true).into()
}

/// A finished hand with its last streets face down and nothing to tell who won.
fn rewound(mut view: View, streets: u8) -> View {
    view.board.truncate(if streets >= 3 { 0 } else { 5 - usize::from(streets) });
    for player in view.players.iter_mut().filter(|player| !player.folded) {
        player.stack = if player.all_in { 0 } else { player.stack.saturating_sub(player.won) };
        player.status = SeatStatus::Playing;
        view.pot += std::mem::take(&mut player.won);
    }
    view
}
