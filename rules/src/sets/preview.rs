//! What a spreadsheet would import as.

use serde::{Deserialize, Serialize};

use super::Item;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = SetPreview))]
pub struct Preview {
    /// The rows that can be used.
    pub items: Vec<Item>,
    /// The rows that cannot.
    pub faults: Vec<RowFault>,
    /// The row that was taken for the headings. A plain list of words has none.
    pub heading_row: Option<usize>,
    /// The headings of the filled columns that were passed over.
    pub unused_columns: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = SetRowFault))]
pub struct RowFault {
    /// As a spreadsheet numbers it.
    pub row: usize,
    /// A stable `snake_case` code.
    pub error: String,
    pub message: String,
}
