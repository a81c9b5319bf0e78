use std::fs;

use crate::{
    Format, Import, Species, Status,
    testing::{Club, fixture, real_data},
};

const SHEET: &str = "\
scientific_name,english_name,name_fr,order,family,status_NL,file,kind,author,licence,source
Turdus merula,Blackbird,Merle noir,Passeriformes,Turdidae,common,photos/merel.jpg,photo,Zoë O’Neill,CC0,https://example.org/1
Turdus merula,Blackbird,,Passeriformes,Turdidae,,song.mp3,sound,\"Smith; J., \"\"Jo\"\"\",CC-BY-4.0,
Parus major,Great Tit,Mésange charbonnière,Passeriformes,Paridae,rare,photos/mésange.png,photo,,,
";

fn species(sheet: impl AsRef<[u8]>) -> Vec<Species> {
    Club::new().import(sheet).unwrap().pack.species
}

fn fault(club: &Club, rows: &str) -> String {
    club.import(format!("scientific_name,family,status_NL,file,kind,source\n{rows}"))
        .unwrap_err()
        .to_string()
}

#[test]
fn a_sheet_becomes_a_pack() {
    let pack = Club::new().import(SHEET).unwrap().pack;
    assert_eq!(pack.summary(), "2 species, 2 photos, 1 sound, 0 videos");
    let [blackbird, tit] = &pack.species[..] else { panic!("{pack:?}") };
    assert_eq!(
        (blackbird.sequence, &*blackbird.order, &*blackbird.family),
        (1, "Passeriformes", "Turdidae")
    );
    let media: Vec<_> =
        blackbird.media.iter().map(|m| (m.format, &*m.credit, &*m.licence, &*m.source)).collect();
    assert_eq!(media[0], (Format::Jpeg, "Zoë O’Neill", "CC0", "https://example.org/1"));
    assert_eq!(media[1], (Format::Mp3, "Smith; J., \"Jo\"", "CC-BY-4.0", ""));
    assert_eq!((tit.name("fr"), tit.name("de")), ("Mésange charbonnière", "Great Tit"));
    assert_eq!((tit.status_in("NL"), tit.status_in("US")), (Some(Status::Rare), None));
}

