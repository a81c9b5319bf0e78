//! The subcommands, a module each.

mod audit;
mod backup;
mod collusion;
mod load;
mod moderate;
mod pack;
mod replay;
mod serve;
mod set;
mod verify;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Serve the hall
    Serve(serve::Args),
    /// Check that every coin is accounted for, in a live or stopped hall
    Audit(audit::Args),
    /// Save a live or stopped hall, with its packs, to one file
    Backup(backup::BackupArgs),
    /// Make a hall from a backup, and check its books
    Restore(backup::RestoreArgs),
    /// Make an account an operator, who can use the console at /admin
    Admin(moderate::AdminArgs),
    /// Give a player coins from the house
    Grant(moderate::GrantArgs),
    /// Shut a player out of the hall, or let them back in
    Ban(moderate::BanArgs),
    /// Call a game off and refund its players
    Void(moderate::VoidArgs),
    /// Check a downloaded game record, offline
    Verify(verify::Args),
    /// Play poker hand histories through the rules, and print each hand's stacks
    Replay(replay::Args),
    /// List players who shared a device or an address at a poker table in the last seven days
    Collusion(collusion::Args),
    /// Add, list and remove the quiz's bird packs
    #[command(subcommand)]
    Pack(pack::Command),
    /// List and remove members' sets, and turn their uploads off or on
    #[command(subcommand)]
    Set(set::Command),
    /// Measure your own hall under a crowd of made-up players
    Load(load::Args),
}

impl Command {
    pub fn handles_crowds(&self) -> bool {
        matches!(self, Self::Serve(_) | Self::Load(_))
    }

    pub async fn run(self) -> Result<()> {
        match self {
            Self::Serve(args) => serve::run(args).await,
            Self::Audit(args) => audit::run(args).await,
            Self::Backup(args) => backup::backup(args).await,
            Self::Restore(args) => backup::restore(args).await,
            Self::Admin(args) => moderate::admin(args).await,
            Self::Grant(args) => moderate::grant(args).await,
            Self::Ban(args) => moderate::ban(args).await,
            Self::Void(args) => moderate::void(args).await,
            Self::Verify(args) => verify::run(&args),
            Self::Replay(args) => replay::run(&args),
            Self::Collusion(args) => collusion::run(args).await,
            Self::Pack(command) => pack::run(command).await,
            Self::Set(command) => set::run(command).await,
            Self::Load(args) => load::run(args).await,
        }
    }
}
