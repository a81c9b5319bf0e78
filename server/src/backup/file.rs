//! The backup file: a first line with its version, records, and a SHA-256 of all that.
//!
//! A record is a tag byte, a count of fields, and each field after its length. Numbers are 32-bit
//! and big-endian.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use parlour_engine::Entry;
use sha2::{Digest, Sha256};

const MAGIC: &str = "parlour backup ";
const VERSION: &str = "1";
const DAMAGED: &str = "it is damaged or cut short";

pub enum Record {
    /// The stored format of the keys.
    Format(String),
    Key(Entry),
    /// A file, by its path within the packs' folder.
    PackFile(String, Vec<u8>),
}

pub struct Writer<W> {
    file: W,
    hash: Sha256,
}

pub struct Reader<R> {
    file: R,
    hash: Sha256,
}

impl<W: Write> Writer<W> {
    pub fn new(file: W) -> Result<Self> {
        let mut writer = Self { file, hash: Sha256::new() };
        writer.put(format!("{MAGIC}{VERSION}\n").as_bytes())?;
        Ok(writer)
    }

    pub fn add(&mut self, record: Record) -> Result<()> {
        let (tag, fields) = match record {
            Record::Format(format) => (b"F", vec![format.into()]),
            Record::Key(entry) => (b"K", entry.into_fields()),
            Record::PackFile(path, bytes) => (b"P", vec![path.into(), bytes]),
        };
        self.put(tag)?;
        self.put(&u32::try_from(fields.len())?.to_be_bytes())?;
        for field in fields {
            self.put(&u32::try_from(field.len())?.to_be_bytes())?;
            self.put(&field)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.put(b".")?;
        self.file.write_all(&self.hash.finalize())?;
        self.file.flush()
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hash.update(bytes);
        self.file.write_all(bytes)
    }
}

impl<R: BufRead> Reader<R> {
    pub fn new(mut file: R) -> Result<Self> {
        let mut line = Vec::new();
        file.by_ref().take(32).read_until(b'\n', &mut line)?;
        let version = line.strip_prefix(MAGIC.as_bytes()).context("it is not a Parlour backup")?;
        ensure!(
            version.trim_ascii_end() == VERSION.as_bytes(),
            "it is a backup of version {}, and this release reads {VERSION}: upgrade Parlour",
            version.trim_ascii_end().escape_ascii()
        );
        Ok(Self { file, hash: Sha256::new_with_prefix(&line) })
    }

    /// The next record. Returns `None` at the end of the file, after verifying the checksum.
    pub fn next(&mut self) -> Result<Option<Record>> {
        let tag = self.bytes(1)?[0];
        if tag == b'.' {
            let expected = self.hash.clone().finalize();
            ensure!(self.bytes(32)? == expected[..] && self.file.fill_buf()?.is_empty(), DAMAGED);
            return Ok(None);
        }
        let mut fields = Vec::new();
        for _ in 0..self.number()? {
            let length = self.number()?;
            fields.push(self.bytes(length)?);
        }
        let text = |field: &[u8]| str::from_utf8(field).map(String::from).context(DAMAGED);
        Ok(Some(match (tag, &mut fields[..]) {
            (b'F', [format]) => Record::Format(text(format)?),
            (b'P', [path, bytes]) => Record::PackFile(text(path)?, std::mem::take(bytes)),
            (b'K', _) => Record::Key(Entry::from_fields(fields).context(DAMAGED)?),
            _ => bail!(DAMAGED),
        }))
    }

    fn number(&mut self) -> Result<u32> {
        Ok(u32::from_be_bytes(self.bytes(4)?[..].try_into()?))
    }

    /// Reads without allocating `length` in advance, because a damaged file can claim any length.
    fn bytes(&mut self, length: u32) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.by_ref().take(length.into()).read_to_end(&mut bytes)?;
        ensure!(bytes.len() == length as usize, DAMAGED);
        self.hash.update(&bytes);
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every later release must read these bytes.
    fn version_1() -> Vec<u8> {
        let body = b"parlour backup 1\nF\0\0\0\x01\0\0\0\x011\
            K\0\0\0\x04\0\0\0\x0dparlour:{0}:a\0\0\0\x06string\0\0\0\x02-1\0\0\0\x01\xff\
            P\0\0\0\x02\0\0\0\x03a/b\0\0\0\0.";
        [&body[..], &Sha256::digest(body)].concat()
    }

    fn rewrite(bytes: &[u8]) -> Result<Vec<u8>> {
        let (mut reader, mut copy) = (Reader::new(bytes)?, Vec::new());
        let mut writer = Writer::new(&mut copy)?;
        while let Some(record) = reader.next()? {
            writer.add(record)?;
        }
        writer.finish()?;
        Ok(copy)
    }

    #[test]
    fn a_whole_file_reads_back_and_no_damaged_one_does() {
        let whole = version_1();
        assert_eq!(rewrite(&whole).unwrap(), whole);
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 0x40;
            assert!(rewrite(&flipped).is_err() && rewrite(&whole[..at]).is_err(), "byte {at}");
        }
        let later = rewrite(b"parlour backup 2\n").unwrap_err();
        assert!(later.to_string().contains("upgrade Parlour"), "{later}");
    }
}
