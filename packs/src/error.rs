use std::{io, path::Path};

/// Why a pack could not be read or changed. The text is written for the operator.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{path}: {cause}")]
    File { path: String, cause: io::Error },
    #[error("{0}")]
    Invalid(String),
}

/// For `map_err`: names the file that an I/O error is about.
pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::File { path: path.display().to_string(), cause }
}
