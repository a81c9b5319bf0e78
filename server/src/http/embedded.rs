//! Lets `ServeDir` read a folder that is inside the binary.

use std::{
    future::{Ready, ready},
    io::{self, Cursor, ErrorKind, SeekFrom},
    path::PathBuf,
    pin::Pin,
    task::{Context, Poll},
    time::SystemTime,
};

use include_dir::Dir;
use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::fs::{Backend, File, Metadata};

#[derive(Clone)]
pub struct Embedded(pub &'static Dir<'static>);

/// It is its own metadata, because only its length is known.
#[derive(Clone)]
pub struct EmbeddedFile(Cursor<&'static [u8]>);

type Found = Ready<io::Result<EmbeddedFile>>;

impl Backend for Embedded {
    type File = EmbeddedFile;
    type Metadata = EmbeddedFile;
    type OpenFuture = Found;
    type MetadataFuture = Found;

    fn open(&self, path: PathBuf) -> Found {
        let file = self.0.get_file(path.strip_prefix(".").unwrap_or(&path));
        let file = file.map(|file| EmbeddedFile(Cursor::new(file.contents())));
        ready(file.ok_or(ErrorKind::NotFound.into()))
    }

    fn metadata(&self, path: PathBuf) -> Found {
        self.open(path)
    }
}

impl File for EmbeddedFile {
    type Metadata = Self;
    type MetadataFuture<'a> = Found;

    fn metadata(&self) -> Found {
        ready(Ok(self.clone()))
    }
}

impl Metadata for EmbeddedFile {
    fn is_dir(&self) -> bool {
        false
    }

    /// Any fixed time will do, because a file's URL changes with its contents.
    fn modified(&self) -> io::Result<SystemTime> {
        Ok(SystemTime::UNIX_EPOCH)
    }

    fn len(&self) -> u64 {
        self.0.get_ref().len() as u64
    }
}

impl AsyncRead for EmbeddedFile {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(cx, buf)
    }
}

impl AsyncSeek for EmbeddedFile {
    fn start_seek(mut self: Pin<&mut Self>, position: SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.0).start_seek(position)
    }

    fn poll_complete(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.0).poll_complete(cx)
    }
}