#[test]
fn every_way_of_saving_gives_the_same_pack() {
    let separated = |by: &str| SHEET.replace("J.,", "J.\0").replace(',', by).replace('\0', ",");
    let (header, rows) = SHEET.split_once('\n').unwrap();
    let in_words =
        "Latin name,Species,French name,Order,Family,Status (NL),File name,Type,Credit,License,URL";
    let texts = [
        separated(";"),
        separated("\t"),
        separated(", "),
        format!("sep=;\n{}", separated(";")),
        format!("\u{feff}{SHEET}"),
        SHEET.replace('\n', "\r\n"),
        SHEET.replace('\n', "\r"),
        SHEET.replace('\n', ",,\n,,,\n \n"),
        SHEET.replace(",,,\n", ""),
        SHEET.replace(",,,\n", ",,,,ask Jo\n"),
        format!("Birds; our \"best\", so far\nName,Ann\n\n{SHEET}"),
        format!("{header}\nThrushes\n{rows}{header}\nTotal,3\n# the end"),
        format!("{}\n{rows}", header.to_uppercase()),
        format!("{in_words}\n{rows}"),
        SHEET.replace("photos/", ".\\Photos\\").replace(".jpg", ".JPG"),
        SHEET.replace('é', "e\u{301}").replace("Turdus m", "Turdus\u{a0} m"),
        SHEET.replacen("Turdus merula", "TURDUS MERULA", 1).replace("major", "major Linnaeus 1758"),
    ];
    let utf16 =
        |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let encoded: [Vec<u8>; 3] = [
        utf16(format!("\u{feff}{}", separated("\t")), u16::to_le_bytes),
        utf16(format!("\u{feff}{SHEET}"), u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(&separated(";")).0.into(),
    ];
    let expected = species(SHEET);
    for form in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(species(&form), expected, "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn faults_name_their_rows_and_change_nothing() {
    let club = Club::new();
    let before = club.import(SHEET).unwrap();
    club.write("club/drawing.png", "<svg onload='alert(1)'/>");
    let cases = [
        ("Pica pica,,,gone.jpg", "row 2: \"gone.jpg\" is not in the media folder"),
        ("\n\n,Corvidae,,song.mp3", "row 4: the scientific name is empty"),
        ("Magpie,,,song.mp3", "row 2: \"Magpie\" is not a scientific name"),
        ("Pica pica,,seldom", "row 2: the status \"seldom\" is not"),
        (
            "Pica pica,,rare\nPica pica,,common",
            "row 3: an earlier row gives Pica pica another status",
        ),
        ("Pica pica,Corvidae\nPica pica,Paridae", "row 3: Pica pica is in Paridae here"),
        (
            "Pica pica,,,song.mp3,Photo",
            "row 2: \"song.mp3\" is a sound, but the row says \"Photo\"",
        ),
        ("Pica pica,,,drawing.png", "row 2: \"drawing.png\" is SVG or HTML"),
        ("Pica pica,,,photos", "row 2: \"photos\" is not a file"),
        ("Pica pica,,,https://example.org/a.jpg", "is a web address"),
        (
            "Pica pica,\"Corvidae,,song.mp3\nParus major,\"Paridae\"",
            "row 2: a quotation mark is never closed",
        ),
        (
            "Pica pica,,,song.mp3,sound,Jo,https://example.org",
            "row 2: there are more cells than headings",
        ),
        ("", "there are no birds below the header"),
    ];
    for (rows, expected) in cases {
        let message = fault(&club, rows);
        assert!(message.contains(expected), "{message}");
    }
    for (file, expected) in
        [("a,b\n1,2", "scientific_name"), ("PK\x03\x04", "as CSV"), ("", "is empty")]
    {
        assert!(club.import(file).unwrap_err().to_string().contains(expected), "{file}");
    }
    assert_eq!(club.dir.pack(&before.name).unwrap(), before.pack);
    assert!(before.pack.media().all(|media| club.dir.media(&media.key).unwrap().is_some()));
    assert_eq!(fs::read_dir(club.root.path().join("packs/.work")).unwrap().count(), 0);
}

#[test]
fn paths_cannot_leave_the_media_folder() {
    let club = Club::new();
    let private = club.write("private.jpg", fixture("plain.jpg"));
    std::os::unix::fs::symlink(&private, club.root.path().join("club/link.jpg")).unwrap();
    std::os::unix::fs::symlink(club.root.path(), club.root.path().join("club/up")).unwrap();
    let absolute = private.to_str().unwrap();
    for path in
        ["../private.jpg", "photos\\..\\..\\private.jpg", absolute, "link.jpg", "up/private.jpg"]
    {
        let message = fault(&club, &format!("Pica pica,,,{path}"));
        assert!(message.contains("is outside the media folder"), "{message}");
    }
    let inside = club.root.path().canonicalize().unwrap().join("club/photos/../song.mp3");
    let pack =
        club.import(format!("scientific_name,file\nPica pica,{}", inside.display())).unwrap().pack;
    assert_eq!(pack.media().count(), 1);
}

#[test]
fn a_row_may_hold_a_sequence_countries_and_several_files() {
    let birds = species(
        "species;taxon order;country;status;photo;sound;video\n\
         Pica pica;20,5;NL, Belgium;Rare;photos/merel.jpg;song.mp3;clip.mp4\n\
         Parus major;3;UK;;-",
    );
    assert_eq!(
        (&*birds[0].scientific_name, birds[0].status_in("GB")),
        ("Parus major", Some(Status::Common))
    );
    assert_eq!((birds[1].media.len(), birds[1].status_in("BE")), (3, Some(Status::Rare)));
}

#[test]
fn sequence_numbers_may_be_written_in_any_style() {
    let birds = species(
        "id;scientific name;sequence\n#1;Avis f;12 000\n#2;Avis d;1,200\n#3;Avis e;1200.125\n\
         #4;Avis c;1.100\n#5;Avis a;950\n#6;Avis b;",
    );
    let names: Vec<_> = birds.iter().map(|bird| &bird.scientific_name[5..]).collect();
    assert_eq!(names, ["a", "b", "c", "d", "e", "f"]);
}

#[test]
fn a_sheet_replaces_its_own_pack_but_not_another_clubs() {
    let club = Club::new();
    let outcome = |sheet: &str| {
        club.import(sheet).map(|done| (done.name.to_string(), done.replaced)).unwrap()
    };
    let other_birds = "scientific_name\nPica pica\nApus apus";
    assert_eq!(outcome(SHEET), ("birds".into(), false));
    assert_eq!(outcome(other_birds), ("birds-2".into(), false));
    assert_eq!(outcome(&format!("{SHEET}Sitta europaea,Nuthatch")), ("birds".into(), true));
    assert_eq!(outcome(other_birds), ("birds-2".into(), true));
}

#[test]
fn a_real_manifest_is_imported() {
    let Some(sheet) = real_data("media/manifest.csv") else { return };
    let installed = Import { sheet, ..Import::default() }.run(&Club::new().dir).unwrap();
    assert_eq!(installed.pack.summary(), "37 species, 39 photos, 30 sounds, 1 video");
    assert_eq!(installed.notes, [""; 0]);
}
