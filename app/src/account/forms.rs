use leptos::{prelude::*, server_fn::ServerFn};
use leptos_meta::Title;
use leptos_router::hooks::use_location;
use parlour_ui::{
    session::{Visitor, use_session},
    widgets::Form,
};

use super::server_fns::{AddPassword, ChangePassword, DeleteAccount, SignIn, SignOut};

#[component]
pub(crate) fn SignInPage() -> impl IntoView {
    let query = use_location().query;
    let next = Signal::derive(move || query.read().get("next").unwrap_or_default());
    view! {
        <Title text="Sign in" />
        <div class="page narrow">
            <h1>"Sign in"</h1>
            {use_session().show(move |visitor| sign_in(visitor, next))}
        </div>
    }
}

/// `next` is the page to go on to.
fn sign_in(visitor: Visitor, next: Signal<String>) -> AnyView {
    if visitor.outside {
        let link = visitor
            .sign_in_url
            .map(|url| view! { <a class="button gold" href=url rel="external">"Go there"</a> });
        let text = note("Sign in through the site that brought you here. It keeps your account.");
        return view! { <section class="panel">{text} {link}</section> }.into_any();
    }
    let is_guest = visitor.player.is_some_and(|player| player.login.is_none());
    let aside = if is_guest {
        "Signing in leaves this browser’s guest behind, coins and all, unless you add a password to it first."
    } else {
        "New here? Just play. You can add a password later, from your profile."
    };
    let fields = vec![
        view! { <input type="hidden" name="next" value=move || next.get() /> }.into_any(),
        login_field(),
        password_field("Password"),
        button("button primary", "Sign in"),
        note(aside),
    ];
    form(SignIn::PATH, "Welcome back", fields)
}

/// The forms of the profile's last tab.
pub(super) fn account(visitor: Visitor) -> AnyView {
    let Some(player) = visitor.player else { return ().into_any() };
    let forms = match player.login {
        _ if visitor.outside => {
            vec![sign_out("The site that brought you here keeps your account.".into())]
        }
        None => vec![add_password(), deletion(None)],
        Some(login) => vec![
            sign_out(format!("You sign in as {login}.")),
            change_password(login),
            deletion(Some(password_field("Your password"))),
        ],
    };
    let id = view! { <p class="small soft centred">"Player id: " <code>{player.id.to_string()}</code></p> };
    view! { {forms} {id} }.into_any()
}

fn add_password() -> AnyView {
    let fields = vec![
        note(
            "Add a password to play on any device, and to keep your coins if this browser forgets you.",
        ),
        login_field(),
        new_password_field(),
        button("button primary", "Add a password"),
        note("Other players never see your login name. A forgotten password cannot be reset."),
    ];
    form(AddPassword::PATH, "Keep your coins", fields)
}

fn change_password(login: String) -> AnyView {
    let fields = vec![
        view! { <input type="hidden" name="login" value=login /> }.into_any(),
        password_field("Current password"),
        new_password_field(),
        button("button", "Change password"),
    ];
    form(ChangePassword::PATH, "Password", fields)
}

fn sign_out(text: String) -> AnyView {
    let everywhere = tick("everywhere", "On every device, not only this one", false);
    form(SignOut::PATH, "Signed in", vec![note(text), everywhere, button("button", "Sign out")])
}

fn deletion(password: Option<AnyView>) -> AnyView {
    let fields = vec![
        note(
            "You leave any game that you are in. Your coins, your history and your places on the leaderboards go.",
        ),
        password.into_any(),
        tick("sure", "I understand that this cannot be undone", true),
        button("button danger", "Delete my account"),
    ];
    view! {
        <details class="panel deletion">
            <summary>"Delete this account"</summary>
            <Form action=DeleteAccount::PATH>{fields}</Form>
        </details>
    }
    .into_any()
}

fn form(action: &'static str, title: &'static str, fields: Vec<AnyView>) -> AnyView {
    view! { <Form action class="panel"><h2>{title}</h2> {fields}</Form> }.into_any()
}

fn login_field() -> AnyView {
    field("Login name", "login", "text", "username")
}

fn password_field(label: &'static str) -> AnyView {
    field(label, "password", "password", "current-password")
}

fn new_password_field() -> AnyView {
    field("New password (8 characters or more)", "new_password", "password", "new-password")
}

fn field(
    label: &'static str,
    name: &'static str,
    kind: &'static str,
    fill: &'static str,
) -> AnyView {
    view! {
        <label class="field">
            {label}
            <input name=name type=kind autocomplete=fill autocapitalize="none" spellcheck="false" required />
        </label>
    }
    .into_any()
}

fn tick(name: &'static str, label: &'static str, required: bool) -> AnyView {
    view! { <label class="check-field"><input type="checkbox" name=name required=required /> {label}</label> }.into_any()
}

fn button(class: &'static str, label: &'static str) -> AnyView {
    view! { <button class=class>{label}</button> }.into_any()
}

fn note(text: impl Into<String>) -> AnyView {
    view! { <p class="soft note">{text.into()}</p> }.into_any()
}
