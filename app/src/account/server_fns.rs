//! The account's forms.

use leptos::prelude::*;
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_ui::{
    server::{backend, form, session},
    session::Done,
    text,
};

#[server(endpoint = "page/account/sign_in")]
pub(super) async fn sign_in(
    login: String,
    password: String,
    next: Option<String>,
) -> Result<String, Problem> {
    let address = session::origin().address;
    session::remember(&backend().hall.accounts().sign_in(&login, &password, address).await?.token);
    form::go_back(next)
}

#[server(endpoint = "page/account/add_password")]
pub(super) async fn add_password(login: String, new_password: String) -> Result<String, Problem> {
    backend()
        .hall
        .accounts()
        .add_password(&session::player().await?, &login, &new_password)
        .await?;
    session::confirm(Done::PasswordAdded);
    form::go("/profile")
}

#[server(endpoint = "page/account/change_password")]
pub(super) async fn change_password(
    login: Option<String>,
    password: String,
    new_password: String,
) -> Result<String, Problem> {
    let (hall, address) = (backend().hall, session::origin().address);
    let player = match (session::player().await, login) {
        (Ok(caller), _) => {
            hall.accounts().change_password(&caller, &password, &new_password).await?
        }
        // Changing the password ends every session. If the reply was lost, the browser's retry has
        // no valid session, but the new password already works, so sign in with that.
        (Err(problem), Some(login)) if problem.status == 401 => {
            hall.accounts().sign_in(&login, &new_password, address).await.map_err(|_| problem)?
        }
        (Err(problem), _) => return Err(problem),
    };
    session::remember(&player.token);
    session::confirm(Done::PasswordChanged);
    form::go("/profile")
}

#[server(endpoint = "page/account/sign_out")]
pub(super) async fn sign_out(everywhere: Option<String>) -> Result<String, Problem> {
    let everywhere = everywhere.is_some();
    match session::visitor().await? {
        Some(caller) => backend().hall.accounts().sign_out(&caller, everywhere).await?,
        None if everywhere => {
            let message = text!("account.sign_out.already_signed_out");
            return Err(Problem::new(401, "signed_out", message));
        }
        None => {}
    }
    session::remember("");
    session::confirm(if everywhere { Done::SignedOutEverywhere } else { Done::SignedOut });
    form::go("/sign-in")
}

#[server(endpoint = "page/account/delete")]
pub(super) async fn delete_account(password: Option<String>) -> Result<String, Problem> {
    let caller = session::player().await?;
    backend().hall.accounts().delete_account(&caller, &password.unwrap_or_default()).await?;
    session::remember("");
    session::confirm(Done::AccountDeleted);
    form::go("/")
}
