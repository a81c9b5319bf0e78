use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use parlour_engine::{PlayerOrigin, subscriber};
use parlour_rules::PlayerId;

use crate::storage::StorageArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    storage: StorageArgs,
}

pub async fn run(args: Args) -> Result<()> {
    let by_room = args
        .storage
        .with_existing_hall(async |hall| Ok(hall.rooms().player_origins().await?))
        .await?;
    let mut suspect_tables = 0;
    for (table, origins) in &by_room {
        let shared = shared_origins(origins);
        suspect_tables += usize::from(!shared.is_empty());
        for (origin, players) in shared {
            let players: Vec<_> = players.into_iter().map(PlayerId::as_str).collect();
            println!("table {table}  {origin}  {}", players.join(" "));
        }
    }
    let tables = by_room.len();
    println!("Players shared a device or an address at {suspect_tables} of {tables} tables.");
    Ok(())
}

/// Each device and address that more than one player used.
fn shared_origins(origins: &[PlayerOrigin]) -> BTreeMap<String, BTreeSet<&PlayerId>> {
    let mut users = BTreeMap::<_, BTreeSet<_>>::new();
    for PlayerOrigin { player, origin } in origins {
        let device = origin.device.iter().map(|device| format!("device {device}"));
        for origin in device.chain([format!("address {}", subscriber(origin.address))]) {
            users.entry(origin).or_default().insert(player);
        }
    }
    users.retain(|_, players| players.len() > 1);
    users
}
