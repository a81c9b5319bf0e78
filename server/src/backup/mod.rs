//! A whole hall in one file: its keys in Redis, and the packs in its data folder.

mod file;
mod packs;

use std::{
    fs::{self, File},
    io::{BufReader, BufWriter, ErrorKind, Seek},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use file::{Reader, Record, Writer};
use packs::{PackFolder, Staged};
use parlour_engine::Dump;
use tempfile::NamedTempFile;

/// A copy is retried if Redis's change counter moved during it, which Redis's own saves can also
/// cause.
const ATTEMPTS: usize = 3;
const BATCH_KEYS: usize = 500;
const BATCH_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Contents {
    pub keys: usize,
    pub pack_files: usize,
}

/// Writes a backup. The file appears only when it is complete, and only its owner may read it.
pub async fn save(dump: &Dump, data_dir: &Path, path: &Path) -> Result<Contents> {
    ensure!(!path.exists(), "{} exists already", path.display());
    let format = dump.format().await?.context("there is no hall in that Redis")?;
    ensure!(Dump::reads(&format), "this release cannot copy a hall whose format is {format}");
    let folder = std::path::absolute(path)?.parent().context("name a file")?.to_owned();
    for _ in 0..ATTEMPTS {
        let draft = NamedTempFile::with_prefix_in(".backup-", &folder)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        let mut writer = Writer::new(BufWriter::new(draft.as_file()))?;
        writer.add(Record::Format(format.clone()))?;
        let mut contents = Contents::default();
        let keep = |entry| {
            contents.keys += 1;
            writer.add(Record::Key(entry))
        };
        if !dump.copy_out(keep).await? {
            continue;
        }
        contents.pack_files = save_packs(&PackFolder::of(data_dir), &mut writer)?;
        writer.finish()?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(path)?;
        File::open(&folder)?.sync_all()?;
        // The file is good even if Redis is too full to record it.
        dump.note_backup().await.ok();
        return Ok(contents);
    }
    bail!(
        "Redis kept changing, so the copy's books might not balance, and no file was written: \
         let this Redis user run CLIENT PAUSE and CLIENT UNPAUSE, or stop the hall's nodes first"
    )
}

fn save_packs(folder: &PackFolder, writer: &mut Writer<BufWriter<&File>>) -> Result<usize> {
    let _lock = folder.lock()?;
    let mut count = 0;
    for path in folder.files()? {
        let bytes = match fs::read(folder.0.join(&path)) {
            // Skip a file that has vanished, because nodes delete old media without taking the
            // lock.
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            read => {
                read.with_context(|| format!("cannot read the pack file {}", path.display()))?
            }
        };
        writer.add(Record::PackFile(path.to_string_lossy().into(), bytes))?;
        count += 1;
    }
    Ok(count)
}

/// A backup that has been read to its end and has passed its checksum. The hall has not been
/// changed yet.
pub struct VerifiedBackup {
    file: File,
    format: String,
    staged: Staged,
    packs: PackFolder,
    contents: Contents,
}

impl VerifiedBackup {
    pub fn open(path: &Path, data_dir: &Path) -> Result<Self> {
        let file = File::open(path)?;
        let mut reader = Reader::new(BufReader::new(&file))?;
        let (staged, mut format, mut contents) =
            (Staged::new(data_dir)?, String::new(), Contents::default());
        while let Some(record) = reader.next()? {
            match record {
                Record::Format(stored) => format = stored,
                Record::Key(_) => contents.keys += 1,
                Record::PackFile(path, bytes) => {
                    staged.add(&path, &bytes)?;
                    contents.pack_files += 1;
                }
            }
        }
        ensure!(Dump::reads(&format), "its data has format {format:?}: upgrade Parlour");
        Ok(Self { file, format, staged, packs: PackFolder::of(data_dir), contents })
    }

    pub async fn restore(mut self, dump: &Dump, may_replace: bool) -> Result<Contents> {
        const ADVICE: &str = "back that up, then pass --replace to delete it";
        if dump.format().await?.is_some() {
            ensure!(!dump.is_served().await?, "a hall is running there: stop its nodes first");
            ensure!(may_replace, "there is a hall there already: {ADVICE}");
        }
        let has_packs = !self.packs.files()?.is_empty();
        ensure!(may_replace || !has_packs, "{} holds packs: {ADVICE}", self.packs.0.display());

        self.file.rewind().context("a backup is read twice, so it cannot be a pipe")?;
        let mut reader = Reader::new(BufReader::new(&self.file))?;
        dump.begin_restore().await?;
        let (mut batch, mut batch_bytes) = (Vec::new(), 0);
        while let Some(record) = reader.next()? {
            let Record::Key(entry) = record else { continue };
            batch_bytes += entry.bytes();
            batch.push(entry);
            if batch.len() == BATCH_KEYS || batch_bytes > BATCH_BYTES {
                dump.put(&std::mem::take(&mut batch)).await?;
                batch_bytes = 0;
            }
        }
        dump.put(&batch).await?;
        self.staged.replace(&self.packs)?;
        dump.finish_restore(&self.format).await?;
        Ok(self.contents)
    }
}
