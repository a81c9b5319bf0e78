//! Turns a sheet's rows into species.

use std::collections::{BTreeMap, HashMap};

use super::known::Known;
use crate::{
    Media, Species, Status,
    locale::country_code,
    sheet::{Column, Row, Sheet},
    taxon::{Taxon, group_name},
    text::{capitalised, fold},
};

const MAX_SPECIES: usize = 20_000;
const MAX_NAME_CHARS: usize = 100;

/// The species read so far. A species may take several rows, one for each of its files.
#[derive(Default)]
pub(crate) struct Birds<'a> {
    known: Known<'a>,
    list: Vec<Listed>,
    by_name: HashMap<String, usize>,
    /// Warnings for the operator about cells that were skipped or changed.
    pub notes: Vec<String>,
}

#[derive(Default)]
struct Listed {
    bird: Species,
    /// The number that the sheet gave it.
    sequence: Option<f64>,
    /// The names and statuses of its subspecies, used where the species itself has none.
    subspecies: Species,
}

impl<'a> Birds<'a> {
    pub fn among(known: Known<'a>) -> Self {
        Self { known, ..Self::default() }
    }

    /// Which bird a row is about.
    pub fn identify(&mut self, sheet: &Sheet, row: &Row) -> Result<Taxon, String> {
        let rank = sheet.cell(row, Column::Rank).map(fold).unwrap_or_default();
        let other_ranks = "spuh slash hybrid class order family subfamily tribe genus";
        if other_ranks.split(' ').any(|other| other == rank) {
            return Ok(Taxon::NoSpecies);
        }
        let names: Vec<_> = sheet.names(row).map(|(_, name)| name).collect();
        let Some(cell) = sheet.cell(row, Column::ScientificName) else {
            return self.by_common_name(sheet, row, &names);
        };
        let written = match sheet.cell(row, Column::Genus) {
            Some(genus) if !cell.contains(' ') => format!("{genus} {cell}"),
            _ => cell.to_owned(),
        };
        let mut taxon = Taxon::parse(short(&written)?).ok_or_else(|| {
            format!("{cell:?} is not a scientific name such as \"Turdus merula\"")
        })?;
        if let Taxon::Species(name) | Taxon::Subspecies(name) = &mut taxon {
            let known = self.known.name_for(name, &names);
            if known != *name && !self.by_name.contains_key(&known) {
                self.notes.push(format!("row {}: {name} is another name of {known}", row.number));
            }
            *name = known;
        }
        Ok(taxon)
    }

    fn by_common_name(&self, sheet: &Sheet, row: &Row, names: &[&str]) -> Result<Taxon, String> {
        let is_vague = |name: &&str| Taxon::parse(name) == Some(Taxon::NoSpecies);
        match (names.iter().find_map(|name| self.known.called(name)), names.first()) {
            (Some(bird), _) => Ok(Taxon::Species(bird.scientific_name.clone())),
            (_, Some(name)) if !names.iter().any(is_vague) => Err(format!(
                "no pack has a bird called {name:?}; give its name under \"scientific_name\""
            )),
            _ if sheet.cell(row, Column::File).is_some() => {
                Err("the scientific name is empty".into())
            }
            _ => Ok(Taxon::NoSpecies),
        }
    }

    /// Adds a row and its media, or says what is wrong with it. `country` is the pack's.
    pub fn add(
        &mut self,
        sheet: &Sheet,
        row: &Row,
        taxon: &Taxon,
        country: Option<&'static str>,
        media: Vec<Media>,
    ) -> Result<(), String> {
        let (Taxon::Species(name) | Taxon::Subspecies(name)) = taxon else { return Ok(()) };
        let index = *self.by_name.entry(name.clone()).or_insert(self.list.len());
        if index == MAX_SPECIES {
            return Err(format!("a pack holds at most {MAX_SPECIES} species"));
        } else if index == self.list.len() {
            self.list.push(Listed::default());
        }
        let Listed { bird, sequence, subspecies } = &mut self.list[index];
        bird.scientific_name.clone_from(name);
        for (column, cell) in sheet.cells(row) {
            match (column, sequence_number(cell)) {
                // Some sheets call the sequence "order".
                (Column::Sequence | Column::Order, Some(number)) => {
                    _ = sequence.get_or_insert(number)
                }
                (Column::Sequence, _) => {
                    return Err(format!("the sequence {cell:?} is not a number"));
                }
                (Column::Order, _) => set_group(&mut bird.order, cell, name)?,
                (Column::Family, _) => set_group(&mut bird.family, cell, name)?,
                _ => {}
            }
        }
        for item in media {
            if bird.media.iter().all(|known| known.key != item.key) {
                bird.media.push(item);
            }
        }
        let statuses = statuses(sheet, row, country)?;
        if matches!(taxon, Taxon::Subspecies(_)) {
            for (language, cell) in sheet.names(row) {
                // eBird writes "Dark-eyed Junco (Oregon)".
                let species = short(cell.split(" (").next().unwrap_or(cell))?;
                subspecies.names.entry(language.into()).or_insert(species.into());
            }
            for (country, status) in statuses {
                let likeliest = subspecies.status.entry(country.into()).or_insert(status);
                *likeliest = status.min(*likeliest);
            }
            return Ok(());
        }
        for (language, cell) in sheet.names(row) {
            let first = bird.names.entry(language.into()).or_insert(short(cell)?.into());
            if fold(first) != fold(cell) {
                self.notes
                    .push(format!("row {}: {name} stays {first:?}, not {cell:?}", row.number));
            }
        }
        for (country, status) in statuses {
            if *bird.status.entry(country.into()).or_insert(status) != status {
                return Err(format!("an earlier row gives {name} another status in {country}"));
            }
        }
        Ok(())
    }

