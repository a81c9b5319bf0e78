//! Turns a sheet's rows into species.

use std::collections::{BTreeMap, HashMap};

use crate::{
    Media, Species, Status,
    locale::country_code,
    sheet::{Column, Row, Sheet},
    text::{capitalised, fold},
};

const MAX_SPECIES: usize = 20_000;
const MAX_NAME_CHARS: usize = 100;

/// The species read so far. A species may take several rows, one for each of its files.
#[derive(Default)]
pub(crate) struct Birds {
    /// Each with the sequence number that the sheet gave it.
    list: Vec<(Option<f64>, Species)>,
    by_name: HashMap<String, usize>,
    /// What was passed over without being a fault.
    pub notes: Vec<String>,
}

impl Birds {
    /// Adds a row and its media, or says what is wrong with it. `country` is the pack's.
    pub fn add(
        &mut self,
        sheet: &Sheet,
        row: &Row,
        country: Option<&'static str>,
        media: Vec<Media>,
    ) -> Result<(), String> {
        let name = sheet.cell(row, Column::ScientificName).ok_or("the scientific name is empty")?;
        let name = scientific_name(name)?;
        let index = *self.by_name.entry(name.clone()).or_insert(self.list.len());
        if index == MAX_SPECIES {
            return Err(format!("a pack holds at most {MAX_SPECIES} species"));
        } else if index == self.list.len() {
            self.list.push((None, Species { scientific_name: name.clone(), ..Species::default() }));
        }
        let (sequence, bird) = &mut self.list[index];

        for (column, cell) in sheet.cells(row).filter(|(_, cell)| !is_placeholder(cell)) {
            let number = sequence_number(cell);
            match column {
                // Some sheets call the sequence "order".
                Column::Sequence | Column::Order if number.is_some() => {
                    *sequence = sequence.or(number)
                }
                Column::Sequence => return Err(format!("the sequence {cell:?} is not a number")),
                Column::Order => set_taxon(&mut bird.order, cell, &name)?,
                Column::Family => set_taxon(&mut bird.family, cell, &name)?,
                Column::Name(language) => {
                    let first = bird.names.entry(language.into()).or_insert(short(cell)?.into());
                    if fold(first) != fold(cell) {
                        let number = row.number;
                        self.notes
                            .push(format!("row {number}: {name} stays {first:?}, not {cell:?}"));
                    }
                }
                _ => {}
            }
        }
        for (country, status) in statuses(sheet, row, country)? {
            if *bird.status.entry(country.into()).or_insert(status) != status {
                return Err(format!("an earlier row gives {name} another status in {country}"));
            }
        }
        for item in media {
            if bird.media.iter().all(|known| known.key != item.key) {
                bird.media.push(item);
            }
        }
        Ok(())
    }

    /// In the sheet's sequence. A species without a number stays below the one above it.
    pub fn into_species(mut self) -> Vec<Species> {
        let mut above = 0.0;
        for (sequence, _) in &mut self.list {
            above = *sequence.get_or_insert(above);
        }
        self.list.sort_by(|a, b| a.0.unwrap_or_default().total_cmp(&b.0.unwrap_or_default()));
        let numbered = self.list.into_iter().zip(1..);
        numbered.map(|((_, bird), sequence)| Species { sequence, ..bird }).collect()
    }
}

/// What people and programs write for "nothing".
pub(super) fn is_placeholder(cell: &str) -> bool {
    matches!(&*cell.to_lowercase(), "-" | "–" | "—" | "?" | "n/a" | "#n/a" | "null" | "none")
}

/// "12,000", "12.000" and "12 000" are twelve thousand; "20.5" and "20,5" come between 20 and 21.
fn sequence_number(cell: &str) -> Option<f64> {
    let mut groups = cell.split([',', '.', ' ', '\'']);
    let is_grouped = groups.next()?.len() <= 3 && groups.all(|group| group.len() == 3);
    let plain =
        if is_grouped { cell.replace([',', '.', ' ', '\''], "") } else { cell.replace(',', ".") };
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

fn short(name: &str) -> Result<&str, String> {
    if name.chars().count() > MAX_NAME_CHARS {
        return Err(format!("a name is longer than {MAX_NAME_CHARS} characters"));
    }
    Ok(name)
}

/// "Turdus merula", from that in any case, and with or without "Linnaeus, 1758" after it.
fn scientific_name(cell: &str) -> Result<String, String> {
    let spaced = short(cell)?.replace(['_', '*'], " ");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let is_latin =
        |word: &&str| word.chars().all(|c| c.is_ascii_alphabetic() || "-/.×".contains(c));
    if words.len() < 2 || !words[..2].iter().all(is_latin) {
        return Err(format!("{cell:?} is not a scientific name such as \"Turdus merula\""));
    }
    // An author's name has a capital where the epithet before it has none.
    let is_lower = |word: &str| !word.starts_with(char::is_uppercase);
    let is_hybrid = words.iter().any(|word| matches!(*word, "x" | "×"));
    let is_epithet =
        |word: &&&str| is_latin(word) && (is_hybrid || is_lower(word) || !is_lower(words[1]));
    let count = 2 + words[2..].iter().take_while(is_epithet).count();
    Ok(capitalised(&words[..count].join(" ").to_lowercase()))
}

fn set_taxon(taxon: &mut String, cell: &str, bird: &str) -> Result<(), String> {
    // eBird writes "Anatidae (Ducks, Geese, and Waterfowl)".
    let given = capitalised(&short(cell.split(" (").next().unwrap_or(cell))?.to_lowercase());
    if !taxon.is_empty() && *taxon != given {
        return Err(format!("{bird} is in {given} here, but in {taxon} in an earlier row"));
    }
    *taxon = given;
    Ok(())
}

fn statuses(
    sheet: &Sheet,
    row: &Row,
    pack_country: Option<&'static str>,
) -> Result<BTreeMap<&'static str, Status>, String> {
    let listed = sheet.cell(row, Column::Country).filter(|cell| !is_placeholder(cell));
    let listed = listed.into_iter().flat_map(|cell| cell.split([',', ';', '/']));
    let listed: Result<Vec<_>, _> = listed.map(|name| country_code(name.trim())).collect();
    let listed = listed.map_err(|error| error.to_string())?;

    let mut statuses: BTreeMap<_, _> = listed.iter().map(|&code| (code, Status::Common)).collect();
    for (column, cell) in sheet.cells(row).filter(|(_, cell)| !is_placeholder(cell)) {
        let countries = match column {
            Column::Status(Some(country)) => vec![country],
            Column::Status(None) if listed.is_empty() => pack_country.into_iter().collect(),
            Column::Status(None) => listed.clone(),
            _ => continue,
        };
        for country in countries {
            statuses.insert(country, status(cell)?);
        }
    }
    Ok(statuses)
}

fn status(cell: &str) -> Result<Status, String> {
    match fold(cell).as_str() {
        "common" | "abundant" | "uncommon" | "regular" | "resident" | "migrant" | "native"
        | "endemic" | "introduced" => Ok(Status::Common),
        "rare" | "veryrare" | "scarce" | "vagrant" | "accidental" => Ok(Status::Rare),
        "escape" | "escapee" | "escaped" | "exotic" => Ok(Status::Escape),
        _ => Err(format!("the status {cell:?} is not common, rare or escape")),
    }
}
