//! An evening's results for a spreadsheet.

use std::collections::HashMap;

use super::{Record, Standing};
use crate::text::csv_cell;

impl Record {
    /// A row for each person, with a column for each game. It starts with a byte order mark, without
    /// which Excel does not read it as UTF-8.
    pub fn to_csv(&self) -> String {
        let (points, running) = (self.board.points(), self.board.running_table(&self.standings));
        let totals = HashMap::<_, _>::from_iter(running.iter().map(|it| (&it.player, it.points)));
        let row = |Standing { player, name, place, points: sum, .. }: &Standing| {
            let cell = |points: Option<&i64>| points.map_or(",".into(), |it| format!(",{it}"));
            let games: String = points.iter().map(|game| cell(game.get(player))).collect();
            let correction = self.board.person(player).map_or(0, |person| person.correction);
            let (name, total) = (csv_cell(name.as_str()), totals.get(player).unwrap_or(&0));
            format!("{place},{name},{sum}{games},{correction},{total}\r\n")
        };
        let games = self.board.games.iter().zip(1..).map(|(it, n)| format!(",{n}_{}", it.game));
        let (games, rows) =
            (String::from_iter(games), String::from_iter(self.standings.iter().map(row)));
        format!("\u{feff}place,name,points{games},correction,all_evenings\r\n{rows}")
    }
}
