//! What players and the TV see during the calls: the latest balls, and who is still in.

use leptos::prelude::*;
use parlour_rules::bingo::{Ball, SeatView};
use parlour_ui::{
    browser::sound::{self, Sound},
    room::TimerBar,
    text,
    widgets::{Avatar, PlayerName},
};

use crate::{ball::ball, missed::MissedBalls, setup::Pot, table::Table, words};

/// With less time than this between balls, only the number is spoken, without its nickname.
const NICKNAMES_FROM_MS: u64 = 2_500;

/// The ball just called, the one before it, and the time to the next. It also calls them aloud.
#[component]
pub(crate) fn Caller(table: Table) -> impl IntoView {
    let (latest, previous) = (table.part(|view| view.latest), table.part(|view| view.previous));
    let (calls, span_ms) = (table.part(|view| view.calls), table.part(|view| view.clock_ms));
    Effect::new(move || {
        let Some(ball) = latest.get() else {
            return table.notices.announce(text!("bingo.caller.eyes_down_spoken"));
        };
        table.notices.announce(ball.to_string());
        sound::play(Sound::Pop);
        match nickname(ball).filter(|_| span_ms.get_untracked() >= NICKNAMES_FROM_MS) {
            Some(nickname) => {
                sound::say(&text!("bingo.caller.with_nickname", ball = ball, nickname = nickname))
            }
            None => sound::say(&ball.to_string()),
        }
    });
    let deadline_ms = table.part(|view| view.deadline_ms);
    let progress = move || match calls.get() {
        0 => text!("bingo.caller.first_ball").to_owned(),
        Ball::COUNT => text!("bingo.caller.last_ball").to_owned(),
        calls => text!("bingo.caller.progress", call = calls, total = Ball::COUNT),
    };
    let eyes_down = || view! { <b>{text!("bingo.caller.eyes_down")}</b> };
    view! {
        <section class="panel stage caller" aria-label=text!("bingo.caller.label")>
            <p class="previous-ball">
                <small>{text!("bingo.caller.previous")}</small>
                <For each=move || previous.get() key=|ball| *ball children=ball />
            </p>
            <p class="latest-ball">
                <span class="unseen">{text!("bingo.caller.latest")} " "</span>
                <For each=move || latest.get() key=|ball| *ball children=ball />
                {move || latest.get().is_none().then(eyes_down)}
            </p>
            <Pot table />
            <div class="call-clock">
                <TimerBar deadline_ms span_ms />
                <p class="soft"><span>{progress}</span> <MissedBalls table /></p>
            </div>
        </section>
    }
}

/// Who is still in.
#[component]
pub(crate) fn Rivals(table: Table) -> impl IntoView {
    let seats = table.part(|view| view.seats.clone());
    let chip = move |seat: SeatView| {
        let out = words::standing(seat.standing);
        view! {
            <li class:out=out.is_some()>
                <Avatar name=seat.name.clone() bot=seat.bot />
                <PlayerName name=seat.name bot=seat.bot you=table.room.is_you(&seat.player) />
                {out.map(|why| view! { <span class="tag coral">{why}</span> })}
            </li>
        }
    };
    view! {
        <ul class="rivals" aria-label=text!("bingo.players")>
            {move || seats.get().into_iter().map(chip).collect_view()}
        </ul>
    }
}

/// What a bingo caller traditionally says after this number.
fn nickname(ball: Ball) -> Option<&'static str> {
    Some(match ball.number() {
        3 => text!("bingo.nickname.3"),
        4 => text!("bingo.nickname.4"),
        8 => text!("bingo.nickname.8"),
        9 => text!("bingo.nickname.9"),
        13 => text!("bingo.nickname.13"),
        17 => text!("bingo.nickname.17"),
        21 => text!("bingo.nickname.21"),
        22 => text!("bingo.nickname.22"),
        25 => text!("bingo.nickname.25"),
        32 => text!("bingo.nickname.32"),
        35 => text!("bingo.nickname.35"),
        40 => text!("bingo.nickname.40"),
        44 => text!("bingo.nickname.44"),
        50 => text!("bingo.nickname.50"),
        _ => return None,
    })
}
