use std::path::PathBuf;

use anyhow::{Result, anyhow};
use parlour_rules::poker::Proof;
use serde::{Deserialize, de::IgnoredAny};

const MAX_FILE_MB: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    /// A record or a hand's proof, as the hall gave it
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let name = args.file.display();
    let proved = verify(&crate::system::input::read_text(&args.file, MAX_FILE_MB)?);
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
