use std::{fs, time::Duration};

use axum::{http::StatusCode, response::IntoResponse};
use serde_json::json;

use super::{Fetch, inaturalist::Taxon, mock::Mock, only::Wanted};
use crate::{
    Format, Installed, Status,
    testing::{Club, real_data},
};

fn fetch(mock: &Mock) -> Fetch {
    let (country, contact) = ("nl".into(), Some("jo@example.org".into()));
    Fetch {
        country,
        contact,
        photos: 2,
        sounds: 1,
        videos: 1,
        services: mock.services(),
        ..Fetch::default()
    }
}

fn names(installed: &Installed) -> Vec<&str> {
    installed.pack.species.iter().map(|bird| bird.name("en")).collect()
}

const WHOLE: &str = "5 species, 3 photos, 1 sound, 1 video";

#[tokio::test]
async fn a_country_becomes_a_pack_of_open_credited_media() {
    let (mock, club) = (Mock::start(5).await, Club::new());
    let installed =
        Fetch { languages: vec!["Swedish".into()], ..fetch(&mock) }.run(&club.dir).await.unwrap();
    assert_eq!((installed.name.as_str(), &*installed.pack.summary()), ("nl", WHOLE));
    assert_eq!(
        names(&installed),
        ["Wood Duck", "Gray Heron", "Eurasian Blackbird", "American Robin", "Eurasian Jackdaw"]
    );
    let statuses: Vec<_> = installed.pack.species.iter().map(|bird| bird.status["NL"]).collect();
    assert_eq!(
        statuses,
        [Status::Escape, Status::Common, Status::Common, Status::Rare, Status::Common]
    );

    let blackbird = &installed.pack.species[2];
    assert_eq!(
        (blackbird.name("nl"), blackbird.name("sv"), &*blackbird.family),
        ("Merel", "Koltrast", "Family20")
    );
    let media: Vec<_> =
        blackbird.media.iter().map(|m| (m.format, &*m.credit, &*m.licence)).collect();
    assert_eq!(
        media,
        [
            (Format::Jpeg, "Zoë", "CC-BY"),
            (Format::Png, "jo", "CC0"),
            (Format::M4a, "jo", "CC-BY-SA"),
            (Format::Webm, "Ann & Bo", "CC-BY-SA-4.0")
        ]
    );
    assert!(blackbird.media[0].source.ends_with("/observations/12"));
    let video = club.dir.media(&blackbird.media[3].key).unwrap().unwrap();
    assert!(!String::from_utf8_lossy(&video).contains("Secretbird"));
    assert_eq!(mock.requests("closed"), []);
    assert!(!club.dir.downloads(&installed.name).exists());
}

#[tokio::test]
async fn non_commercial_media_need_the_flag() {
    let mock = Mock::start(1).await;
    let installed =
        Fetch { non_commercial: true, ..fetch(&mock) }.run(&Club::new().dir).await.unwrap();
    assert_eq!(installed.pack.species[0].media[0].licence, "CC-BY-NC");
}

#[tokio::test]
async fn long_checklists_are_paged_and_batched() {
    let mock = Mock::start(620).await;
    let names_only = Fetch { photos: 0, sounds: 0, videos: 0, ..fetch(&mock) };
    assert_eq!(names_only.run(&Club::new().dir).await.unwrap().pack.species.len(), 620);
    let asked =
        ["species_counts", "/taxa/", "/observations?"].map(|path| mock.requests(path).len());
    assert_eq!(asked, [2, 21, 0]);
}

#[tokio::test]
async fn requests_are_spaced_and_retried_when_told() {
    let mock = Mock::start(5).await;
    let mut failures = vec![
        ("/taxa/", (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "1")]).into_response()),
        ("large.jpg", StatusCode::BAD_GATEWAY.into_response()),
        ("merula", axum::Json(json!({"error": {"code": "ratelimited"}})).into_response()),
        ("species_counts", "<html>Back soon</html>".into_response()),
    ];
    mock.intercept(move |uri| {
        Some(failures.remove(failures.iter().position(|(on, _)| uri.contains(on))?).1)
    });
    let mut fetch = fetch(&mock);
    fetch.services.gap = Duration::from_millis(40);
    assert_eq!(fetch.run(&Club::new().dir).await.unwrap().pack.summary(), WHOLE);

    let (taxa, searches) = (mock.requests("/taxa/"), mock.requests("/observations?"));
    assert!(taxa[1] - taxa[0] >= Duration::from_secs(1));
    assert!(
        *searches.last().unwrap() - taxa[1] >= fetch.services.gap * (searches.len() as u32 - 1)
    );
}

