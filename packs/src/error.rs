use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// Why a pack could not be read or changed. The text is written for the operator.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{path}: {cause}")]
    File { path: String, cause: io::Error },
    #[error("{0}")]
    Invalid(String),
    /// Something outside this machine failed, and may work later.
    #[error("{0}")]
    Unavailable(String),
}

/// For `map_err`: names the file that an I/O error is about.
pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::File { path: path.display().to_string(), cause }
}

/// The start of a file, or all of it if it is short enough.
pub(crate) fn read_up_to(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(max_bytes as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(at(path))
}
