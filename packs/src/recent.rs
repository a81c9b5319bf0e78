//! Recent files are cached in memory, because every player asks for the same file, and for a video
//! in many ranges.

use std::{collections::VecDeque, sync::Mutex};

use bytes::Bytes;

const MAX_BYTES: usize = 64 << 20;
const MAX_FILES: usize = 64;

#[derive(Default)]
pub struct RecentFiles(Mutex<VecDeque<(String, Bytes)>>);

impl RecentFiles {
    pub const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    pub fn get(&self, name: &str) -> Option<Bytes> {
        self.0.lock().unwrap().iter().find(|file| file.0 == name).map(|file| file.1.clone())
    }

    pub fn keep(&self, name: &str, bytes: &Bytes) {
        let mut recent = self.0.lock().unwrap();
        recent.retain(|file| file.0 != name);
        recent.push_front((name.into(), bytes.clone()));
        recent.truncate(MAX_FILES);
        while recent.iter().map(|file| file.1.len()).sum::<usize>() > MAX_BYTES {
            recent.pop_back();
        }
    }
}
