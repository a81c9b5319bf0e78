//! The ways into a game of bingo, as the hall shows them.

use leptos::{prelude::*, server_fn::ServerFn};
use parlour_rules::{Coins, bingo::TIERS};
use parlour_ui::{
    game::Feature,
    locale, plural,
    room::{opening_label, use_party},
    session::use_session,
    text,
    widgets::{Amount, Form, NameField, TopUpOffer, choices},
};

use crate::{
    help,
    server_fns::{HostBingo, JoinTier, PlayNow},
};

pub(crate) const FEATURE: Feature = Feature {
    top: || view! { <Hero /> }.into_any(),
    side: || view! { <Tiers /> }.into_any(),
    bottom: || view! { <HostForm /> <HowToPlay /> }.into_any(),
};

/// What a game against bots costs a player with this balance.
pub(crate) fn instant_stake(balance: Coins) -> Coins {
    if balance >= TIERS[0] { TIERS[0] } else { 0 }
}

/// States the price of a game against bots. It goes inside the form, because it adds the `free`
/// field when it promises a free game.
fn instant_price(sentence: fn(Coins) -> String) -> AnyView {
    use_session().show(move |visitor| {
        let balance = visitor.player.map_or(visitor.starting_coins, |player| player.balance);
        let stake = instant_stake(balance);
        view! {
            <p class="small soft centred">{sentence(stake)}</p>
            {(stake == 0).then(|| view! { <input type="hidden" name="free" value="yes" /> })}
        }
        .into_any()
    })
}

fn next_price(stake: Coins) -> String {
    match stake {
        0 => text!("bingo.result.next_is_free").to_owned(),
        stake => plural!("bingo.result.next_costs", count = stake, coins = locale::number(stake)),
    }
}

#[component]
fn Hero() -> impl IntoView {
    let letter = |(at, letter): (usize, char)| {
        view! {
            <span class=format!("ball tens-{at}")>{letter}</span>
        }
    };
    let terms = |stake: Coins| match stake {
        0 => {
            plural!("bingo.hero.free", count = TIERS[0], coins = locale::number(TIERS[0]))
        }
        _ => plural!("bingo.hero.staked", count = stake, coins = locale::number(stake)),
    };
    view! {
        <section class="panel stage hero">
            <h1 aria-label=text!("bingo.title")>
                <span class="hero-word">{text!("bingo.hero.word")}</span>
                <span class="hero-balls">
                    {text!("bingo.hero.letters").chars().enumerate().map(letter).collect_view()}
                </span>
            </h1>
            <p class="hero-pitch">{text!("bingo.hero.pitch")}</p>
            <Form action=PlayNow::PATH>
                <button class="button gold big">{text!("bingo.hero.play")}</button>
                {instant_price(terms)}
            </Form>
        </section>
    }
}

#[component]
fn Tiers() -> impl IntoView {
    let names = [text!("bingo.tiers.low"), text!("bingo.tiers.middle"), text!("bingo.tiers.high")];
    let ticket = |(stake, name): (Coins, &'static str)| {
        view! {
            <Form action=JoinTier::PATH>
                <input type="hidden" name="stake" value=stake />
                <button class="ticket">
                    <small>{name}</small>
                    " "
                    <Amount coins=stake />
                </button>
            </Form>
        }
    };
    view! {
        <section class="panel">
            <h2>{text!("bingo.tiers.heading")}</h2>
            <p class="soft">{text!("bingo.tiers.intro")}</p>
            <div class="tickets">
                {TIERS.into_iter().zip(names).map(ticket).collect_view()}
            </div>
        </section>
    }
}

#[component]
pub(crate) fn HostForm() -> impl IntoView {
    let [middle, high] = [3_500, 17_500].map(parlour_ui::locale::number);
    let stakes =
        [("0", text!("bingo.host.free")), ("500", "500"), ("3500", &middle), ("17500", &high)];
    let stakes = choices(text!("bingo.host.stake"), "stake", &stakes, "0");
    let paces = [
        ("5000", text!("bingo.host.gentle")),
        ("", text!("bingo.host.classic")),
        ("2000", text!("bingo.host.brisk")),
        ("1200", text!("bingo.host.frantic")),
    ];
    let heading = match use_party() {
        Some(_) => view! { <h2>{text!("bingo.title")}</h2> }.into_any(),
        None => view! {
            <h2>{text!("bingo.host.heading")}</h2>
            <p class="soft">{text!("bingo.host.intro")}</p>
        }
        .into_any(),
    };
    view! {
        <Form action=HostBingo::PATH class="panel">
            {heading}
            {stakes}
            {choices(text!("bingo.host.pace"), "pace_ms", &paces, "")}
            <NameField />
            <button class="button primary">{opening_label(text!("bingo.host.open"))}</button>
        </Form>
    }
}

#[component]
fn HowToPlay() -> impl IntoView {
    view! {
        <section class="panel prose">
            <h2>{text!("bingo.help.heading")}</h2>
            {help::rules()}
        </section>
    }
}

/// Another game like the last: in the same tier, or else against bots.
#[component]
pub(crate) fn PlayAgain(tier: Option<Coins>) -> impl IntoView {
    let session = use_session();
    Effect::new(move || session.refresh());
    let terms = move || match tier {
        Some(stake) => view! {
            <p class="small soft centred">{next_price(stake)}</p>
            <input type="hidden" name="stake" value=stake />
        }
        .into_any(),
        None => instant_price(next_price),
    };
    view! {
        <Form action=if tier.is_some() { JoinTier::PATH } else { PlayNow::PATH }>
            <button class="button primary big" data-costly="">
                {text!("bingo.result.play_again")}
            </button>
            {terms()}
        </Form>
        <TopUpOffer />
    }
}
