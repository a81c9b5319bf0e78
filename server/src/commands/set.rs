//! `set list`, `set remove` and `set uploads`. Each works on a live or a stopped hall.

use anyhow::Result;
use parlour_engine::{Hall, Operator, SettingsChange};

use crate::storage::StorageArgs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show every member's sets
    List {
        #[command(flatten)]
        storage: StorageArgs,
    },
    /// Remove a set, and its pictures and sounds at once
    Remove {
        /// The set's id, or its link
        set: String,
        #[command(flatten)]
        storage: StorageArgs,
    },
    /// Say whether members may upload pictures and sounds
    Uploads {
        #[arg(value_parser = ["on", "off"])]
        state: String,
        #[command(flatten)]
        storage: StorageArgs,
    },
}

pub async fn run(command: Command) -> Result<()> {
    let (Command::List { storage }
    | Command::Remove { storage, .. }
    | Command::Uploads { storage, .. }) = &command;
    let work = async |hall: Hall| {
        let operator = hall.command_line();
        match &command {
            Command::List { .. } => list(&operator).await?,
            Command::Remove { set, .. } => {
                let id = set.rsplit('/').next().unwrap_or(set).parse()?;
                println!("Removed the set {:?}.", operator.remove_set(&id).await?.title);
            }
            Command::Uploads { state, .. } => {
                let takes_uploads = Some(state == "on");
                operator
                    .change_settings(SettingsChange { takes_uploads, ..Default::default() })
                    .await?;
                println!("Uploads are {state}.");
            }
        }
        Ok(())
    };
    storage.with_existing_hall(work).await
}

async fn list(operator: &Operator) -> Result<()> {
    let mut page = operator.sets(None).await?;
    if page.items.is_empty() {
        println!("No member has made a set.");
    }
    loop {
        for set in &page.items {
            let owner = operator.profile(&set.owner).await?;
            let owner = owner.map_or(set.owner.to_string(), |profile| profile.person.to_string());
            let (id, megabytes) = (&set.id, set.bytes as f64 / f64::from(1 << 20));
            println!(
                "{id}  {:>4} items  {megabytes:>5.1} MB  {:?} by {owner}",
                set.items, set.title
            );
        }
        let Some(next) = page.next else { return Ok(()) };
        page = operator.sets(Some(&next)).await?;
    }
}
