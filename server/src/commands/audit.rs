use anyhow::{Result, ensure};

use crate::storage::StorageArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub storage: StorageArgs,
}

pub async fn run(args: Args) -> Result<()> {
    let audit = args
        .storage
        .with_existing_hall(async |hall| Ok(hall.command_line().audit().await?))
        .await?;
    println!("{:>16}  in {} wallets", audit.in_wallets, audit.wallets);
    println!("{:>16}  in {} rooms", audit.in_rooms, audit.rooms);
    println!("{:>16}  in transit", audit.in_transit);
    println!("{:>16}  with the house", audit.house);
    for difference in &audit.differences {
        println!("Difference: {difference}.");
    }
    ensure!(audit.differences.is_empty(), "the books do not balance");
    println!("The books balance.");
    Ok(())
}
