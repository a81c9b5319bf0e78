//! Who brought how much to a cash table, and took how much away.

use serde::{Deserialize, Serialize};

use crate::{Coins, Name, PlayerId, text::csv_cell};

/// One player's night, over all their stays at the table. A stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LedgerLine {
    pub player: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub bought: Coins,
    pub cashed_out: Coins,
    /// What they have at the table. Bets in the hand being played still count as theirs.
    pub stack: Coins,
    pub net: i64,
}

/// The ledger for a spreadsheet. It starts with a byte order mark, without which Excel does not
/// read it as UTF-8.
pub fn ledger_csv(lines: &[LedgerLine]) -> String {
    let row = |LedgerLine { name, bought, cashed_out, stack, net, .. }: &LedgerLine| {
        format!("{},{bought},{cashed_out},{stack},{net}\r\n", csv_cell(name.as_str()))
    };
    let rows: String = lines.iter().map(row).collect();
    format!("\u{feff}name,bought,cashed_out,stack,net\r\n{rows}")
}