#[tokio::test]
async fn an_outage_installs_nothing_and_the_next_run_resumes() {
    let (mock, club) = (Mock::start(6).await, Club::new());
    let mut is_down = false;
    mock.intercept(move |uri| {
        is_down |= uri.contains("merula");
        is_down.then(|| StatusCode::SERVICE_UNAVAILABLE.into_response())
    });
    let message = fetch(&mock).run(&club.dir).await.unwrap_err().to_string();
    assert!(message.contains("503") && message.contains("resume"), "{message}");
    assert!(club.dir.packs().is_empty());

    mock.intercept(|_| None);
    assert_eq!(fetch(&mock).run(&club.dir).await.unwrap().pack.summary(), WHOLE.replace('5', "6"));
    assert_eq!(["/taxa/", "plain/large.jpg"].map(|path| mock.requests(path).len()), [1, 1]);
}

#[tokio::test]
async fn one_failing_file_does_not_cost_the_pack() {
    let (mock, club) = (Mock::start(5).await, Club::new());
    mock.intercept(|uri| {
        uri.contains("tagged.webm").then(|| StatusCode::INTERNAL_SERVER_ERROR.into_response())
    });
    let installed = fetch(&mock).run(&club.dir).await.unwrap();
    assert_eq!(installed.pack.summary(), "5 species, 3 photos, 1 sound, 0 videos");
    assert!(installed.notes.iter().any(|note| note.starts_with("videos of Turdus merula")));

    mock.intercept(|_| None);
    assert_eq!(fetch(&mock).run(&club.dir).await.unwrap().pack.summary(), WHOLE);
    assert_eq!(mock.requests("tagged.m4a").len(), 1);
}

#[tokio::test]
async fn a_pack_is_kept_when_commons_refuses() {
    let mock = Mock::start(5).await;
    mock.intercept(|uri| uri.contains("api.php").then(|| StatusCode::FORBIDDEN.into_response()));
    let installed = fetch(&mock).run(&Club::new().dir).await.unwrap();
    assert_eq!(installed.pack.summary(), "5 species, 3 photos, 1 sound, 0 videos");
    assert!(
        installed.notes.iter().any(|note| note.contains("no more videos") && note.contains("403"))
    );
    assert_eq!(mock.requests("api.php").len(), 3);
}

#[tokio::test]
async fn a_refused_download_is_reported_and_paced() {
    let mock = Mock::start(1).await;
    mock.intercept(|uri| uri.contains("large.jpg").then(|| StatusCode::FORBIDDEN.into_response()));
    let mut fetch = fetch(&mock);
    fetch.services.gap = Duration::from_millis(100);
    let installed = fetch.run(&Club::new().dir).await.unwrap();
    assert!(
        installed
            .notes
            .iter()
            .any(|note| note.starts_with("a photo of Turdus") && note.contains("403"))
    );
    let (search, downloads) = (mock.requests("/observations?")[0], mock.requests("/large."));
    assert!(downloads[2] - search >= fetch.services.gap * 2);
}

#[test]
fn a_places_own_language_is_not_taken_for_english() {
    let name =
        |name, locale, position| json!({ "name": name, "locale": locale, "position": position });
    let names =
        [name("Merel", "nl", 0), name("Eurasian Blackbird", "en", 1), name("Blackbird", "en", 2)];
    for (preferred, english) in [("Merel", "Eurasian Blackbird"), ("Blackbird", "Blackbird")] {
        let taxon = json!({ "preferred_common_name": preferred, "names": names });
        let bird = super::birds::species(&serde_json::from_value(taxon).unwrap(), &["en"]);
        assert_eq!(bird.name("en"), english);
    }
}

