//! The browser's side of the checkable shuffle: it adds entropy to each hand, notes what the hall
//! committed to, and later holds the proof to both.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::poker::{Command, Proof};
use parlour_ui::{
    browser::storage,
    room::client_entropy::{self, ClientEntropy},
};

use super::pages::Table;

fn deck_note(hand: u16) -> String {
    format!("deck:{hand}")
}

/// Says that the hall acknowledged this browser's entropy.
fn stirred_note(hand: u16) -> String {
    format!("stirred:{hand}")
}

pub(super) fn take_part(Table { room, view, me, .. }: Table) {
    let next = Memo::new(move |_| {
        let may_play = me.read().is_some() && !room.lobby.read().paused;
        view.with(|view| Some((view.hand_number() + 1, view.next_commitment.filter(|_| may_play)?)))
    });
    Effect::new(move || {
        let Some((hand, commitment)) = next.get() else { return };
        if room.note(&stirred_note(hand)).is_none() {
            let entropy = client_entropy::make(room.id, &hand.to_string(), commitment);
            let request = room.try_play(&Command::add_entropy(commitment, entropy));
            spawn_local(async move {
                if request.await.is_ok() {
                    room.set_note(&stirred_note(hand), "yes");
                }
            });
        }
    });
    let deck =
        Memo::new(move |_| view.with(|view| Some((view.hand_number(), view.deck_commitment?))));
    Effect::new(move || {
        // A later commitment never replaces the first.
        if let Some((hand, deck)) =
            deck.get().filter(|(hand, _)| room.note(&deck_note(*hand)).is_none())
        {
            room.set_note(&deck_note(hand), &String::from(deck));
        }
    });
}

/// Checks the proof by itself, and then against all that this browser knows.
pub(super) fn check(proof: &Proof) -> Result<Vec<String>, String> {
    let (table, hand) = (proof.log.table_id(), proof.log.number());
    let mut findings = proof.verify()?;
    findings.push(
        match storage::note(table, &deck_note(hand)) {
            None => {
                "This browser did not see the deal, so it has only the hall’s word for the seals."
            }
            Some(seen) if seen.parse() == Ok(proof.deck_commitment) => {
                "The seals are those that this browser was shown at the table."
            }
            Some(_) => return Err("The seals are not those that this browser was shown.".into()),
        }
        .to_owned(),
    );
    let stirred = storage::note(table, &stirred_note(hand));
    findings.push(
        match stirred.and(client_entropy::recall(table, &hand.to_string())) {
            None => "This browser added no entropy to this shuffle.",
            Some(ClientEntropy { commitment, .. }) if commitment != proof.commitment => {
                return Err(
                    "The seed’s commitment is not the one that this browser answered.".into()
                );
            }
            Some(ClientEntropy { entropy, .. }) if !proof.entropy.contains(&entropy) => {
                return Err("The entropy that this browser added is missing.".into());
            }
            Some(_) => "This browser’s own entropy is among the shuffle’s inputs.",
        }
        .to_owned(),
    );
    if proof.seed.is_none() {
        let later = "The shuffle itself is not checked yet: \
                     its seed goes to the hand’s players when the table closes.";
        findings.push(later.to_owned());
    }
    Ok(findings)
}
