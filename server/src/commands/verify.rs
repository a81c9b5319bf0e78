use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

#[derive(clap::Args)]
pub struct Args {
    /// A record or a hand's proof, as the hall gave it
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let name = args.file.display();
    let bytes = std::fs::read(&args.file).with_context(|| format!("cannot read {name}"))?;
    // PowerShell saves a download as UTF-16, and Notepad adds a byte-order mark.
    let (record, _, _) = encoding_rs::UTF_8.decode(&bytes);
    let proved = crate::games().verify(&record);
    for sentence in proved.map_err(|cause| anyhow!("{name} does not hold: {cause}"))? {
        println!("{sentence}");
    }
    println!("The record holds.");
    Ok(())
}