#[tokio::test]
async fn hopeless_fetches_say_why() {
    let (mock, club) = (Mock::start(5).await, Club::new());
    let cases = [
        (Fetch { country: "XY".into(), ..fetch(&mock) }, "is not a country"),
        (Fetch { country: "TV".into(), ..fetch(&mock) }, "no place called Tuvalu"),
        (
            Fetch { only: Some(club.write("duck", "Wood Duck")), ..fetch(&mock) },
            "no openly licensed media",
        ),
        (Fetch { place: Some(1), ..fetch(&mock) }, "lists no birds"),
        (
            Fetch { only: Some(club.write("list", "Dodo")), ..fetch(&mock) },
            "1 name matched no bird",
        ),
    ];
    for (fetch, reason) in cases {
        let message = fetch.run(&club.dir).await.unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
    mock.intercept(|_| {
        Some((StatusCode::TOO_MANY_REQUESTS, [("retry-after", "7200")]).into_response())
    });
    assert!(fetch(&mock).run(&club.dir).await.unwrap_err().to_string().contains("120 minutes"));
    assert!(club.dir.packs().is_empty());
}

#[tokio::test]
async fn a_list_limits_the_birds_and_strangers_are_reported() {
    let life_list = "Row #,Taxon Order,Category,Common Name,Scientific Name,Location\n\
        1,9,issf,Eurasian Blackbird (Western),Turdus merula merula/azorensis,\"Here, there\"\n\
        2,8,species,Jackdaw,Corvus monedula\n\
        3,7,species,Grey Heron,Ardea renamed\n\
        4,6,hybrid,Wood Duck x Mallard (hybrid),Aix sponsa x Anas platyrhynchos\n\
        5,5,slash,Blackbird/Robin,Turdus migratorius/merula";
    let plain =
        "# Seen in May\n1. MEREL\n- Kauw (Coloeus monedula), \"grey heron\"\n\nThrush\nDodo\ndodo";
    let cases = [
        (
            life_list,
            "Aix sponsa x Anas platyrhynchos, Wood Duck x Mallard (hybrid)\n  Turdus migratorius/merula, Blackbird/Robin",
        ),
        (plain, "Thrush\n  Dodo"),
    ];
    for (list, strangers) in cases {
        let (mock, club) = (Mock::start(5).await, Club::new());
        let only = Some(club.write("My list.csv", list));
        let installed = Fetch { only, ..fetch(&mock) }.run(&club.dir).await.unwrap();
        assert_eq!(installed.name.as_str(), "nl-my-list");
        assert_eq!(names(&installed), ["Gray Heron", "Eurasian Blackbird", "Eurasian Jackdaw"]);
        assert_eq!(
            installed.notes[1],
            format!("2 names matched no bird of Netherlands:\n  {strangers}")
        );
        assert_eq!(mock.requests("/observations?taxon_id=4"), []);
    }
}

#[test]
fn real_ebird_files_match_the_ebird_taxonomy() {
    let Some(folder) = real_data("checklists") else { return };
    let taxonomy = fs::read_to_string(folder.join("ebird-taxonomy-v2025-auk-species.csv")).unwrap();
    let taxa: Vec<_> = taxonomy
        .lines()
        .skip(1)
        .zip(1..)
        .map(|(line, id)| {
            let cells: Vec<_> = line.split(',').collect();
            Taxon {
                id,
                name: cells[2].into(),
                preferred_common_name: Some(cells[3].into()),
                ..Taxon::default()
            }
        })
        .collect();
    for (file, species) in [("ebird_world_life_list.csv", 833), ("MyEBirdData.csv", 395)] {
        let (ids, unmatched) = Wanted::read(&folder.join(file)).unwrap().among(taxa.iter());
        let is_species =
            |name: &&String| !["sp.", "/", " x "].iter().any(|mark| name.contains(mark));
        let lost: Vec<_> = unmatched.iter().filter(is_species).collect();
        assert_eq!((ids.len(), lost), (species, vec![]), "{file}");
    }
}

#[test]
fn recorded_replies_parse() {
    let Some(folder) = real_data("api") else { return };
    let first = |file: &str| {
        let reply: serde_json::Value =
            serde_json::from_slice(&fs::read(folder.join(file)).unwrap()).unwrap();
        serde_json::from_value::<Taxon>(reply["results"][0].clone()).unwrap()
    };
    let crow = super::birds::species(&first("inat-taxa-all_names-crow.json"), &["fr", "es"]);
    assert_eq!(
        (crow.name("fr"), crow.name("es")),
        ("Corneille d'Amérique", "Cuervo Norteamericano")
    );
    assert_eq!(
        super::birds::species(&first("inat-taxa-by-id-beetle.json"), &[]).order,
        "Coleoptera"
    );
    assert_eq!(
        super::birds::status(&first("inat-taxa-establishment_means-plant.json"), 1, 9),
        Status::Escape
    );
}
