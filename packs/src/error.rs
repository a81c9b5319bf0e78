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

/// Reads a whole file of at most `max_mb`. The read itself is limited too, because a pipe reports
/// no size.
pub fn read_within(path: &Path, max_mb: usize) -> Result<Vec<u8>, Error> {
    let (file, max_bytes) = (File::open(path).map_err(at(path))?, (max_mb as u64) << 20);
    let mut bytes = Vec::new();
    if file.metadata().map_err(at(path))?.len() <= max_bytes
        && file.take(max_bytes + 1).read_to_end(&mut bytes).map_err(at(path))? as u64 <= max_bytes
    {
        return Ok(bytes);
    }
    Err(Error::Invalid(format!("{}: it is over the limit of {max_mb} MB", path.display())))
}
