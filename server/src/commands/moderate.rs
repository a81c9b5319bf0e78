//! `admin`, `grant`, `ban` and `void`. Each works on a live or a stopped hall.

use anyhow::Result;
use parlour_engine::{Hall, Operator, Person};
use parlour_rules::{Coins, format_coins};

use crate::storage::StorageArgs;

#[derive(clap::Args)]
pub struct AdminArgs {
    /// A login name or a player id; with an outside issuer, the token's subject
    login: String,
    /// Take the right away
    #[arg(long)]
    revoke: bool,
    #[command(flatten)]
    storage: StorageArgs,
}

#[derive(clap::Args)]
pub struct GrantArgs {
    /// A player id or a login name
    player: String,
    /// How many coins to give
    coins: Coins,
    #[command(flatten)]
    storage: StorageArgs,
}

#[derive(clap::Args)]
pub struct BanArgs {
    /// A player id or a login name
    player: String,
    /// Let the player back in
    #[arg(long)]
    lift: bool,
    #[command(flatten)]
    storage: StorageArgs,
}

#[derive(clap::Args)]
pub struct VoidArgs {
    /// A room's id, or a private room's code
    room: String,
    #[command(flatten)]
    storage: StorageArgs,
}

pub async fn admin(AdminArgs { login, revoke, storage }: AdminArgs) -> Result<()> {
    let work = async |operator: Operator, person: Person| {
        if revoke {
            operator.revoke(&person).await?;
            println!("{person} is no longer an operator.");
        } else {
            operator.appoint(&person).await?;
            println!("{person} is an operator. The console is at /admin.");
        }
        Ok(())
    };
    with_person(&storage, &login, work).await
}

pub async fn grant(GrantArgs { player, coins, storage }: GrantArgs) -> Result<()> {
    let work = async |operator: Operator, person: Person| {
        let balance = format_coins(operator.grant(&person, coins).await?);
        println!("Gave {} coins to {person}, who now has {balance}.", format_coins(coins));
        Ok(())
    };
    with_person(&storage, &player, work).await
}

pub async fn ban(BanArgs { player, lift, storage }: BanArgs) -> Result<()> {
    let work = async |operator: Operator, person: Person| {
        if lift {
            operator.lift_ban(&person).await?;
            println!("Lifted the ban on {person}.");
        } else {
            operator.ban(&person).await?;
            println!("Banned {person}.");
        }
        Ok(())
    };
    with_person(&storage, &player, work).await
}

pub async fn void(VoidArgs { room, storage }: VoidArgs) -> Result<()> {
    let work = async |hall: Hall| {
        let operator = hall.command_line();
        let room = operator.find_room(&room).await?;
        operator.void(room).await?;
        println!("Voided room {room}, and refunded its players.");
        Ok(())
    };
    storage.with_existing_hall(work).await
}

async fn with_person(
    storage: &StorageArgs,
    id_or_login: &str,
    work: impl AsyncFnOnce(Operator, Person) -> Result<()>,
) -> Result<()> {
    let find = async |hall: Hall| {
        let operator = hall.command_line();
        let person = operator.person(id_or_login).await?;
        work(operator, person).await
    };
    storage.with_existing_hall(find).await
}
