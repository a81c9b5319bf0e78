//! Lets the host of a crowded room find a player by name, or page through everyone.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::wire::{MemberPage, MemberView};

use super::{Room, server_fns};
use crate::text;

#[derive(Clone, Copy)]
pub(super) struct Search {
    /// Part of a name and how many matches to skip, while the host is looking.
    query: RwSignal<Option<(String, usize)>>,
    page: RwSignal<Option<MemberPage>>,
}

impl Search {
    pub fn new(room: Room) -> Self {
        let Self { query, page } = Self { query: RwSignal::default(), page: RwSignal::default() };
        let count = Memo::new(move |_| room.member_count());
        Effect::new(move || {
            let Some((name, skip)) = query.get() else { return page.set(None) };
            // Ask again when someone comes or goes, so that a removed player leaves the list.
            count.get();
            spawn_local(async move {
                let found = server_fns::members(room.id, name.clone(), skip).await;
                if query.try_get_untracked() == Some(Some((name, skip))) {
                    match found {
                        Ok(found) => page.set(Some(found)),
                        Err(problem) => room.notices.toast(text::problem(&problem)),
                    }
                }
            });
        });
        Self { query, page }
    }

    pub fn is_active(self) -> bool {
        self.page.read().is_some()
    }

    pub fn found(self) -> Option<Vec<MemberView>> {
        self.page.get().map(|page| page.members)
    }

    pub fn field(self) -> AnyView {
        let ask = move |event| {
            let name = Some(event_target_value(&event)).filter(|name| !name.trim().is_empty());
            self.query.set(name.map(|name| (name, 0)));
        };
        view! {
            <label class="field">
                {text!("room.roster.find")}
                <input type="search" autocomplete="off" on:input=ask />
            </label>
        }
        .into_any()
    }

    pub fn pager(self) -> AnyView {
        let button = move |label: &'static str, skip: Option<usize>| {
            let go = move |_| {
                self.query.update(|query| query.get_or_insert_default().1 = skip.unwrap_or(0))
            };
            view! { <button class="button compact" disabled=skip.is_none() on:click=go>{label}</button> }.into_any()
        };
        let pager = move || {
            let Some(page) = self.page.get() else {
                return button(text!("room.roster.show_all"), Some(0));
            };
            let skip = self.query.get_untracked().map_or(0, |(_, skip)| skip);
            match (page.total, skip, page.next) {
                (0, ..) => view! { <p class="soft" role="status">{text!("room.roster.not_found")}</p> }.into_any(),
                (_, 0, None) => ().into_any(),
                (total, ..) => view! {
                    <p class="small soft centred">{text!("room.roster.range", last = skip + page.members.len(), total = total)}</p>
                    <div class="row fill">
                        {button(text!("room.roster.previous"), skip.checked_sub(MemberPage::SIZE))}
                        {button(text!("room.roster.next"), page.next)}
                    </div>
                }
                .into_any(),
            }
        };
        pager.into_any()
    }
}
