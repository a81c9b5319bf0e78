//! Members' sets.

use parlour_rules::sets::{Item, SetId, Summary};

use super::{Action, Operator, PAGE_SIZE, Page, bad_page};
use crate::{Result, store::keys::Shard};

impl Operator {
    pub async fn sets(&self, after: Option<&str>) -> Result<Page<Summary>> {
        let after = after.map(str::parse::<SetId>).transpose().map_err(|_| bad_page())?;
        let after = after.map(|set| (Shard::of(set.as_str().as_bytes()), set.to_string()));
        let ids = self.hall.store().list_members(("set_list", 0), after, PAGE_SIZE + 1).await?;
        let Page { items, next } = Page::of_ids(ids);
        Ok(Page { items: self.hall.sets().summaries(items).await?, next })
    }

    /// A set with its answers, to judge it by.
    pub async fn read_set(&self, set: &SetId) -> Result<(Summary, Vec<Item>)> {
        let sets = self.hall.sets();
        Ok((sets.summary(set).await?, sets.items(set).await?))
    }

    /// Deletes a set. Its pictures and sounds go at once, from live games too.
    pub async fn remove_set(&self, set: &SetId) -> Result<Summary> {
        let set = self.hall.sets().summary(set).await?;
        let owner = self.profile(&set.owner).await?.map(|profile| profile.person);
        self.hall.sets().remove(&set).await?;
        self.note(Action::RemoveSet, owner.as_ref(), &set.title).await?;
        Ok(set)
    }
}
