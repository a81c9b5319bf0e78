//! The operator's routes. The console's forms post to these too.

mod checks;
mod people;
mod reports;
mod rooms;
mod sets;
mod settings;

pub use checks::BackupFolder;
use parlour_service::api::Routes;
use serde::{Deserialize, Serialize};
pub use settings::{LOGO_PATH, MAX_LOGO_BYTES};
use utoipa::{IntoParams, ToSchema};

pub fn routes() -> Routes {
    [
        checks::routes(),
        people::routes(),
        reports::routes(),
        rooms::routes(),
        sets::routes(),
        settings::routes(),
    ]
    .into_iter()
    .fold(Routes::new(), Routes::merge)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Paging {
    /// The `next` of the page before.
    after: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Acted {}
