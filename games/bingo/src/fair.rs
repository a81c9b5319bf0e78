//! The browser's side of the checkable draw: it adds entropy, notes what it is shown, and compares
//! that with the record.

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    PlayerId,
    bingo::{Ball, Command, Grid, Record, Status},
    fair::{Digest, Entropy},
};
use parlour_ui::{
    room::{
        ConnectionState,
        client_entropy::{self, ClientEntropy},
    },
    text,
};

use crate::{table::Table, words};

const RETRY_MS: u32 = 2_000;
/// The name under which the browser stores its entropy for a room's one draw.
const DRAW: &str = "balls";
/// The key in the browser's storage that is set once the server has the seat's entropy.
const ACKNOWLEDGED: &str = "stirred";

/// What this page was shown during the game. It is never stored, because a player could
/// then look up the balls that they are meant to remember.
#[derive(Clone, Default)]
pub(crate) struct Observations {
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

    /// Sends `Ready` without waiting for a tap. That starts a game against bots. It also carries
    /// this browser's entropy, so a player who never locks in a card still adds to the draw.
    pub fn report_ready(self) {
        let Self { room, view, seat, .. } = self;
        let must_report = Memo::new(move |_| {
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
            if must_report.get() {
                spawn_local(async move {
                    while must_report.try_get_untracked() == Some(true) {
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

    /// Notes what the server shows this page, to compare with the record at the finish.
    pub fn record_observations(self) {
        let Self { room, view, seat, .. } = self;
        let has_entropy = Memo::new(move |_| seat.read().as_ref().is_some_and(|seat| seat.stirred));
        Effect::new(move || {
            if has_entropy.get() {
                room.set_note(ACKNOWLEDGED, "yes");
            }
        });
        Effect::new(move || {
            let (view, mut observations) = (view.read(), self.observations.write_value());
            if view.status == Status::Finished {
                return;
            }
            observations.commitment.get_or_insert(view.commitment);
            let call = view.latest.map(|ball| (view.calls - 1, ball));
            if observations.calls.last() != call.as_ref() {
                observations.calls.extend(call);
            }
            if view.status == Status::Active {
                observations.card = seat.get().and_then(|seat| Some((seat.player, seat.grid?)));
            }
        });
    }
}

/// Checks the record by itself, and then against all that this browser knows.
pub(crate) fn check(record: &Record, observations: &Observations) -> Result<Vec<String>, String> {
    let acknowledged = parlour_ui::browser::storage::note(record.room, ACKNOWLEDGED).is_some();
    compare(
        record,
        observations,
        client_entropy::recall(record.room, DRAW).filter(|_| acknowledged),
    )
}

fn compare(
    record: &Record,
    seen: &Observations,
    sent: Option<ClientEntropy>,
) -> Result<Vec<String>, String> {
    let proved = record.check().map_err(|flaw| words::flaw(&flaw))?;
    let mut findings: Vec<String> = proved.iter().map(words::finding).collect();
    let commitments = [sent.map(|sent| sent.commitment), seen.commitment];
    if commitments.into_iter().flatten().any(|commitment| commitment != record.commitment) {
        return Err(text!("bingo.flaw.other_commitment").to_owned());
    }
    if seen.calls.iter().any(|(at, ball)| record.calls.get(*at) != Some(ball)) {
        return Err(text!("bingo.flaw.other_calls").to_owned());
    }
    if let Some((player, grid)) = &seen.card
        && !record.seats.iter().any(|seat| seat.player == *player && seat.grid == Some(*grid))
    {
        return Err(text!("bingo.flaw.other_card").to_owned());
    }
    findings.push(match sent {
        None => text!("bingo.finding.no_own_entropy").to_owned(),
        Some(sent) if record.seats.iter().any(|seat| seat.entropy == Some(sent.entropy)) => {
            text!("bingo.finding.own_entropy").to_owned()
        }
        Some(_) => return Err(text!("bingo.flaw.own_entropy_missing").to_owned()),
    });
    Ok(findings)
}
