//! The files that people hand to Parlour: records, hand histories, configs and packs' manifests.

use std::fs;

use parlour_packs::Shelf;
use parlour_rules::poker::phh;
use serde_json::Value;

use super::Mangler;
use crate::{chaos::games, scene, storage::fixture_folder, support::parlour};

const HAND: &str = "variant = 'NT'\nantes = [0, 1, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n\
    starting_stacks = [50, 80.5, 200]\nactions = ['d dh p1 AsKd', 'd dh p2 7c7h', 'd dh p3 ????', \
    'p3 cbr 6', 'p1 cbr 50', 'p2 cc', 'p3 f', 'd db 2c7d9h', 'p1 sm AsKd', 'p2 sm -', 'd db 3c', 'd db 4h']\n";

fn read_json(path: impl AsRef<std::path::Path>) -> Value {
    serde_json::from_slice(&fs::read(fixture_folder().join(path)).unwrap()).unwrap()
}

#[test]
fn no_record_panics_the_verifier() {
    let (mut mangler, games) = (Mangler::new("records"), games());
    for game in scene::GAMES {
        let (record, mut refused) = (read_json(format!("records/{game}.json")), 0);
        for _ in 0..500 {
            let text = String::from_utf8_lossy(&mangler.mangle(&record)).into_owned();
            let verdict = std::panic::catch_unwind(|| games.verify(&text));
            refused += usize::from(verdict.unwrap_or_else(|_| panic!("{text}")).is_err());
        }
        assert!((100..500).contains(&refused), "{refused} {game} records were refused");
    }
}

#[test]
fn no_hand_history_panics_the_replay() {
    let (mut mangler, mut replayed) = (Mangler::new("histories"), 0);
    for _ in 0..3_000 {
        let text = String::from_utf8_lossy(&mangler.damage(HAND)).into_owned();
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
fn no_manifest_panics_the_shelf() {
    let (mut mangler, folder) = (Mangler::new("manifests"), tempfile::tempdir().unwrap());
    let (manifest, pack) =
        (read_json("packs/colony/pack.json"), folder.path().join("packs/colony"));
    fs::create_dir_all(&pack).unwrap();
    let mut opened = 0;
    for _ in 0..500 {
        fs::write(pack.join("pack.json"), mangler.mangle(&manifest)).unwrap();
        let (_, pack) = Shelf::new(folder.path()).packs().remove(0);
        opened += usize::from(pack.is_ok_and(|pack| !pack.summary().is_empty()));
    }
    assert!((30..470).contains(&opened), "{opened} were opened");
}

#[test]
fn no_config_panics_the_server() {
    let (mut mangler, folder) = (Mangler::new("configs"), tempfile::tempdir().unwrap());
    for _ in 0..60 {
        let config = mangler.damage(scene::CONFIG);
        fs::write(folder.path().join("parlour.toml"), &config).unwrap();
        // A config that passes gets as far as the address, which has no port.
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
