use anyhow::Result;
use parlour_engine::{Collusion, SharedOrigin};
use parlour_rules::PlayerId;

use crate::storage::StorageArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    storage: StorageArgs,
}

pub async fn run(Args { storage }: Args) -> Result<()> {
    let Collusion { tables, suspect_tables, shared } =
        storage.with_existing_hall(async |hall| Ok(hall.command_line().collusion().await?)).await?;
    for SharedOrigin { room, kind, origin, players } in shared {
        let players: Vec<_> = players.iter().map(PlayerId::as_str).collect();
        println!("table {room}  {kind} {origin}  {}", players.join(" "));
    }
    println!("Players shared a device or an address at {suspect_tables} of {tables} tables.");
    Ok(())
}
