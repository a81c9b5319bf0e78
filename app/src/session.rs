//! Who is looking at the page.

use leptos::{prelude::*, server_fn::codec::Json};
use leptos_router::hooks::use_location;
use parlour_rules::{Coins, Name, PlayerId, RoomId};
use serde::{Deserialize, Serialize};

use crate::Problem;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Visitor {
    /// `None` until they first play or choose a name.
    pub player: Option<Player>,
    /// The live rooms that they can go back to, each with its game's kind. Newest first.
    pub seats: Vec<(RoomId, String)>,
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
    pub may_top_up: bool,
}

/// The visitor, read afresh for every page.
#[derive(Clone, Copy)]
pub struct Session {
    visitor: Resource<Result<Visitor, Problem>>,
    renewals: RwSignal<u32>,
}

pub fn use_session() -> Session {
    expect_context()
}

impl Session {
    pub(crate) fn provide() {
        let (path, renewals) = (use_location().pathname, RwSignal::new(0));
        let visitor = Resource::new(move || (path.get(), renewals.get()), |_| visitor());
        provide_context(Self { visitor, renewals });
    }

    /// Renders once the visitor is known, on the server too, and again whenever they change.
    pub fn show(self, render: impl Fn(Visitor) -> AnyView + Send + Sync + 'static) -> AnyView {
        self.show_boxed(Box::new(render))
    }

    fn show_boxed(self, render: Box<dyn Fn(Visitor) -> AnyView + Send + Sync>) -> AnyView {
        let unknown =
            |problem: Problem| Visitor { refusal: Some(problem.message), ..Visitor::default() };
        let shown =
            move || self.visitor.get().map(|visitor| render(visitor.unwrap_or_else(unknown)));
        view! { <Transition>{shown}</Transition> }.into_any()
    }

    /// Reads the visitor again, and has an open room reconnect as whoever they now are.
    pub fn renew(self) {
        *self.renewals.write() += 1;
    }

    pub(crate) fn track_renewals(self) {
        self.renewals.track();
    }
}

#[server(name = GetVisitor, endpoint = "page/visitor", input = Json)]
async fn visitor() -> Result<Visitor, Problem> {
    use crate::backend::{Backend, form, session};

    // Leptos renders the app once at start-up, without a backend, to list its routes.
    let Some(Backend { hall, .. }) = use_context() else { return Ok(Visitor::default()) };
    let (starting_coins, refusal) = (hall.options().starting_coins, form::last_refusal());
    let mut visitor = Visitor { starting_coins, refusal, ..Visitor::default() };
    visitor.outside = hall.issuer().is_some();
    visitor.sign_in_url = hall.issuer().and_then(|issuer| issuer.sign_in_url.clone());
    if let Some(caller) = session::visitor().await? {
        let balance = hall.balance(&caller.id).await?;
        let may_top_up = balance < hall.options().top_up_below;
        let seats = hall.seats(&caller.id).await?.into_iter();
        visitor.seats = seats.map(|seat| (seat.room, seat.game.to_owned())).collect();
        let login = hall.login_of(&caller.id).await?;
        visitor.player =
            Some(Player { id: caller.id, name: caller.name, login, balance, may_top_up });
    }
    Ok(visitor)
}
