//! Looking at one account, and acting on it.

use std::fmt;

use parlour_rules::{Coins, Name, PlayerId, Refusal};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Action, Operator};
use crate::{
    Caller, Result, Seat,
    store::{Call, keys},
};

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Person {
    pub player_id: PlayerId,
    pub name: Name,
}

impl From<&Caller> for Person {
    fn from(caller: &Caller) -> Self {
        Self { player_id: caller.id.clone(), name: caller.name.clone() }
    }
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.player_id)
    }
}

/// An account as an operator sees it.
#[derive(Debug, Serialize, ToSchema)]
pub struct Profile {
    #[serde(flatten)]
    pub person: Person,
    /// `null` for a guest, or an outside issuer's player.
    pub login: Option<String>,
    pub balance: Coins,
    pub is_banned: bool,
    pub is_operator: bool,
}

impl Operator {
    /// Finds an account by its player id, or else by its login name.
    pub async fn person(&self, id_or_login: &str) -> Result<Person> {
        let (player_id, name) = self.hall.accounts().find_player(id_or_login).await?;
        Ok(Person { player_id, name })
    }

    /// `None` if the account has been deleted.
    pub async fn profile(&self, player: &PlayerId) -> Result<Option<Profile>> {
        let read = redis::Cmd::hmget(keys::player(player, "account"), &["name", "login", "banned"]);
        let (name, login, banned): (Option<String>, _, Option<String>) =
            self.hall.store().query(&read).await?;
        let Some(name) = name else { return Ok(None) };
        Ok(Some(Profile {
            person: Person { player_id: player.clone(), name: Name::stored(&name)? },
            login,
            balance: self.hall.ledger().balance(player).await?,
            is_banned: banned.is_some(),
            is_operator: self.hall.accounts().is_operator(player).await?,
        }))
    }

    pub async fn seats(&self, person: &Person) -> Result<Vec<Seat>> {
        self.hall.rooms().seats(&person.player_id).await
    }

    pub async fn appoint(&self, person: &Person) -> Result<()> {
        self.hall.accounts().add_operator(&person.player_id).await?;
        self.welcome(person).await
    }

    /// Logs a new operator. The sign-in page names them, unless it names someone already.
    pub(super) async fn welcome(&self, person: &Person) -> Result<()> {
        if self.hall.settings().contact.is_none() {
            self.set_contact(person.name.as_str()).await?;
        }
        self.note(Action::Appoint, Some(person), "").await
    }

    pub async fn revoke(&self, person: &Person) -> Result<()> {
        if !self.hall.accounts().remove_operator(&person.player_id).await? {
            return Err(Refusal::conflict("not_appointed", "That player is no operator.").into());
        }
        if self.hall.settings().contact.as_deref() == Some(person.name.as_str()) {
            self.set_contact("").await?;
        }
        self.note(Action::Revoke, Some(person), "").await
    }

    async fn set_contact(&self, contact: &str) -> Result<()> {
        self.hall.live_settings().write(Call::transaction(), &[("contact", contact.into())]).await
    }

    /// Closes the reports of the old name. The filter does not apply, so an operator can give
    /// someone a real name that it refused.
    pub async fn rename(&self, person: &Person, name: &Name) -> Result<()> {
        self.hall.accounts().impose_name(&person.player_id, name).await?;
        self.hall.reports().close_about(&person.player_id, |report| report.line.is_none()).await?;
        match person.name == *name {
            true => Ok(()),
            false => self.note(Action::Rename, Some(person), name).await,
        }
    }

    /// Closes all the reports about the player.
    pub async fn ban(&self, person: &Person) -> Result<()> {
        if person.player_id.as_str() == self.id() {
            return Err(Refusal::conflict("own_account", "You cannot ban yourself.").into());
        }
        self.hall.accounts().ban(&person.player_id).await?;
        self.hall.reports().close_about(&person.player_id, |_| true).await?;
        self.note(Action::Ban, Some(person), "").await
    }

    pub async fn lift_ban(&self, person: &Person) -> Result<()> {
        self.hall.accounts().lift_ban(&person.player_id).await?;
        self.note(Action::LiftBan, Some(person), "").await
    }

    /// Gives coins from the house, and returns the new balance.
    pub async fn grant(&self, person: &Person, coins: Coins) -> Result<Coins> {
        let key = self.request.step(format_args!("{}/{coins}", self.id()));
        let balance = self.hall.ledger().grant(&person.player_id, &key, coins).await?;
        self.note(Action::Grant, Some(person), coins).await?;
        Ok(balance)
    }

    /// The token of a link that sets the person's password, good once and for a day.
    pub async fn reset(&self, person: &Person) -> Result<String> {
        let token = self.hall.accounts().issue_reset(&person.player_id).await?;
        self.note(Action::Reset, Some(person), "").await?;
        Ok(token)
    }
}
