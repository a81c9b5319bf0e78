//! Who is looking at the page.

use leptos::{prelude::*, server_fn::codec::Json, task::spawn_local};
use leptos_router::hooks::use_location;
use parlour_rules::{Coins, Name, PlayerId, RoomId, room::Access};
use parlour_service::Problem;
use serde::{Deserialize, Serialize};

use crate::{browser, text, widgets::Icon};

const RETRY_MS: u32 = 2_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Visitor {
    /// `None` until they first play or choose a name.
    pub player: Option<Player>,
    /// Whether this browser had a session that has since been ended.
    pub was_signed_out: bool,
    /// The live rooms that they can go back to, newest first.
    pub seats: Vec<Seat>,
    /// What the form that led here did.
    pub done: Option<Done>,
    pub starting_coins: Coins,
    /// Whether an outside issuer keeps the accounts, so that there are no guests or passwords.
    pub outside: bool,
    pub sign_in_url: Option<String>,
    /// Why the form that led here was refused, if it was posted before the page had hydrated.
    pub refusal: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    /// `None` for a guest.
    pub login: Option<String>,
    pub balance: Coins,
    /// For a player who is nearly out of coins: the hours until they may have a top-up.
    pub top_up_in_h: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub room: RoomId,
    /// The game's kind.
    pub game: String,
    pub access: Access,
    pub coins: Coins,
}

/// What a form has just done, for the next page to confirm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Done {
    PasswordAdded,
    PasswordChanged,
    SignedOut,
    SignedOutEverywhere,
    AccountDeleted,
}

/// The visitor, read afresh for every page.
#[derive(Clone, Copy)]
pub struct Session {
    visitor: Resource<Result<Visitor, Problem>>,
    /// The last visitor that was read, shown while the hall cannot be reached.
    last_known: StoredValue<Option<Visitor>>,
    /// Counts the calls of [`Session::renew`], so that effects can follow them.
    renewals: RwSignal<u32>,
}

pub fn use_session() -> Session {
    expect_context()
}

impl Session {
    pub fn provide() {
        let (path, renewals) = (use_location().pathname, RwSignal::new(0));
        let visitor = Resource::new(move || (path.get(), renewals.get()), |_| visitor());
        provide_context(Self { visitor, last_known: StoredValue::default(), renewals });
        Effect::new(move || {
            if visitor.get().is_some_and(|read| read.is_err_and(|problem| problem.is_transient())) {
                spawn_local(async move {
                    browser::sleep(RETRY_MS).await;
                    visitor.refetch();
                });
            }
        });
    }

    /// Renders once the visitor is known, on the server too, and again whenever they change.
    pub fn show(self, render: impl Fn(Visitor) -> AnyView + Send + Sync + 'static) -> AnyView {
        self.show_boxed(Box::new(render))
    }

    /// Not generic, so that the bundle holds one copy of it.
    fn show_boxed(self, render: Box<dyn Fn(Visitor) -> AnyView + Send + Sync>) -> AnyView {
        let shown = move || {
            let visitor = match self.visitor.get()? {
                Ok(visitor) => visitor,
                Err(problem) if problem.is_transient() => self.last_known.get_value()?,
                Err(_) => Visitor::default(),
            };
            self.last_known.set_value(Some(visitor.clone()));
            Some(render(visitor))
        };
        view! { <Transition>{shown}</Transition> }.into_any()
    }

    /// Reads the visitor again, as after their coins have changed.
    pub fn refresh(self) {
        self.visitor.refetch();
    }

    /// Reads the visitor again, and has an open room reconnect as whoever they now are.
    pub fn renew(self) {
        *self.renewals.write() += 1;
    }

    /// Has the current effect run again after each [`Session::renew`].
    pub fn track_renewals(self) {
        self.renewals.track();
    }
}

/// What the last form did or why it was refused, or else why the visitor is unknown.
#[component]
pub fn SessionBanner() -> impl IntoView {
    let session = use_session();
    let warning = |text: String| {
        view! { <p class="callout" role="alert">{Icon::Warning.view()} {text}</p> }.into_any()
    };
    let confirmation = |done| {
        let text = match done {
            Done::PasswordAdded => text!("session.done.password_added"),
            Done::PasswordChanged => text!("session.done.password_changed"),
            Done::SignedOut => text!("session.done.signed_out"),
            Done::SignedOutEverywhere => text!("session.done.signed_out_everywhere"),
            Done::AccountDeleted => text!("session.done.account_deleted"),
        };
        view! { <p class="callout done" role="status">{Icon::Check.view()} {text}</p> }.into_any()
    };
    let banner = move || match session.visitor.get()? {
        Ok(visitor) => visitor.refusal.map(warning).or(visitor.done.map(confirmation)),
        Err(problem) => Some(warning(text::problem(&problem))),
    };
    view! { <div class="banners"><Transition>{banner}</Transition></div> }
}

#[server(name = GetVisitor, endpoint = "page/visitor", input = Json)]
async fn visitor() -> Result<Visitor, Problem> {
    use parlour_service::Backend;

    use crate::server::{form, session};

    // Leptos renders the app once at start-up, without a backend, to list its routes.
    let Some(Backend { hall, .. }) = use_context() else { return Ok(Visitor::default()) };
    let (starting_coins, refusal) = (hall.options().starting_coins, form::last_refusal());
    let mut visitor = Visitor { starting_coins, refusal, ..Visitor::default() };
    visitor.outside = hall.accounts().issuer().is_some();
    visitor.sign_in_url = hall.accounts().issuer().and_then(|issuer| issuer.sign_in_url.clone());
    let caller = session::visitor().await?;
    visitor.done = session::take_confirmation();
    let Some(caller) = caller else {
        return Ok(Visitor { was_signed_out: session::has_token(), ..visitor });
    };
    let (balance, seats) =
        (hall.ledger().balance(&caller.id).await?, hall.rooms().seats(&caller.id).await?);
    let in_rooms: Coins = seats.iter().map(|seat| seat.coins).sum();
    let top_up_in_h = match balance + in_rooms < hall.options().top_up_below {
        true => Some(hall.ledger().next_top_up_ms(&caller.id).await?.div_ceil(3_600_000)),
        false => None,
    };
    for seat in seats.into_iter().filter(|seat| !seat.is_out) {
        let (room, game, access, coins) = (seat.room, seat.game.into(), seat.access, seat.coins);
        visitor.seats.push(Seat { room, game, access, coins });
    }
    let login = hall.accounts().login_of(&caller.id).await?;
    visitor.player = Some(Player { id: caller.id, name: caller.name, login, balance, top_up_in_h });
    Ok(visitor)
}
