//! The rooms that have been found for a queue's line, and wait for their turn to be filled.

use std::{collections::VecDeque, sync::Arc};

use parlour_rules::RoomId;
use tokio::task::JoinHandle;

use super::queue::{Finder, Search, Vacancy};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct RoomsAhead {
    found: VecDeque<Vacancy>,
    /// It has its own task, so that seats are handed out meanwhile. There is one at a time, or two
    /// could find the same room.
    search: Option<JoinHandle<Result<Vec<Vacancy>>>>,
}

impl RoomsAhead {
    pub fn rooms(&self) -> impl Iterator<Item = RoomId> {
        self.found.iter().map(|vacancy| vacancy.room)
    }

    /// Takes in the rooms of a search that has finished. It never waits for one.
    pub async fn collect(&mut self) -> Result<()> {
        if self.search.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_search().await?;
        }
        Ok(())
    }

    /// Whether there are fewer rooms than `wanted`, and no search is running.
    pub fn needs_search(&self, wanted: usize) -> bool {
        self.search.is_none() && self.found.len() < wanted
    }

    pub fn start_search(&mut self, finder: &Arc<Finder>, search: Search) {
        let finder = finder.clone();
        self.search = Some(tokio::spawn(async move { finder.find(search).await }));
    }

    /// The oldest room. If there is none, it waits for the running search.
    pub async fn take(&mut self) -> Result<Option<Vacancy>> {
        if self.found.is_empty() {
            self.finish_search().await?;
        }
        Ok(self.found.pop_front())
    }

    async fn finish_search(&mut self) -> Result<()> {
        if let Some(search) = self.search.take() {
            self.found.extend(search.await.map_err(|error| Error::Internal(error.to_string()))??);
        }
        Ok(())
    }
}
