//! The pages behind one-time links: setting a forgotten password, and becoming the first operator.

use leptos::{
    prelude::*,
    server_fn::{ServerFn, codec::Json},
};
use leptos_meta::Title;
use leptos_router::hooks::use_location;
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_ui::server::{self, backend, session};
use parlour_ui::{
    session::{Visitor, use_session},
    text,
    widgets::{NameField, Trouble},
};

use super::forms::{button, form, login_field, new_password_field, note};

pub(crate) fn reset_page() -> AnyView {
    link_page(text!("account.reset.title"), true, |token, login| {
        let fields = vec![
            note(text!("account.reset.login", login = login)),
            hidden("token", token),
            // Password managers save the new password under this name.
            view! { <input hidden name="login" autocomplete="username" value=login /> }.into_any(),
            new_password_field(),
            button("button primary", text!("account.reset.button")),
        ];
        form(ResetPassword::PATH, text!("account.reset.heading"), fields)
    })
}

pub(crate) fn claim_page() -> AnyView {
    link_page(text!("account.claim.title"), false, |token, _| {
        use_session().show(move |visitor| claim_form(visitor, token.clone()))
    })
}

fn claim_form(Visitor { player, outside, .. }: Visitor, token: String) -> AnyView {
    let sign_in = |class, label: &'static str| {
        let href = format!("/sign-in?next=/claim%3Ftoken%3D{token}");
        view! { <a class=class href=href>{label}</a> }.into_any()
    };
    let go = button("button primary", text!("account.claim.button"));
    let mut fields = vec![note(text!("account.claim.why")), hidden("token", token.clone())];
    fields.extend(match player {
        None if outside => vec![sign_in("button gold", text!("account.claim.sign_in"))],
        Some(player) if outside || player.login.is_some() => vec![go],
        _ => vec![
            note(text!("account.claim.needs_password")),
            NameField().into_any(),
            login_field(),
            new_password_field(),
            go,
            sign_in("small centred", text!("account.claim.has_account")),
        ],
    });
    form(ClaimHall::PATH, text!("account.claim.heading"), fields)
}

/// Checks the link first, so that nobody fills in a form that cannot work. `draw` gets the token,
/// and for a reset the login name.
fn link_page(title: &'static str, is_reset: bool, draw: fn(String, String) -> AnyView) -> AnyView {
    let token = use_location().query.read_untracked().get("token").unwrap_or_default();
    let asked = token.clone();
    let checked = Resource::new(|| (), move |()| check_link(asked.clone(), is_reset));
    let page = move |checked| match checked {
        Ok(login) => view! {
            <Title text=title />
            <div class="page narrow"><h1>{title}</h1> {draw(token.clone(), login)}</div>
        }
        .into_any(),
        Err(problem @ Problem { status, .. }) => {
            view! { <Trouble status message=text::problem(&problem) /> }.into_any()
        }
    };
    view! { <Transition>{move || checked.get().map(&page)}</Transition> }.into_any()
}

fn hidden(name: &'static str, value: String) -> AnyView {
    view! { <input type="hidden" name=name value=value /> }.into_any()
}

#[server(endpoint = "page/account/check_link", input = Json)]
async fn check_link(token: String, is_reset: bool) -> Result<String, Problem> {
    // Leptos renders each route once at start-up, without a backend, to list them.
    let Some(parlour_service::Backend { hall, .. }) = use_context() else { return Ok(token) };
    if is_reset {
        return Ok(hall.accounts().login_to_reset(&token).await?);
    }
    hall.accounts().check_invitation(&token).await?;
    Ok(String::new())
}

#[server(endpoint = "page/account/reset")]
async fn reset_password(
    token: String,
    login: String,
    new_password: String,
) -> Result<String, Problem> {
    let (hall, address) = (backend().hall, session::origin().address);
    let player = match hall.accounts().reset_password(&token, &new_password).await {
        // If the reply to a reset was lost, its retry finds the link used and the password set.
        Err(error) if error.has_code("dead_link") => {
            hall.accounts().sign_in(&login, &new_password, address).await.map_err(|_| error)?
        }
        result => result?,
    };
    session::remember(&player.token);
    session::confirm(parlour_ui::session::Done::PasswordChanged);
    server::form::go("/profile")
}

#[server(endpoint = "page/account/claim")]
async fn claim_hall(
    token: String,
    name: Option<String>,
    login: Option<String>,
    new_password: Option<String>,
) -> Result<String, Problem> {
    let hall = backend().hall;
    let caller = match login.zip(new_password) {
        Some((login, password)) => {
            // A dead link must not leave a new account behind.
            if session::visitor().await?.is_none() {
                hall.accounts().check_invitation(&token).await?;
            }
            let caller = server::form::player(name).await?;
            hall.accounts().add_password(&caller, &login, &password).await?;
            caller
        }
        None => session::player().await?,
    };
    hall.claim(&caller, &token).await?;
    server::form::go("/admin")
}
