//! The `--only` list: an eBird life list, an eBird data export or plain names.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use super::inaturalist::Taxon;
use crate::{
    Error,
    sheet::{Column, Sheet, Table},
    text::{fold, spelling, tidy},
};

/// The birds on a list, once each. Each has one or more names, the most reliable first.
pub(super) struct Wanted(Vec<Vec<String>>);

impl Wanted {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let table = Table::read(path)?;
        let mut birds: Vec<Vec<String>> = match Sheet::find(&table) {
            Some(sheet) => sheet.rows().map(|row| names_in_row(&sheet, &row)).collect(),
            None => table
                .lines()
                .iter()
                .flat_map(|line| names_in_line(line))
                .map(|name| vec![name])
                .collect(),
        };
        let mut seen = HashSet::new();
        birds.retain(|names| !names.is_empty() && seen.insert(fold(&names.concat())));
        if birds.is_empty() {
            return Err(Error::Invalid(format!("{}: it names no birds", path.display())));
        }
        Ok(Self(birds))
    }

    /// Returns the ids of the taxa that are on the list, and the list's entries that matched no
    /// taxon.
    pub fn among<'a>(&self, taxa: impl Iterator<Item = &'a Taxon>) -> (HashSet<u64>, Vec<String>) {
        // A name that two birds share is ambiguous and matches neither, unless it is the current
        // name of only one.
        let mut owners: HashMap<String, (u8, Option<u64>)> = HashMap::new();
        for taxon in taxa {
            let main =
                [&taxon.name].into_iter().chain(&taxon.preferred_common_name).map(|name| (name, 2));
            let others =
                taxon.names.iter().map(|name| (&name.name, u8::from(name.is_valid != Some(false))));
            for (name, weight) in main.chain(others) {
                let owner = owners.entry(spelling(name)).or_insert((weight, Some(taxon.id)));
                if weight > owner.0 {
                    *owner = (weight, Some(taxon.id));
                } else if weight == owner.0 && owner.1 != Some(taxon.id) {
                    owner.1 = None;
                }
            }
        }
        let (mut ids, mut unmatched) = (HashSet::new(), Vec::new());
        for names in &self.0 {
            let mut forms = names.iter().flat_map(|name| forms(name));
            match forms.find_map(|form| owners.get(&spelling(&form))?.1) {
                Some(id) => drop(ids.insert(id)),
                None => unmatched.push(names.join(", ")),
            }
        }
        (ids, unmatched)
    }
}

fn names_in_row(sheet: &Sheet, row: &crate::sheet::Row) -> Vec<String> {
    let common = sheet.names(row);
    let names =
        sheet.cell(row, Column::ScientificName).into_iter().chain(common.map(|(_, name)| name));
    names.map(Into::into).collect()
}

/// The names on a line, without bullets, numbers or quotes.
fn names_in_line(line: &str) -> Vec<String> {
    let parts = line.split('#').take(1).flat_map(|line| line.split([',', ';', '\t']));
    let names = parts.map(|part| {
        tidy(part.trim_start_matches(|c: char| !c.is_alphabetic()).trim_end_matches(['"', ' ']))
    });
    names.filter(|name| !name.is_empty()).collect()
}

/// The ways to read an entry such as "Mallard (Anas platyrhynchos)" or "Buteo buteo vulpinus".
fn forms(name: &str) -> Vec<String> {
    let mut forms = vec![name.to_owned()];
    // Do not shorten a hybrid or an entry such as "gull sp.", because its first words could match a
    // species.
    if name.split(' ').any(|word| matches!(word, "x" | "×" | "sp.")) {
        return forms;
    }
    let parts: Vec<_> =
        name.split(['(', ')', '[', '–', '—']).flat_map(|part| part.split(" - ")).collect();
    forms.extend(parts.iter().map(|&part| part.to_owned()));
    for part in parts {
        if let [genus, epithet, subspecies] = part.split_whitespace().collect::<Vec<_>>()[..]
            && [epithet, subspecies].iter().all(|word| word.starts_with(char::is_lowercase))
        {
            forms.push(format!("{genus} {epithet}"));
        }
    }
    forms
}
