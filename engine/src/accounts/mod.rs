//! Who the players are.

mod token;

use std::net::IpAddr;

use parlour_rules::{Millis, Name, PlayerId};
use serde::{Deserialize, Serialize};
pub(crate) use token::Tokens;

use crate::{
    Error, Hall, Result,
    ledger::Note,
    store::{Script, keys, keys::Shard, script},
};

const GUEST_IDLE_MS: Millis = 90 * 24 * 3_600_000;

/// A player whose token has been checked.
#[derive(Clone, Debug)]
pub struct Caller {
    pub id: PlayerId,
    pub name: Name,
    pub origin: Origin,
}

/// Where a request came from. Only the operator ever sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    /// A hash of what the client calls itself, if it said.
    pub device: Option<String>,
    pub address: IpAddr,
}

#[derive(Clone, Serialize, utoipa::ToSchema)]
pub struct Guest {
    pub player_id: PlayerId,
    pub name: Name,
    /// Send it as `Authorization: Bearer <token>`.
    pub token: String,
}

impl Hall {
    /// Opens an account with the starting coins. Without a name, the hall makes one up.
    pub async fn sign_up(&self, name: Option<Name>, address: IpAddr) -> Result<Guest> {
        static SIGN_UP: Script = script!("sign_up", "now", "wallet");
        self.signups.take(address, self.now_ms()).map_err(|retry_after_ms| Error::Limited {
            code: "too_many_signups",
            message: "Too many new players from this address. Wait a minute.",
            retry_after_ms,
        })?;
        let player_id =
            PlayerId::from(uuid::Builder::from_random_bytes(rand::random()).into_uuid());
        let name = name.map_or_else(made_up_name, Ok)?;
        let note = Note::new(self.options.starting_coins as i64, "welcome", None);
        let mut call = self.wallet_call(&SIGN_UP, &player_id, note)?;
        call.key(Shard::of_player(&player_id).key("guests")).arg(name.as_str());
        self.store.run::<()>(&call).await?;
        Ok(Guest { token: self.tokens.issue(&player_id, self.now_ms())?, player_id, name })
    }

    pub async fn authenticate(&self, token: &str, origin: Origin) -> Result<Caller> {
        static VISIT: Script = script!("visit", "now");
        let id = self.tokens.check(token)?;
        let mut call = VISIT.call();
        call.key(keys::player(&id, "account")).key(Shard::of_player(&id).key("guests"));
        let name: Option<String> = self.store.run(call.arg(id.as_str())).await?;
        let name = name.ok_or(Error::Unauthorized {
            code: "unknown_player",
            message: "That account no longer exists. Start again as a guest.",
        })?;
        Ok(Caller { id, name: name.parse()?, origin })
    }

    /// Rooms that the player is already in keep the old name.
    pub async fn rename(&self, caller: &Caller, name: &Name) -> Result<()> {
        self.count_action(&caller.id)?;
        let account = keys::player(&caller.id, "account");
        self.store.query(&redis::Cmd::hset(account, "name", name.as_str())).await
    }

    /// Deletes a batch of the guests who have stayed away too long.
    pub(crate) async fn forget_idle_guests(&self, shard: Shard) -> Result<()> {
        static FORGET: Script = script!("forget_guest", "writes");
        let cutoff_ms = self.now_ms().saturating_sub(GUEST_IDLE_MS);
        let idle = redis::Cmd::zrangebyscore_limit(shard.key("guests"), 0, cutoff_ms, 0, 200);
        for player in self.store.query::<Vec<String>>(&idle).await? {
            let player: PlayerId = player.parse()?;
            let mut call = FORGET.call();
            call.key(shard.key("guests")).key(shard.key("balances")).key(shard.key("house"));
            call.arg(player.as_str()).arg(cutoff_ms);
            for part in ["account", "statement", "history"] {
                call.write("DEL", keys::player(&player, part), None::<&str>);
            }
            for game in self.games.kinds() {
                call.write("ZREM", crate::results::all_time_board(shard, game), player.as_str());
            }
            self.store.run::<()>(&call).await?;
        }
        Ok(())
    }
}

fn made_up_name() -> Result<Name> {
    const MOODS: [&str; 16] = [
        "Lucky", "Bold", "Merry", "Sly", "Dapper", "Nimble", "Plucky", "Jolly", "Swift", "Sunny",
        "Brave", "Witty", "Cosy", "Keen", "Snappy", "Breezy",
    ];
    const BEASTS: [&str; 16] = [
        "Otter", "Badger", "Fox", "Hare", "Stoat", "Lynx", "Newt", "Seal", "Marten", "Beaver",
        "Moose", "Gecko", "Panda", "Koala", "Walrus", "Lemur",
    ];
    let pick = |words: [&'static str; 16]| words[rand::random_range(0..words.len())];
    Ok(format!("{} {}", pick(MOODS), pick(BEASTS)).parse()?)
}
