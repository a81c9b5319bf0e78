//! The table itself. It draws any [`View`] whose players have names: live, on a TV or in a replay.

use leptos::prelude::*;
use parlour_rules::poker::{Card, Rank, Verb, View, best_five};
use parlour_ui::{locale, text};

use crate::{cards, seat::Seat, words};

/// Where each seat goes, clockwise from the viewer's. `style/felt.css` places the spots.
fn spots(seats: usize) -> &'static [u8] {
    match seats {
        2 => &[0, 5],
        3 => &[0, 3, 7],
        4 => &[0, 2, 5, 8],
        5 => &[0, 2, 3, 7, 8],
        6 => &[0, 2, 3, 5, 7, 8],
        7 => &[0, 2, 3, 4, 6, 7, 8],
        8 => &[0, 1, 2, 3, 5, 7, 8, 9],
        _ => &[0, 1, 2, 3, 4, 6, 7, 8, 9],
    }
}

/// The cards that make the best hand shown, once the pot is won.
fn winning_cards(view: &View) -> Vec<Card> {
    let winners = view.players.iter().filter(|player| player.won > 0);
    let hands = winners.filter_map(|player| Some([&player.shown?[..], &view.board].concat()));
    let best = hands.clone().map(|hand| Rank::of(&hand)).max();
    hands.filter(|hand| Some(Rank::of(hand)) == best).flat_map(|hand| best_five(&hand)).collect()
}

#[component]
pub(crate) fn Felt(
    view: Signal<View>,
    /// The viewer's seat, which is drawn at the bottom.
    #[prop(into)]
    own_seat: Signal<Option<usize>>,
    /// Whether turns have a running clock.
    live: bool,
) -> impl IntoView {
    let winning = Memo::new(move |_| winning_cards(&view.read()));
    let spots = spots(view.read_untracked().stakes.seats());
    let seat = |number: usize| {
        let from_viewer = move || number + spots.len() - own_seat.get().unwrap_or(0);
        let spot = Memo::new(move |_| spots[from_viewer() % spots.len()]);
        let own = Memo::new(move |_| own_seat.get() == Some(number));
        view! { <Seat view number spot own winning live /> }
    };
    let board_place = |index: usize| {
        let card = Memo::new(move |_| view.read().board.get(index).copied());
        view! {
            <span class="board-place">
                {move || card.get().map(|card| cards::on_table(card, &winning.read()))}
            </span>
        }
    };
    let pots = Memo::new(move |_| {
        let view = view.read();
        let parts: Vec<_> = view.contested_pots().into_iter().map(locale::number).collect();
        let parts = parts
            .split_first()
            .map(|(main, sides)| text!("poker.felt.pots", main = main, sides = sides.join(" + ")));
        (view.pot, parts)
    });
    let pot = move || {
        let (total, parts) = pots.get();
        (total > 0).then(|| {
            let total = text!("poker.felt.pot", amount = locale::number(total));
            view! { <b class="chips">{total}</b> <small>{parts}</small> }
        })
    };
    let own_hand = move || {
        let view = view.read();
        let own = view.players.iter().find(|player| Some(player.seat) == own_seat.get())?;
        (!view.hole_cards.is_empty() && (!own.folded || own.last == Some(Verb::Muck)))
            .then(|| words::hand_name(&view.hole_cards, &view))
    };
    view! {
        <div class="felt-frame">
            <div class="felt" role="group" aria-label=text!("poker.felt.table")>
                <div class="felt-middle">
                    <p class="felt-pot">{pot}</p>
                    <div class="board" role="group" aria-label=text!("poker.felt.board")>
                        {(0..5).map(board_place).collect_view()}
                    </div>
                </div>
                {(0..spots.len()).map(seat).collect_view()}
                <p class="own-hand">{own_hand}</p>
            </div>
        </div>
    }
}
