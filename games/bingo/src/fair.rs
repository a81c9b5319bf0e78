//! The browser's side of the checkable draw: it adds entropy, notes what it is shown, and compares
//! that with the record.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Game, PlayerId,
    bingo::{Ball, Bingo, Command, Grid, Record, Status},
    fair::{Digest, Entropy},
};
use parlour_ui::room::{
    ConnectionState,
    client_entropy::{self, ClientEntropy},
};

use super::pages::Table;

const RETRY_MS: u32 = 2_000;
const DRAW: &str = "balls";
/// The note that says the hall acknowledged this browser's entropy.
const ACKNOWLEDGED: &str = "stirred";

/// What this page was shown during the game. It is never stored, because a player could
/// then look up the balls that they are meant to remember.
#[derive(Clone, Default)]
pub(super) struct Witness {
    commitment: Option<Digest>,
    /// Each ball with its place in the order, counted from 0.
    calls: Vec<(usize, Ball)>,
    card: Option<(PlayerId, Grid)>,
}

impl Table {
    /// This browser's part of the draw, unless the seat has added one already.
    pub fn entropy(self) -> Option<Entropy> {
        self.seat.read_untracked().as_ref().filter(|seat| !seat.stirred)?;
        Some(client_entropy::make(self.room.id, DRAW, self.view.read_untracked().commitment))
    }

    /// Tells the hall that this page is ready, without waiting for a tap. That starts an instant
    /// game, and gives even a player who lets the clock run out a part in the draw.
    pub fn report_ready(self) {
        let Self { room, view, seat, .. } = self;
        let owed = Memo::new(move |_| {
            let awaited = seat.read().as_ref().is_some_and(|seat| match self.status.get() {
                Status::Forming => view.read().instant && !seat.ready,
                Status::Arranging => !seat.stirred,
                Status::Active | Status::Finished => false,
            });
            // On a slow phone, the view that came with the page may be out of date by now.
            let current =
                matches!(room.connection(), ConnectionState::Live | ConnectionState::Polling);
            awaited && current && !room.lobby.read().paused
        });
        Effect::new(move || {
            if owed.get() {
                spawn_local(async move {
                    while owed.try_get_untracked() == Some(true) {
                        let ready = Command::Ready { entropy: self.entropy() };
                        if room.try_play(&ready).await.is_ok() {
                            break;
                        }
                        parlour_ui::browser::sleep(RETRY_MS).await;
                    }
                });
            }
        });
    }

    /// Notes what the hall shows this page, to compare with the record at the finish.
    pub fn keep_watch(self) {
        let Self { room, view, seat, .. } = self;
        let stirred = Memo::new(move |_| seat.read().as_ref().is_some_and(|seat| seat.stirred));
        Effect::new(move || {
            if stirred.get() {
                room.set_note(ACKNOWLEDGED, "yes");
            }
        });
        Effect::new(move || {
            let (view, mut witness) = (view.read(), self.witness.write_value());
            if view.status == Status::Finished {
                return;
            }
            witness.commitment.get_or_insert(view.commitment);
            let call = view.latest.map(|ball| (view.calls - 1, ball));
            if witness.calls.last() != call.as_ref() {
                witness.calls.extend(call);
            }
            if view.status == Status::Active {
                witness.card = seat.get().and_then(|seat| Some((seat.player, seat.grid?)));
            }
        });
    }
}

/// Checks the record by itself, and then against all that this browser knows.
pub(super) fn check(record: &Record, witness: &Witness) -> Result<Vec<String>, String> {
    let acknowledged = parlour_ui::browser::storage::note(record.room, ACKNOWLEDGED).is_some();
    compare(record, witness, client_entropy::recall(record.room, DRAW).filter(|_| acknowledged))
}

fn compare(
    record: &Record,
    seen: &Witness,
    sent: Option<ClientEntropy>,
) -> Result<Vec<String>, String> {
    let mut findings = Bingo::verify(record)?;
    let commitments = [sent.map(|sent| sent.commitment), seen.commitment];
    if commitments.into_iter().flatten().any(|commitment| commitment != record.commitment) {
        return Err("The commitment is not the one that this browser was shown.".to_owned());
    }
    if seen.calls.iter().any(|(at, ball)| record.calls.get(*at) != Some(ball)) {
        return Err("The record's calls are not the ones that this page was shown.".to_owned());
    }
    if let Some((player, grid)) = &seen.card
        && !record.seats.iter().any(|seat| seat.player == *player && seat.grid == Some(*grid))
    {
        return Err("The record does not hold the card that you played.".to_owned());
    }
    findings.push(match sent {
        None => "This browser added no entropy, so the draw did not depend on it.".to_owned(),
        Some(sent) if record.seats.iter().any(|seat| seat.entropy == Some(sent.entropy)) => {
            "This browser's own entropy is in the draw.".to_owned()
        }
        Some(_) => return Err("The entropy that this browser added is not in the draw.".to_owned()),
    });
    Ok(findings)
}
