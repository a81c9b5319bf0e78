//! The browser's part in the checkable shuffle. It adds entropy to each hand and stores the hashes
//! that the server committed to, so that it can later check the hand's proof against both.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::poker::{Command, Proof};
use parlour_ui::{
    browser::storage,
    room::client_entropy::{self, ClientEntropy},
    text,
};

use crate::{findings, table::Table};

/// The storage key for the commitment to a hand's deck.
fn deck_note(hand: u16) -> String {
    format!("deck:{hand}")
}

/// The storage key that is set once the server has accepted this browser's entropy for a hand.
fn entropy_note(hand: u16) -> String {
    format!("stirred:{hand}")
}

/// Adds entropy to each coming hand, and stores each deck's commitment.
pub(crate) fn join_shuffles(Table { room, view, me, .. }: Table) {
    let next = Memo::new(move |_| {
        let may_play = me.read().is_some() && !room.lobby.read().paused;
        view.with(|view| Some((view.hand_number() + 1, view.next_commitment.filter(|_| may_play)?)))
    });
    Effect::new(move || {
        let Some((hand, commitment)) = next.get() else { return };
        if room.note(&entropy_note(hand)).is_none() {
            let entropy = client_entropy::make(room.id, &hand.to_string(), commitment);
            let request = room.try_play(&Command::add_entropy(commitment, entropy));
            spawn_local(async move {
                if request.await.is_ok() {
                    room.set_note(&entropy_note(hand), "yes");
                }
            });
        }
    });
    let deck =
        Memo::new(move |_| view.with(|view| Some((view.hand_number(), view.deck_commitment?))));
    Effect::new(move || {
        // Only the first commitment is kept, or the server could swap the deck during a hand.
        if let Some((hand, deck)) =
            deck.get().filter(|(hand, _)| room.note(&deck_note(*hand)).is_none())
        {
            room.set_note(&deck_note(hand), &String::from(deck));
        }
    });
}

/// Checks the proof by itself, and then against what this browser stored during the hand.
pub(crate) fn check(proof: &Proof) -> Result<Vec<String>, String> {
    let (table, hand) = (proof.log.table_id(), proof.log.number());
    let proved = proof.check().map_err(findings::flaw)?;
    let mut lines: Vec<_> = proved.into_iter().map(findings::finding).collect();
    lines.push(
        match storage::note(table, &deck_note(hand)) {
            None => {
                text!("poker.finding.seals_not_seen")
            }
            Some(seen) if seen.parse() == Ok(proof.deck_commitment) => {
                text!("poker.finding.seals_seen")
            }
            Some(_) => return Err(text!("poker.flaw.other_seals").into()),
        }
        .to_owned(),
    );
    let accepted = storage::note(table, &entropy_note(hand));
    lines.push(
        match accepted.and(client_entropy::recall(table, &hand.to_string())) {
            None => text!("poker.finding.no_entropy"),
            Some(ClientEntropy { commitment, .. }) if commitment != proof.commitment => {
                return Err(text!("poker.flaw.other_commitment").into());
            }
            Some(ClientEntropy { entropy, .. }) if !proof.entropy.contains(&entropy) => {
                return Err(text!("poker.flaw.entropy_missing").into());
            }
            Some(_) => text!("poker.finding.entropy_included"),
        }
        .to_owned(),
    );
    if proof.seed.is_none() {
        lines.push(text!("poker.finding.seed_not_revealed").to_owned());
    }
    Ok(lines)
}
