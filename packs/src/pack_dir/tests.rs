use std::{
    fs,
    time::{Duration, SystemTime},
};

use super::GRACE;
use crate::{Catalog, MediaKey, MediaKind, Packs, Status, WORLD, testing::Club};

const MAGPIE: &str = "scientific_name,file\nPica pica,song.mp3";

async fn catalog(club: &Club) -> std::sync::Arc<Catalog> {
    Packs::new(club.root.path()).catalog().await
}

#[tokio::test]
async fn a_hall_follows_changes_and_keeps_media_for_its_games() {
    let club = Club::new();
    let packs = Packs::new(club.root.path());
    assert!(!packs.catalog().await.has(MediaKind::Sound));

    let song = club.import(MAGPIE).unwrap().pack.species[0].media[0].key.clone();
    assert!(packs.catalog().await.has(MediaKind::Sound));
    let name = club.import(MAGPIE.replace("song.mp3", "clip.mp4")).unwrap().name;
    let replaced = packs.catalog().await;
    assert!(replaced.has(MediaKind::Video) && !replaced.has(MediaKind::Sound));
    club.dir.remove(&name).unwrap();
    assert!(!packs.catalog().await.has(MediaKind::Video));
    assert!(club.dir.remove(&name).unwrap_err().to_string().contains("no pack is named birds"));

    let minute = Duration::from_secs(60);
    club.dir.sweep(SystemTime::now() + GRACE - minute);
    assert_eq!(MediaKey::of(&packs.media(&song).await.unwrap().unwrap()), song);
    club.dir.sweep(SystemTime::now() + GRACE + minute);
    assert_eq!(club.dir.media(&song).unwrap(), None);
}

#[tokio::test]
async fn a_pack_that_cannot_be_used_is_left_out_with_a_reason() {
    let club = Club::new();
    club.import(MAGPIE).unwrap();
    let good = fs::read_to_string(club.root.path().join("packs/birds/pack.json")).unwrap();
    let cases = [
        (good.replace("\"format\": 1", "\"format\": 2"), "upgrade Parlour"),
        (good.replace("\"mp3\"", "\"svg\""), "could run script"),
        (good.replace("\"key\": \"", "\"key\": \"../"), "not a media key"),
        (good[..40].to_owned(), "damaged"),
    ];
    for (manifest, reason) in cases {
        club.write("packs/birds/pack.json", manifest);
        assert!(
            club.dir.packs()[0].1.as_ref().unwrap_err().to_string().contains(reason),
            "{reason}"
        );
        assert_eq!(catalog(&club).await.species(), Catalog::built_in().species());
    }
}

#[tokio::test]
async fn format_1_still_opens() {
    let club = Club::new();
    let media = format!(
        r#"{{"key":"{}","format":"webm_audio","credit":"Jo","licence":"CC0","source":""}}"#,
        "0".repeat(64)
    );
    club.write(
        "packs/old/pack.json",
        format!(
            r#"{{"format":1,"origin":"fetched","installed_ms":1,"country":null,"species":[{{
        "scientific_name":"Pica pica","order":"","family":"","sequence":1,
        "names":{{"sv":"Skata"}},"status":{{"SE":"escape"}},"media":[{media}]}}]}}"#
        ),
    );
    let catalog = catalog(&club).await;
    let magpie = catalog.find("Pica pica").unwrap();
    assert_eq!((magpie.name("sv"), magpie.status_in("SE")), ("Skata", Some(Status::Escape)));
    assert_eq!(magpie.media_of(MediaKind::Sound).next().unwrap().mime(), "audio/webm");
}

#[tokio::test]
async fn packs_merge_as_a_birder_expects() {
    let club = Club::new();
    let sheet = "scientific_name,dutch name,file\n\
        Turdus merula,Zwarte lijster,photos/merel.jpg\nTurdus pilaris,,song.mp3\nBubo scandiacus,,song.mp3";
    club.import_as("dutch", Some("nl"), sheet).unwrap();
    club.import_as(
        "zoo",
        None,
        "scientific_name,file\nDromaius novaehollandiae,clip.mp4\nTurdus merula,photos/merel.jpg",
    )
    .unwrap();
    let catalog = catalog(&club).await;
    let bird = |name| catalog.find(name).unwrap();
    let plates = |name| {
        bird(name).media_of(MediaKind::Image).map(|image| image.is_plate()).collect::<Vec<_>>()
    };

    let (blackbird, fieldfare) = (bird("Turdus merula"), bird("Turdus pilaris"));
    assert_eq!((plates("Turdus merula"), plates("Bubo scandiacus")), (vec![false], vec![true]));
    assert_eq!((blackbird.name("nl"), blackbird.name("de")), ("Zwarte lijster", "Amsel"));
    assert_eq!((&*fieldfare.order, &*fieldfare.family), ("Passeriformes", "Turdidae"));
    assert_eq!(fieldfare.sequence, blackbird.sequence + 1);
    assert_eq!(fieldfare.status_in("NL"), Some(Status::Common));
    assert_eq!(bird("Bubo scandiacus").status_in("NL"), Some(Status::Rare));

    let emu = bird("Dromaius novaehollandiae");
    let homes: Vec<_> =
        catalog.countries().into_iter().filter(|code| emu.status_in(code).is_some()).collect();
    assert_eq!(homes, [WORLD]);
    assert_eq!(catalog.orders(), Catalog::built_in().orders());
}

#[test]
fn a_whole_taxonomy_keeps_its_families_together() {
    let Some(sheet) = crate::testing::real_data("checklists/ebird-taxonomy-v2025-auk-species.csv")
    else {
        return;
    };
    let pack = crate::Import { sheet, ..Default::default() }.run(&Club::new().dir).unwrap().pack;
    assert_eq!(pack.species.len(), 11_167);
    let catalog = Catalog::merge([&pack]);
    assert_eq!(catalog.species()[0].name("en"), "Common Ostrich");
    let runs = catalog.species().chunk_by(|a, b| a.family == b.family).count();
    assert_eq!(runs, catalog.families().len());
}
