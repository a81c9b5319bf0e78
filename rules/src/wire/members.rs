//! A room's members, a page at a time, because a big room's view lists only some.

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::MemberView;
use crate::{
    room::{Lobby, Member},
    text::fold,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct MemberPage {
    /// In order of arrival.
    pub members: Vec<MemberView>,
    /// How many match, on all pages.
    pub total: usize,
    /// Pass it as `skip` for the next page.
    pub next: Option<usize>,
}

impl MemberPage {
    pub const SIZE: usize = 20;

    /// The members whose names contain `name`, whatever their case and accents.
    pub fn of(lobby: &Lobby, name: &str, skip: usize) -> Self {
        let plain =
            |text: &str| String::from_iter(fold(text).nfd().filter(|&c| !is_combining_mark(c)));
        let name = plain(name);
        let matches =
            |member: &&Member| name.is_empty() || plain(member.name.as_str()).contains(&name);
        let found: Vec<_> = lobby.members.iter().filter(matches).collect();
        Self {
            members: found.iter().skip(skip).take(Self::SIZE).map(|it| (*it).into()).collect(),
            total: found.len(),
            next: Some(skip.saturating_add(Self::SIZE)).filter(|next| *next < found.len()),
        }
    }
}
