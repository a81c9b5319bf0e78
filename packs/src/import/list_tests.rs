//! Checklists and life lists, in the shapes in which people download them.

use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    Catalog, Import, Installed,
    testing::{Club, real_data},
};

fn import(sheet: impl AsRef<[u8]>) -> Installed {
    Club::new().import(sheet).unwrap()
}

fn refusal(sheet: impl AsRef<[u8]>) -> String {
    Club::new().import(sheet).unwrap_err().to_string()
}

/// Each bird as "scientific name=name".
fn birds(installed: &Installed, language: &str) -> Vec<String> {
    let line = |bird: &crate::Species| {
        format!("{}={}", bird.scientific_name, bird.names.get(language).map_or("", String::as_str))
    };
    installed.pack.species.iter().map(line).collect()
}

#[test]
fn rows_that_are_no_species_are_passed_over_and_subspecies_count_as_their_species() {
    let installed = import(
        "Common Name,Scientific Name\nKnot,Calidris canutus\ngull sp.,Larinae sp.\n\
         Knot (Arctic),Calidris canutus islandica\nskua sp.,Stercorarius spec.\n\
         Arctic/Common Tern,Sterna paradisaea/hirundo\nHybrid duck,Anas acuta × crecca\n\
         Twite (British),Linaria flavirostris [pipilans Group]\nAuks,Alcidae",
    );
    assert_eq!(birds(&installed, "en"), ["Calidris canutus=Knot", "Linaria flavirostris=Twite"]);
    assert_eq!(installed.notes, ["passed over 5 rows that are no species: 3, 5, 6, 7, 9"]);
    let ranked = import("Taxon_rank,Scientific_name\ngenus,Alca\nspecies,Alca torda");
    assert_eq!(birds(&ranked, "en"), ["Alca torda="]);
}

#[test]
fn headings_are_known_in_five_languages() {
    for (header, language) in [
        ("SCI_NAME,PRIMARY_COM_NAME", "en"),
        ("Scientific_name,English_name_AviList", "en"),
        ("Species (Scientific),Species (English)", "en"),
        ("Species,Name", "en"),
        ("Nom scientifique,Nom anglais", "en"),
        ("Wetenschappelijke naam,Soort", "nl"),
        ("Latijnse naam,Nederlandse naam", "nl"),
        ("Wiss. Name,Deutscher Name", "de"),
        ("Wissenschaftlicher Artname,Art", "de"),
        ("Nom latin,Nom français", "fr"),
        ("Espèce,Nom vernaculaire", "fr"),
        ("Especie,Nombre común", "es"),
        ("Nombre científico,Nombre en castellano", "es"),
    ] {
        let installed = import(format!("{header}\nAlca torda,Alk"));
        assert_eq!(birds(&installed, language), ["Alca torda=Alk"], "{header}");
    }
    assert_eq!(birds(&import("Genus,Species\nAlca,torda"), "en"), ["Alca torda="]);
    let unrated = Club::new().import_as("birds", Some("NL"), "Species,Status\nAlca torda,LC");
    assert_eq!(unrated.unwrap().notes, ["the column \"Status\" is not used"]);
}

#[test]
fn a_list_of_common_names_is_matched_or_refused() {
    let installed = import("Species,Count\nGray heron,4\nMute Swan,1");
    assert_eq!(birds(&installed, "en"), ["Ardea cinerea=Gray heron", "Cygnus olor=Mute Swan"]);
    let message = refusal("Species,Count\nMute Swan,1\nLittle auk,2");
    assert!(message.contains("row 3: no pack has a bird called \"Little auk\""), "{message}");
}

#[test]
fn another_name_for_a_bird_or_its_family_makes_no_second_one() {
    let built_in = Catalog::built_in();
    for sheet in [
        "scientific_name\nParus caeruleus",
        "name,scientific_name\nKingfisher,Ispida atthis",
        "scientific_name,family\nPica pica,Crows and jays (Corvidae)",
        "scientific_name,family,order\nPica pica,Crows,Songbirds",
    ] {
        let catalog = Catalog::merge([&import(sheet).pack]);
        assert_eq!(catalog.species().len(), built_in.species().len(), "{sheet}");
        assert_eq!(
            (catalog.families(), catalog.orders()),
            (built_in.families(), built_in.orders())
        );
    }
    let renamed = import("scientific_name\nAnas clypeata");
    assert_eq!(renamed.notes, ["row 2: Anas clypeata is another name of Spatula clypeata"]);
    let namesake = import("name,scientific_name\nMilky Stork,Mycteria cinerea");
    assert_eq!(birds(&namesake, "en"), ["Mycteria cinerea=Milky Stork"]);
}

