//! `grant`, `ban` and `void`. Each works on a live or a stopped hall.

use anyhow::Result;
use parlour_engine::Hall;
use parlour_rules::{Coins, format_coins};

use crate::storage::StorageArgs;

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

pub async fn grant(GrantArgs { player, coins, storage }: GrantArgs) -> Result<()> {
    let work = async |hall: Hall| {
        let (id, name) = hall.accounts().find_player(&player).await?;
        let balance = format_coins(hall.ledger().grant(&id, coins).await?);
        println!("Gave {} coins to {name} ({id}), who now has {balance}.", format_coins(coins));
        Ok(())
    };
    storage.with_existing_hall(work).await
}

pub async fn ban(BanArgs { player, lift, storage }: BanArgs) -> Result<()> {
    let work = async |hall: Hall| {
        let (id, name) = hall.accounts().find_player(&player).await?;
        if lift {
            hall.accounts().lift_ban(&id).await?;
            println!("Lifted the ban on {name} ({id}).");
        } else {
            hall.accounts().ban(&id).await?;
            println!("Banned {name} ({id}).");
        }
        Ok(())
    };
    storage.with_existing_hall(work).await
}

pub async fn void(VoidArgs { room, storage }: VoidArgs) -> Result<()> {
    let work = async |hall: Hall| {
        let room = match room.parse() {
            Ok(code) => hall.rooms().room_by_code(&code).await?,
            Err(_) => room.parse()?,
        };
        hall.rooms().void(room).await?;
        println!("Voided room {room}, and refunded its players.");
        Ok(())
    };
    storage.with_existing_hall(work).await
}
