//! The account's forms.

use leptos::prelude::*;

use crate::Problem;
#[cfg(feature = "ssr")]
use crate::backend::{Backend, form, session};

#[server(endpoint = "page/account/sign_in")]
pub(super) async fn sign_in(
    login: String,
    password: String,
    next: Option<String>,
) -> Result<String, Problem> {
    let address = session::origin(&expect_context()).address;
    session::remember(&Backend::current().hall.sign_in(&login, &password, address).await?.token);
    form::go(next.filter(|path| crate::is_own_path(path)).unwrap_or_else(|| "/".into()))
}

#[server(endpoint = "page/account/add_password")]
pub(super) async fn add_password(login: String, new_password: String) -> Result<String, Problem> {
    Backend::current().hall.add_password(&session::player().await?, &login, &new_password).await?;
    form::go("/profile?done=added")
}

#[server(endpoint = "page/account/change_password")]
pub(super) async fn change_password(
    password: String,
    new_password: String,
) -> Result<String, Problem> {
    let (hall, caller) = (Backend::current().hall, session::player().await?);
    session::remember(&hall.change_password(&caller, &password, &new_password).await?.token);
    form::go("/profile?done=changed")
}

#[server(endpoint = "page/account/sign_out")]
pub(super) async fn sign_out(everywhere: Option<String>) -> Result<String, Problem> {
    if let Some(caller) = session::visitor().await? {
        Backend::current().hall.sign_out(&caller, everywhere.is_some()).await?;
    }
    session::remember("");
    form::go("/sign-in")
}

#[server(endpoint = "page/account/delete")]
pub(super) async fn delete_account(password: Option<String>) -> Result<String, Problem> {
    let caller = session::player().await?;
    Backend::current().hall.delete_account(&caller, &password.unwrap_or_default()).await?;
    session::remember("");
    form::go("/")
}