#[test]
fn a_sound_is_never_credited_to_the_photographer() {
    let credits = |sheet: &str| -> Vec<String> {
        import(sheet).pack.media().map(|it| format!("{}/{}", it.credit, it.licence)).collect()
    };
    let row = "Pica pica,photos/merel.jpg,song.mp3,Ann,CC0";
    let header = "Latin,Photo,Sound,Photographer,Photo licence";
    assert_eq!(credits(&format!("{header}\n{row}")), ["Ann/CC0", "/"]);
    assert_eq!(
        credits(&format!("{header},Recordist,Licence\n{row},Bo,CC-BY")),
        ["Ann/CC0", "Bo/CC-BY"]
    );
}

#[test]
fn a_central_european_windows_sheet_keeps_its_letters() {
    let sheet = "scientific_name;name_pl\nCiconia ciconia;Bocian biały\nGrus grus;Żuraw\n\
                 Cygnus cygnus;Łabędź krzykliwy\nAnser anser;Gęś gęgawa\nPicus canus;Dzięcioł zielonosiwy";
    let saved = import(encoding_rs::WINDOWS_1250.encode(sheet).0);
    assert_eq!(birds(&saved, "pl"), birds(&import(sheet), "pl"));
}

#[test]
fn a_workbook_reads_as_its_csv_does() {
    let cell = |place: &str, text: &str| {
        format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
    };
    let sheet = |rows: &str| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let list = format!(
        r#"<row r="3">{}{}{}</row><row r="4">{}{}<c r="D4"><v>20</v></c></row><row r="6">{}<c r="D6"><v>3</v></c></row>"#,
        cell("B3", "Latin name"),
        cell("C3", "Nom français"),
        cell("D3", "Sequence"),
        cell("B4", "Parus major"),
        cell("C4", "Mésange charbonnière"),
        cell("B6", "Alca torda"),
    );
    let link = |id: &str, kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationship Id="{id}" Type="{kind}" Target="{target}"/>"#)
    };
    let links = |links: String| format!("<Relationships>{links}</Relationships>");
    let tabs = r#"<workbook><sheets><sheet name="About" r:id="a"/><sheet name="List" r:id="b"/></sheets></workbook>"#;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("_rels/.rels", links(link("w", "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", tabs.to_owned()),
        (
            "xl/_rels/workbook.xml.rels",
            links(
                link("a", "worksheet", "worksheets/a.xml")
                    + &link("b", "worksheet", "worksheets/b.xml"),
            ),
        ),
        ("xl/worksheets/a.xml", sheet(&format!(r#"<row r="1">{}</row>"#, cell("A1", "Our birds")))),
        ("xl/worksheets/b.xml", sheet(&list)),
    ] {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let installed = import(zip.finish().unwrap().into_inner());
    assert_eq!(birds(&installed, "fr"), ["Alca torda=", "Parus major=Mésange charbonnière"]);
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert!(refusal(",".repeat(70_000)).contains("line 1 is longer than 64 KB"));
    let club = Club::new();
    let sheet = club.write("huge.csv", "");
    std::fs::File::create(&sheet).unwrap().set_len(129 << 20).unwrap();
    let refusal = Import { sheet, ..Import::default() }.run(&club.dir).unwrap_err();
    assert!(refusal.to_string().contains("over the limit of 128 MB"), "{refusal}");
}

#[test]
fn real_checklists_are_imported() {
    let Some(folder) = real_data("checklists") else { return };
    for (file, species) in [
        ("avilist-v2025-short-first1200.csv", 414),
        ("ebird-taxonomy-v2025-auk-species.csv", 11_167),
        ("ebird_world_life_list.csv", 833),
        ("MyEBirdData.csv", 395),
    ] {
        let import = Import { sheet: folder.join(file), ..Import::default() };
        let pack = import.run(&Club::new().dir).unwrap().pack;
        assert_eq!(pack.species.len(), species, "{file}");
        let built_in = Catalog::built_in();
        let is_named = |bird: &&crate::Species| {
            bird.names.contains_key("en") || built_in.find(&bird.scientific_name).is_some()
        };
        assert_eq!(pack.species.iter().find(|bird| !is_named(bird)), None, "{file}");
    }
}
