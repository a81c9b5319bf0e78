//! One seat at the table: its player, cards, bet and clock.

use leptos::prelude::*;
use parlour_rules::poker::{Card, PlayerView, SeatStatus, Verb, View};
use parlour_ui::{
    locale,
    room::{TimerBar, use_room},
    text,
};

use crate::{cards, words};

/// The one word under a seat, and its colour.
fn badge(player: &PlayerView, away: bool) -> Option<(&'static str, &'static str)> {
    Some(match (player.status, player.last) {
        (SeatStatus::Left, _) => (text!("poker.seat.badge.left"), "quiet"),
        _ if player.all_in && player.stack == 0 => (text!("poker.seat.badge.all_in"), "coral"),
        _ if away => (text!("poker.seat.badge.away"), "coral"),
        (SeatStatus::SittingOut, _) if player.folded => {
            (text!("poker.seat.badge.sitting_out"), "quiet")
        }
        (SeatStatus::Ready, _) => (text!("poker.seat.badge.ready"), "mint"),
        _ if player.shown.is_some() => return None,
        (_, Some(Verb::Fold)) => (text!("poker.seat.badge.fold"), "quiet"),
        (_, Some(Verb::Muck)) => (text!("poker.seat.badge.muck"), "quiet"),
        (_, None) if player.folded => (text!("poker.seat.badge.waiting"), "quiet"),
        (_, Some(Verb::Check)) => (text!("poker.seat.badge.check"), ""),
        (_, Some(Verb::Call)) => (text!("poker.seat.badge.call"), "mint"),
        (_, Some(Verb::Bet)) => (text!("poker.seat.badge.bet"), "gold"),
        (_, Some(Verb::Raise)) => (text!("poker.seat.badge.raise"), "gold"),
        (_, None) => return None,
    })
}

#[component]
pub(crate) fn Seat(
    view: Signal<View>,
    number: usize,
    spot: Memo<u8>,
    own: Memo<bool>,
    winning: Memo<Vec<Card>>,
    live: bool,
) -> impl IntoView {
    let room = live.then(use_room);
    let player =
        Memo::new(move |_| view.read().players.iter().find(|at| at.seat == number).cloned());
    let acting = Memo::new(move |_| {
        player.read().as_ref().is_some_and(|player| view.read().to_act.as_ref() == Some(&player.id))
    });
    // Includes the hand's number, so that face-down cards are animated again at each deal.
    let hole = Memo::new(move |_| {
        let (view, player) = (view.read(), player.get()?);
        let cards = match (player.shown, &view.hole_cards[..]) {
            (Some(shown), _) => shown.map(Some),
            (_, &[first, second]) if own.get() => [Some(first), Some(second)],
            _ if player.folded || view.hand_id.is_none() => return None,
            _ => [None; 2],
        };
        Some((view.hand_number(), cards))
    });
    let hole = move || {
        let card = |card| match card {
            Some(card) => cards::on_table(card, &winning.read()),
            None => cards::card(None, ""),
        };
        hole.get().map(|(_, cards)| Vec::from(cards.map(card)))
    };
    let plate = move || {
        let Some(player) = player.get() else {
            return view! { <div class="seat-plate vacant">{text!("poker.seat.empty")}</div> }
                .into_any();
        };
        let away = room.is_some_and(|room| {
            room.lobby.read().member(&player.id).is_some_and(|member| !member.present)
        });
        let badge = badge(&player, away);
        // A tournament's bots have ids from its own room, so only the lobby tells that they are bots.
        let is_bot = view.read_untracked().is_bot(&player.id)
            || room
                .is_some_and(|room| room.lobby.read().member(&player.id).is_some_and(|it| it.bot));
        view! {
            <div class="seat-plate">
                <bdi>{words::name(&player).to_owned()}</bdi>
                <span>
                    {is_bot.then(|| view! { <span class="tag">{text!("poker.seat.bot")}</span> })}
                    <b class="seat-stack">{locale::number(player.stack)}</b>
                </span>
            </div>
            {badge.map(|(word, colour)| view! {
                <span class=format!("seat-badge tag {colour}")>{word}</span>
            })}
        }
        .into_any()
    };
    let bet = Memo::new(move |_| player.read().as_ref().map_or(0, |player| player.bet));
    let bet = move || {
        let bet = Some(bet.get()).filter(|bet| *bet > 0)?;
        let label = format!("{} ", text!("poker.seat.bet"));
        Some(view! {
            <b class="chips seat-bet"><span class="unseen">{label}</span> {locale::number(bet)}</b>
        })
    };
    let won = Memo::new(move |_| player.read().as_ref().map_or(0, |player| player.won));
    let won = move || {
        let won = Some(won.get()).filter(|won| *won > 0)?;
        Some(view! { <b class="seat-bet won">{format!("+{}", locale::number(won))}</b> })
    };
    let has_button = Memo::new(move |_| view.read().button == Some(number));
    let button = move || {
        has_button.get().then(|| {
            view! {
                <span class="dealer-button" role="img" aria-label=text!("poker.seat.dealer_button")>
                    {text!("poker.seat.dealer_letter")}
                </span>
            }
        })
    };
    let clock = move || {
        let clock_ms = move || view.read().clock_ms;
        let deadline_ms = Signal::derive(move || Some(clock_ms()?.1));
        let span_ms = Signal::derive(move || clock_ms().map_or(0, |(start, end)| end - start));
        let running = acting.get() && !room?.lobby.read().paused;
        running.then(|| view! { <TimerBar deadline_ms span_ms /> })
    };
    let class = move || {
        let (folded, won) = player.read().as_ref().map_or((false, 0), |at| (at.folded, at.won));
        let states = [
            (own.get(), " own"),
            (acting.get(), " acting"),
            (folded, " folded"),
            (won > 0, " winner"),
        ];
        let states: String =
            states.into_iter().filter_map(|(on, class)| on.then_some(class)).collect();
        format!("seat spot-{}{states}", spot.get())
    };
    view! {
        <div class=class>
            {plate}
            <div class="hole">{hole}</div>
            {bet}
            {won}
            {button}
            {clock}
        </div>
    }
}
