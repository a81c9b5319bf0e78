use leptos::{prelude::*, server_fn::ServerFn};
use leptos_meta::Title;
use leptos_router::hooks::use_location;
use parlour_ui::{
    hall, rich,
    session::{Visitor, use_session},
    text,
    widgets::Form,
};

use super::server_fns::{AddPassword, ChangePassword, DeleteAccount, SignIn, SignOut};

#[component]
pub(crate) fn SignInPage() -> impl IntoView {
    let query = use_location().query;
    let next = Signal::derive(move || query.read().get("next").unwrap_or_default());
    view! {
        <Title text=text!("account.sign_in.title") />
        <div class="page narrow">
            <h1>{text!("account.sign_in.title")}</h1>
            {use_session().show(move |visitor| sign_in(visitor, next))}
        </div>
    }
}

/// `next` is the page to go on to.
fn sign_in(visitor: Visitor, next: Signal<String>) -> AnyView {
    if visitor.outside {
        let link = visitor
            .sign_in_url
            .map(|url| view! { <a class="button gold" href=url rel="external">{text!("account.sign_in.outside_link")}</a> });
        let text = note(text!("account.sign_in.outside"));
        return view! { <section class="panel">{text} {link}</section> }.into_any();
    }
    let is_guest = visitor.player.is_some_and(|player| player.login.is_none());
    let aside = if is_guest {
        text!("account.sign_in.guest_warning")
    } else {
        text!("account.sign_in.new_here")
    };
    let contact = hall::fact("contact").unwrap_or(text!("account.sign_in.the_operator").into());
    let fields = vec![
        view! { <input type="hidden" name="next" value=move || next.get() /> }.into_any(),
        login_field(),
        password_field(text!("account.sign_in.password")),
        button("button primary", text!("account.sign_in.button")),
        note(text!("account.sign_in.forgotten", who = contact)),
        note(aside),
    ];
    form(SignIn::PATH, text!("account.sign_in.heading"), fields)
}

/// The forms of the profile's last tab.
pub(super) fn account(visitor: Visitor) -> AnyView {
    let Some(player) = visitor.player else { return ().into_any() };
    let forms = match player.login {
        _ if visitor.outside => {
            vec![sign_out(text!("account.sign_out.outside").into())]
        }
        None => vec![add_password(), deletion(None)],
        Some(login) => vec![
            sign_out(text!("account.sign_out.login", login = login)),
            change_password(login),
            deletion(Some(password_field(text!("account.delete.password")))),
        ],
    };
    let id = view! { <code>{player.id.to_string()}</code> };
    let id = view! { <p class="small soft centred">{rich!("account.profile.id", id = id)}</p> };
    view! { {forms} {id} }.into_any()
}

fn add_password() -> AnyView {
    let fields = vec![
        note(text!("account.add_password.why")),
        login_field(),
        new_password_field(),
        button("button primary", text!("account.add_password.button")),
        note(text!("account.add_password.small_print")),
    ];
    form(AddPassword::PATH, text!("account.add_password.heading"), fields)
}

fn change_password(login: String) -> AnyView {
    let fields = vec![
        view! { <input type="hidden" name="login" value=login /> }.into_any(),
        password_field(text!("account.change_password.current")),
        new_password_field(),
        button("button", text!("account.change_password.button")),
    ];
    form(ChangePassword::PATH, text!("account.change_password.heading"), fields)
}

fn sign_out(text: String) -> AnyView {
    let everywhere = checkbox("everywhere", text!("account.sign_out.everywhere"), false);
    form(
        SignOut::PATH,
        text!("account.sign_out.heading"),
        vec![note(text), everywhere, button("button", text!("account.sign_out.button"))],
    )
}

fn deletion(password: Option<AnyView>) -> AnyView {
    let fields = vec![
        note(text!("account.delete.warning")),
        password.into_any(),
        checkbox("sure", text!("account.delete.sure"), true),
        button("button danger", text!("account.delete.button")),
    ];
    view! {
        <details class="panel deletion">
            <summary>{text!("account.delete.heading")}</summary>
            <Form action=DeleteAccount::PATH>{fields}</Form>
        </details>
    }
    .into_any()
}

pub(super) fn form(action: &'static str, title: &'static str, fields: Vec<AnyView>) -> AnyView {
    view! { <Form action class="panel"><h2>{title}</h2> {fields}</Form> }.into_any()
}

pub(super) fn login_field() -> AnyView {
    field(text!("account.fields.login"), "login", "text".into(), "username")
}

fn password_field(label: &'static str) -> AnyView {
    secret_field(label, "password", "current-password")
}

pub(super) fn new_password_field() -> AnyView {
    secret_field(text!("account.fields.new_password"), "new_password", "new-password")
}

/// A password's field, with a button that shows what has been typed.
fn secret_field(label: &'static str, name: &'static str, autocomplete: &'static str) -> AnyView {
    let shown = RwSignal::new(false);
    let kind = Signal::derive(move || if shown.get() { "text" } else { "password" });
    view! {
        <div class="secret">
            {field(label, name, kind, autocomplete)}
            <button type="button" class="link-button" data-repeats="" on:click=move |_| shown.set(!shown.get())>
                {move || if shown.get() { text!("account.fields.hide") } else { text!("account.fields.show") }}
                <span class="unseen">{text!("account.fields.show_suffix")}</span>
            </button>
        </div>
    }
    .into_any()
}

fn field(
    label: &'static str,
    name: &'static str,
    kind: Signal<&'static str>,
    autocomplete: &'static str,
) -> AnyView {
    view! {
        <label class="field">
            {label}
            <input name=name type=move || kind.get() autocomplete=autocomplete autocapitalize="none" spellcheck="false" required />
        </label>
    }
    .into_any()
}

fn checkbox(name: &'static str, label: &'static str, required: bool) -> AnyView {
    view! { <label class="check-field"><input type="checkbox" name=name required=required /> {label}</label> }.into_any()
}

pub(super) fn button(class: &'static str, label: &'static str) -> AnyView {
    view! { <button class=class>{label}</button> }.into_any()
}

pub(super) fn note(text: impl Into<String>) -> AnyView {
    view! { <p class="soft note">{text.into()}</p> }.into_any()
}
