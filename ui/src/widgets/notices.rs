use leptos::{prelude::*, task::spawn_local};

use crate::{browser, text};

const TOAST_MS: u32 = 5_000;

/// Short messages to the player, on any page.
#[derive(Clone, Copy)]
pub struct Notices {
    /// Each toast has a serial number, so that its timer cannot clear a later toast.
    toast: RwSignal<(u32, String)>,
    announcement: RwSignal<String>,
}

pub fn use_notices() -> Notices {
    expect_context()
}

impl Notices {
    pub fn provide() {
        provide_context(Self { toast: RwSignal::default(), announcement: RwSignal::default() });
    }

    /// Shows a sentence for a few seconds, and reads it to screen readers.
    pub fn toast(self, text: impl Into<String>) {
        let count = self.toast.with_untracked(|(count, _)| count + 1);
        self.toast.set((count, text.into()));
        spawn_local(async move {
            browser::sleep(TOAST_MS).await;
            if self.toast.with_untracked(|(latest, _)| *latest == count) {
                self.toast.set((count, String::new()));
            }
        });
    }

    /// Opens the device's share sheet for a field's link, or else copies the link and says so.
    pub fn share(self, field: &web_sys::HtmlInputElement) {
        if !browser::share("url", &field.value()) {
            self.toast(match browser::copy(field) {
                true => text!("room.invite.copied"),
                false => text!("room.invite.copy_by_hand"),
            });
        }
    }

    /// Like [`Notices::share`], for a field that holds more than a link.
    pub fn share_words(self, field: &web_sys::HtmlInputElement) {
        if !browser::share("text", &field.value()) {
            self.toast(match browser::copy(field) {
                true => text!("widgets.copied"),
                false => text!("widgets.copy_by_hand"),
            });
        }
    }

    /// Takes the toast away early, so that an old error does not stand beside a new success.
    pub fn clear(self) {
        self.toast.update(|(_, text)| text.clear());
    }

    /// Tells screen readers, at once, what others can see: a call, a turn, a result.
    pub fn announce(self, text: impl Into<String>) {
        self.announcement.set(text.into());
    }
}

/// Where toasts and announcements appear. The app has one.
#[component]
pub fn NoticeArea() -> impl IntoView {
    let Notices { toast, announcement } = use_notices();
    let shown = move || Some(toast.get()).filter(|(_, text)| !text.is_empty());
    let bubble = |(_, text): (u32, String)| {
        let element = NodeRef::<leptos::html::P>::new();
        element.on_load(|element| browser::raise(&element));
        view! { <p class="toast" popover="manual" node_ref=element>{text}</p> }
    };
    view! {
        <div role="alert">
            <For each=shown key=|(count, _)| *count children=bubble />
        </div>
        <div class="unseen" id="announcer" aria-live="assertive" aria-atomic="true">
            {announcement}
        </div>
    }
}
