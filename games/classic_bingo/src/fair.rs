//! The browser's part in the draw: it adds entropy, remembers what it was shown, and holds the record
//! against both.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    PlayerId,
    classic_bingo::{Calling, Card, Command, Label, Record, Settings, Status, View},
    fair::Digest,
};
use parlour_ui::{browser::storage, room::client_entropy, text};

use crate::{night::Night, words};

const DRAW: &str = "balls";
/// The browser stores a note of this name once the hall has accepted its entropy.
const ACCEPTED: &str = "stirred";

/// What this page was shown while the game was on.
#[derive(Clone, Default)]
pub(crate) struct Seen {
    commitment: Option<Digest>,
    /// As they were at the first ball that this page saw.
    settings: Option<Settings>,
    called: Vec<u8>,
    /// Whether a ball that had been shown was later changed.
    was_rewritten: bool,
    cards: Option<(PlayerId, Vec<Card>)>,
}

impl Seen {
    fn note(&mut self, View { public, own }: &View, you: Option<PlayerId>) {
        self.commitment.get_or_insert(public.commitment);
        if public.turn > 0 {
            self.settings.get_or_insert_with(|| public.settings.clone());
        }
        let is_same_draw = self.called.iter().zip(&public.called).all(|(old, new)| old == new);
        self.was_rewritten |= !is_same_draw && public.settings.calling != Calling::Cage;
        self.called.clone_from(&public.called);
        if self.cards.is_none() && !own.cards.is_empty() {
            self.cards = you.map(|you| (you, own.cards.clone()));
        }
    }

    fn agrees_with(&self, record: &Record) -> bool {
        let has_same_terms = |seen: &Settings| {
            let Settings { prizes, deck, paper, .. } = &record.settings;
            (&seen.prizes, &seen.deck, &seen.paper) == (prizes, deck, paper)
                && item_keys(seen).eq(item_keys(&record.settings))
                && (seen.calling == Calling::Cage) == (record.settings.calling == Calling::Cage)
        };
        !self.was_rewritten
            && record.calls.starts_with(&self.called)
            && self.commitment.is_none_or(|commitment| commitment == record.commitment)
            && self.settings.as_ref().is_none_or(has_same_terms)
            && self.cards.as_ref().is_none_or(|(you, cards)| record.cards_of(you) == *cards)
    }
}

/// Not the labels, because a page is shown the birds in its own language.
fn item_keys(settings: &Settings) -> impl Iterator<Item = &str> {
    settings.items.iter().flat_map(|items| items.labels.iter().map(Label::key))
}

pub(crate) fn take_part(night: Night) -> StoredValue<Seen> {
    let (room, seen) = (night.room, StoredValue::new(Seen::default()));
    Effect::new(move || seen.write_value().note(&room.view.read(), room.you.get()));
    let may_stir = Memo::new(move |_| {
        let View { public, own } = &*room.view.read();
        let is_open = public.turn == 0 && public.status != Status::Finished;
        is_open && public.settings.calling != Calling::Cage && !own.stirred && room.is_member()
    });
    Effect::new(move || {
        if may_stir.get() {
            let commitment = room.view.read_untracked().public.commitment;
            let entropy = client_entropy::make(room.id, DRAW, commitment);
            let request = room.try_play(&Command::Stir { entropy });
            spawn_local(async move {
                if request.await.is_ok() {
                    storage::set_note(room.id, ACCEPTED, "yes");
                }
            });
        }
    });
    seen
}

/// A sentence for each thing that holds, or for the first that does not.
pub(crate) fn check(record: &Record, seen: &Seen) -> Result<Vec<String>, String> {
    let findings = record.check().map_err(words::flaw)?;
    let mut sentences: Vec<_> = findings.into_iter().map(words::finding).collect();
    let sent = client_entropy::recall(record.room, DRAW);
    if !seen.agrees_with(record) || sent.is_some_and(|sent| sent.commitment != record.commitment) {
        return Err(text!("classic_bingo.flaw.not_as_seen").to_owned());
    }
    if let Some(sent) = sent.filter(|_| storage::note(record.room, ACCEPTED).is_some()) {
        if record.seats.iter().all(|seat| seat.entropy != Some(sent.entropy)) {
            return Err(text!("classic_bingo.flaw.entropy_missing").to_owned());
        }
        sentences.push(text!("classic_bingo.finding.own_entropy").to_owned());
    }
    Ok(sentences)
}
