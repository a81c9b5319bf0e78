use leptos::prelude::*;
use parlour_rules::bingo::{Ball, Standing};
use parlour_ui::{
    browser::sound::{self, Sound},
    room::TimerBar,
    widgets::{Avatar, PlayerName},
};

use super::{ball::ball, missed::MissedBalls, pages::Table, setup::Pot};

/// Below this pace there is time to say only the number.
const CHATTY_FROM_MS: u64 = 2_500;

/// The ball just called, the one before it, and the time to the next. It also calls them aloud.
#[component]
pub(super) fn Caller(table: Table) -> impl IntoView {
    let (latest, previous) = (table.part(|view| view.latest), table.part(|view| view.previous));
    let (calls, span_ms) = (table.part(|view| view.calls), table.part(|view| view.clock_ms));
    Effect::new(move || {
        let Some(ball) = latest.get() else { return table.notices.announce("Eyes down.") };
        table.notices.announce(ball.to_string());
        sound::play(Sound::Pop);
        match nickname(ball).filter(|_| span_ms.get_untracked() >= CHATTY_FROM_MS) {
            Some(nickname) => sound::say(&format!("{ball}. {nickname}.")),
            None => sound::say(&ball.to_string()),
        }
    });
    let deadline_ms = table.part(|view| view.deadline_ms);
    let progress = move || match calls.get() {
        0 => "Here comes the first ball".to_owned(),
        Ball::COUNT => "Last ball: claim now or never".to_owned(),
        calls => format!("Ball {calls} of {}", Ball::COUNT),
    };
    view! {
        <section class="panel stage caller" aria-label="The calls">
            <p class="previous-ball">
                <small>"Before"</small>
                <For each=move || previous.get() key=|ball| *ball children=ball />
            </p>
            <p class="latest-ball">
                <span class="unseen">"Now "</span>
                <For each=move || latest.get() key=|ball| *ball children=ball />
                {move || latest.get().is_none().then(|| view! { <b>"Eyes down!"</b> })}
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
pub(super) fn Rivals(table: Table) -> impl IntoView {
    let seats = table.part(|view| view.seats.clone());
    let chip = move |seat: parlour_rules::bingo::SeatView| {
        let out = standing_label(seat.standing);
        view! {
            <li class:out=out.is_some()>
                <Avatar name=seat.name.clone() bot=seat.bot />
                <PlayerName name=seat.name bot=seat.bot you=table.room.is_you(&seat.player) />
                {out.map(|why| view! { <span class="tag coral">{why}</span> })}
            </li>
        }
    };
    view! {
        <ul class="rivals" aria-label="Players">
            {move || seats.get().into_iter().map(chip).collect_view()}
        </ul>
    }
}

pub(super) fn standing_label(standing: Standing) -> Option<&'static str> {
    match standing {
        Standing::Playing => None,
        Standing::Kicked => Some("false claim"),
        Standing::Left => Some("left"),
        Standing::Removed => Some("removed"),
    }
}

/// Traditional calls. None names another number, which would mislead a listener.
fn nickname(ball: Ball) -> Option<&'static str> {
    Some(match ball.number() {
        3 => "Cup of tea",
        4 => "Knock at the door",
        8 => "Garden gate",
        9 => "Doctor's orders",
        13 => "Unlucky for some",
        17 => "Dancing queen",
        21 => "Key of the door",
        22 => "Little ducks",
        25 => "Duck and dive",
        32 => "Buckle my shoe",
        35 => "Jump and jive",
        40 => "Life begins",
        44 => "Droopy drawers",
        50 => "Half a century",
        _ => return None,
    })
}
