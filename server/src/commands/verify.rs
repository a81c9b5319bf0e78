use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use parlour_rules::poker::Proof;
use serde::{Deserialize, de::IgnoredAny};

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
    let proved = verify(&record);
    for sentence in proved.map_err(|cause| anyhow!("{name} does not hold: {cause}"))? {
        println!("{sentence}");
    }
    println!("The record holds.");
    Ok(())
}

fn verify(json: &str) -> Result<Vec<String>, String> {
    /// Only the proof of a single poker hand has this field.
    #[derive(Deserialize)]
    struct Label {
        seals: Option<IgnoredAny>,
    }
    if !serde_json::from_str(json).is_ok_and(|label: Label| label.seals.is_some()) {
        return crate::games().verify(json);
    }
    let proof = serde_json::from_str::<Proof>(json);
    proof.map_err(|error| format!("not a hand's proof: {error}"))?.verify()
}
