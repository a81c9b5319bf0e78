//! The pieces that a tournament's phone screens and its TV share.

use leptos::prelude::*;
use parlour_rules::{
    Coins, Name,
    tournament::{Leader, Level, PublicView, Status},
};
use parlour_ui::{
    locale, plural,
    room::Countdown,
    text,
    widgets::{Amount, PlayerName},
};

use super::Room;

/// One part of the view, which changes far less often than the whole.
pub(super) fn part<T>(room: Room, pick: fn(&PublicView) -> T) -> Memo<T>
where
    T: PartialEq + Send + Sync + 'static,
{
    Memo::new(move |_| pick(&room.view.read().public))
}

pub(super) fn blinds(level: Level) -> String {
    crate::words::blinds_and_ante(level.small_blind, level.big_blind, level.ante)
}

pub(super) fn terms(view: &PublicView) -> String {
    let stack = locale::number(view.settings.stack);
    let minutes = view.settings.level_ms.unwrap_or(0).div_ceil(60_000);
    let price = match view.settings.buy_in {
        0 => text!("tournament.terms.free").to_owned(),
        coins => plural!("tournament.terms.buy_in", count = coins, coins = locale::number(coins)),
    };
    plural!("tournament.terms.play", count = minutes, price = price, stack = stack)
}

pub(super) fn countdown(room: Room) -> AnyView {
    view! { <Countdown deadline_ms=part(room, |it| it.clock_ends_ms) /> }.into_any()
}

pub(super) fn clock(room: Room) -> AnyView {
    let heading = part(room, |it| match it.status {
        Status::OnBreak => text!("tournament.clock.on_break").to_owned(),
        _ => text!("tournament.clock.level", number = it.level),
    });
    let now = part(room, |it| (it.status != Status::OnBreak).then(|| blinds(it.blinds)));
    let next = part(room, |it| {
        let next = blinds(it.next_blinds?);
        Some(match it.blinds.break_ms > 0 && it.status != Status::OnBreak {
            true => text!("tournament.clock.next_after_break", blinds = next),
            false => text!("tournament.clock.next", blinds = next),
        })
    });
    let hand_for_hand = part(room, |it| it.hand_for_hand);
    view! {
        <div class="level-clock">
            <h2>{heading}</h2>
            {countdown(room)}
            <p class="level-blinds">{now}</p>
            <p class="soft">{next}</p>
            {move || hand_for_hand.get().then(|| view! { <p class="tag gold">{text!("tournament.clock.hand_for_hand")}</p> })}
        </div>
    }
    .into_any()
}

pub(super) fn figures(room: Room) -> AnyView {
    let left =
        part(room, |it| text!("tournament.figures.of", left = it.players_left, all = it.players));
    view! {
        <dl class="tournament-figures">
            <div><dt>{text!("tournament.figures.left")}</dt> <dd>{left}</dd></div>
            <div>
                <dt>{text!("tournament.figures.average")}</dt>
                <dd>{part(room, |it| locale::number(it.average_stack))}</dd>
            </div>
        </dl>
    }
    .into_any()
}

/// The first `most` prizes. A free tournament has none to show.
pub(super) fn prizes(room: Room, most: usize) -> AnyView {
    let prizes = part(room, |it| it.prizes.clone());
    let row = |(place, coins): (usize, Coins)| {
        view! { <li><span>{text!("tournament.prizes.place", place = place)}</span> <Amount coins /></li> }
    };
    let list = move || {
        let prizes = Some(prizes.get()).filter(|prizes| prizes.iter().any(|prize| *prize > 0))?;
        let more =
            (prizes.len() > most).then(|| text!("tournament.prizes.paid", count = prizes.len()));
        Some(view! {
            <div>
                <h3>{text!("tournament.prizes.heading")}</h3>
                <ol class="poker-list">{(1..).zip(prizes).take(most).map(row).collect_view()}</ol>
                <p class="small soft">{more}</p>
            </div>
        })
    };
    list.into_any()
}

/// A line of a ranking.
pub(super) fn ranked(rank: usize, name: Name, bot: bool, you: bool, figure: AnyView) -> AnyView {
    view! { <li><b class="rank">{rank}</b> <span><PlayerName name bot you /></span> {figure}</li> }
        .into_any()
}

pub(super) fn leaders(room: Room) -> AnyView {
    let leaders = part(room, |it| it.leaders.clone());
    let row = move |(rank, it): (usize, Leader)| {
        let chips = view! { <b>{locale::number(it.chips)}</b> }.into_any();
        ranked(rank, it.name, it.bot, room.is_you(&it.player), chips)
    };
    view! {
        <div>
            <h3>{text!("tournament.leaders")}</h3>
            <ol class="poker-list">{move || (1..).zip(leaders.get()).map(row).collect_view()}</ol>
        </div>
    }
    .into_any()
}

pub(super) fn levels(room: Room) -> AnyView {
    let levels = part(room, |it| it.settings.levels.clone());
    let row = |(number, level): (usize, Level)| {
        let rest = (level.break_ms > 0).then(|| {
            view! { <small>{text!("tournament.levels.then_break", minutes = level.break_ms.div_ceil(60_000))}</small> }
        });
        view! { <li><b class="rank">{number}</b> <span>{blinds(level)} {rest}</span></li> }
    };
    view! {
        <details class="poker-details">
            <summary>{text!("tournament.levels.heading")}</summary>
            <ol class="poker-list">{move || (1..).zip(levels.get()).map(row).collect_view()}</ol>
            <p class="small soft">{text!("tournament.levels.after_last")}</p>
        </details>
    }
    .into_any()
}