    /// In the sheet's sequence. A species without a number stays below the one above it.
    pub fn into_species(self) -> Vec<Species> {
        let mut above = 0.0;
        let complete = |Listed { mut bird, sequence, mut subspecies }| {
            let known = self.known.bird(&bird.scientific_name);
            // The name of one subspecies must not replace the name that another pack gives the bird.
            subspecies
                .names
                .retain(|language, _| known.is_none_or(|it| !it.names.contains_key(language)));
            bird.names = subspecies.names.into_iter().chain(bird.names).collect();
            bird.status = subspecies.status.into_iter().chain(bird.status).collect();
            above = sequence.unwrap_or(above);
            (above, bird)
        };
        let mut list: Vec<(f64, Species)> = self.list.into_iter().map(complete).collect();
        list.sort_by(|a, b| a.0.total_cmp(&b.0));
        let numbered = list.into_iter().zip(1..);
        let mut birds: Vec<_> =
            numbered.map(|((_, bird), sequence)| Species { sequence, ..bird }).collect();
        use_known_groups(&mut birds, &self.known, |bird| &mut bird.order);
        use_known_groups(&mut birds, &self.known, |bird| &mut bird.family);
        birds
    }
}

/// A family that the sheet calls "Crows" takes the scientific name that another pack gives it, so
/// that its birds stay together.
fn use_known_groups(birds: &mut [Species], known: &Known, group: fn(&mut Species) -> &mut String) {
    let mut names = HashMap::new();
    for bird in birds.iter_mut() {
        let is_vernacular = !group(bird).is_empty() && group_name(group(bird)).is_none();
        if is_vernacular && let Some(mut known) = known.bird(&bird.scientific_name).cloned() {
            names.extend(group_name(group(&mut known)).map(|name| (group(bird).clone(), name)));
        }
    }
    for bird in birds {
        if let Some(name) = names.get(group(bird)) {
            group(bird).clone_from(name);
        }
    }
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

/// A sheet may name a family in two columns, and then the scientific name counts.
fn set_group(group: &mut String, cell: &str, bird: &str) -> Result<(), String> {
    match (group_name(group), group_name(short(cell)?)) {
        (Some(earlier), Some(given)) if earlier != given => {
            return Err(format!("{bird} is in {given} here, but in {earlier} in an earlier row"));
        }
        (_, Some(given)) => *group = given,
        _ if group.is_empty() => *group = capitalised(&cell.to_lowercase()),
        _ => {}
    }
    Ok(())
}

fn statuses(
    sheet: &Sheet,
    row: &Row,
    pack_country: Option<&'static str>,
) -> Result<BTreeMap<&'static str, Status>, String> {
    let listed = sheet.cell(row, Column::Country);
    let listed = listed.into_iter().flat_map(|cell| cell.split([',', ';', '/']));
    let listed: Result<Vec<_>, _> = listed.map(|name| country_code(name.trim())).collect();
    let listed = listed.map_err(|error| error.to_string())?;

    let mut statuses: BTreeMap<_, _> = listed.iter().map(|&code| (code, Status::Common)).collect();
    for (column, cell) in sheet.cells(row) {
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
    Status::named(cell).ok_or_else(|| format!("the status {cell:?} is not common, rare or escape"))
}
