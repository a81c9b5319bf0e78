//! The files that people hand to Parlour: records, hand histories, configs and packs' manifests.

use std::fs;

use parlour_packs::PackDir;
use parlour_rules::poker::phh;
use serde_json::Value;

use super::Mutator;
use crate::{chaos::games, sample_rooms, storage::fixture_folder, support::parlour};

const HAND: &str = "variant = 'NT'\nantes = [0, 1, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n\
    starting_stacks = [50, 80.5, 200]\nactions = ['d dh p1 AsKd', 'd dh p2 7c7h', 'd dh p3 ????', \
    'p3 cbr 6', 'p1 cbr 50', 'p2 cc', 'p3 f', 'd db 2c7d9h', 'p1 sm AsKd', 'p2 sm -', 'd db 3c', 'd db 4h']\n";

fn read_json(path: impl AsRef<std::path::Path>) -> Value {
    serde_json::from_slice(&fs::read(fixture_folder(1).join(path)).unwrap()).unwrap()
}

#[test]
fn no_record_panics_the_verifier() {
    let (mut mutator, games) = (Mutator::new("records"), games());
    for game in sample_rooms::GAMES {
        let (record, mut refused) = (read_json(format!("records/{game}.json")), 0);
        for _ in 0..500 {
            let text = String::from_utf8_lossy(&mutator.mutate(&record)).into_owned();
            let verdict = std::panic::catch_unwind(|| games.verify(&text));
            refused += usize::from(verdict.unwrap_or_else(|_| panic!("{text}")).is_err());
        }
        assert!((100..500).contains(&refused), "{refused} {game} records were refused");
    }
}

#[test]
fn no_hand_history_panics_the_replay() {
    let (mut mutator, mut replayed) = (Mutator::new("histories"), 0);
    for _ in 0..3_000 {
        let text = String::from_utf8_lossy(&mutator.corrupt(HAND)).into_owned();
        let replay = || {
            let hands =
                phh::read(&text).into_iter().flatten().filter_map(|entry| entry.history.ok());
            hands.map(|hand| hand.replay().stacks()).collect::<Vec<_>>().len()
        };
        replayed += std::panic::catch_unwind(replay).unwrap_or_else(|_| panic!("{text}"));
    }
    assert!(replayed >= 30, "only {replayed} were read");
}

#[test]
fn no_manifest_panics_the_pack_reader() {
    let (mut mutator, folder) = (Mutator::new("manifests"), tempfile::tempdir().unwrap());
    let (manifest, pack) =
        (read_json("packs/colony/pack.json"), folder.path().join("packs/colony"));
    fs::create_dir_all(&pack).unwrap();
    let mut opened = 0;
    for _ in 0..500 {
        fs::write(pack.join("pack.json"), mutator.mutate(&manifest)).unwrap();
        let (_, pack) = PackDir::new(folder.path()).packs().remove(0);
        opened += usize::from(pack.is_ok_and(|pack| !pack.summary().is_empty()));
    }
    assert!((30..470).contains(&opened), "{opened} were opened");
}

#[test]
fn no_config_panics_the_server() {
    let (mut mutator, folder) = (Mutator::new("configs"), tempfile::tempdir().unwrap());
    for _ in 0..60 {
        let config = mutator.corrupt(sample_rooms::CONFIG);
        fs::write(folder.path().join("parlour.toml"), &config).unwrap();
        // The address has no port, so even a valid config makes the server exit before it serves.
        let mut serve = parlour();
        serve.current_dir(&folder).args([
            "serve",
            "--config",
            "parlour.toml",
            "--data-dir",
            "data",
        ]);
        let output = serve.args(["--listen", "127.0.0.1"]).output().unwrap();
        let (config, error) =
            (String::from_utf8_lossy(&config), String::from_utf8_lossy(&output.stderr));
        assert_eq!(output.status.code(), Some(1), "{config}\n{error}");
        assert!(error.contains("parlour.toml") || error.contains("cannot listen"), "{error}");
    }
}
