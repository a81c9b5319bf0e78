//! Reporting a name or a chat line to the operator, without leaving the room.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{Name, PlayerId, wire::ChatLine};

use super::{Room, server_fns};
use crate::{
    request, text,
    widgets::{Confirm, Icon},
};

#[derive(Clone)]
struct Subject {
    player: PlayerId,
    line: Option<u64>,
    words: String,
}

/// Any number of report buttons, and the one dialog that they all open.
#[derive(Clone, Copy)]
pub(super) struct Reporter {
    room: Room,
    open: RwSignal<bool>,
    subject: RwSignal<Option<Subject>>,
}

impl Reporter {
    pub fn new(room: Room) -> Self {
        Self { room, open: RwSignal::new(false), subject: RwSignal::new(None) }
    }

    pub fn name_button(self, player: &PlayerId, name: &Name) -> AnyView {
        let subject = Subject { player: player.clone(), line: None, words: name.to_string() };
        self.button(text!("room.report.name", name = name), subject)
    }

    pub fn line_button(self, ChatLine { player, name, number, text, .. }: &ChatLine) -> AnyView {
        let subject = Subject { player: player.clone(), line: Some(*number), words: text.clone() };
        self.button(text!("room.report.line", name = name), subject)
    }

    fn button(self, label: String, subject: Subject) -> AnyView {
        let ask = move |_| {
            self.subject.set(Some(subject.clone()));
            self.open.set(true);
        };
        // A report names its sender, so a visitor without an account cannot make one.
        let is_visitor = move || self.room.you.read().is_none();
        view! {
            <button class="icon-button report" aria-label=label hidden=is_visitor on:click=ask>
                {Icon::Flag.view()}
            </button>
        }
        .into_any()
    }

    pub fn dialog(self) -> AnyView {
        let Self { room, open, subject } = self;
        let on_confirm = move |()| {
            let Some(Subject { player, line, .. }) = subject.get_untracked() else { return };
            spawn_local(async move {
                let send = |_| Box::pin(server_fns::report(room.id, player.clone(), line)) as _;
                room.notices.toast(match request::persist(&send).await {
                    Ok(_) => text!("room.report.sent").to_owned(),
                    Err(problem) => text::problem(&problem),
                });
            });
        };
        let what = move || {
            let subject = subject.get().filter(|_| open.get());
            subject.map(|subject| text!("room.report.what", words = subject.words))
        };
        view! {
            <Confirm open title=text!("room.report.title") action=text!("room.report.confirm") on_confirm>
                <p>{what}</p>
            </Confirm>
        }
        .into_any()
    }
}
