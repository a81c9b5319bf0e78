//! Frees the seats of absent players in a matched lobby, which has no host to remove them.

use super::{Bingo, Event, Status, state::Seat};
use crate::{
    Millis,
    room::{Lobby, Member, Step},
};

/// How long the others wait for someone who is away: enough for a reload on a slow phone.
const GRACE_MS: Millis = 30_000;

/// When those who are present stop waiting for those who are away. A forming lobby then frees the
/// seat, and one that is arranging deals the missing cards.
pub fn deadline(game: &Bingo, lobby: &Lobby) -> Option<Millis> {
    if !lobby.is_matched() || !lobby.humans().any(Member::is_present) {
        return None;
    }
    let away_since = |seat: &Seat| lobby.member(&seat.player)?.away_since_ms;
    let since_ms = match game.status {
        Status::Forming => game.seats.iter().filter_map(away_since).min(),
        Status::Arranging => {
            let awaited =
                game.seats.iter().filter(|seat| seat.is_playing() && !seat.has_arranged());
            awaited.map(away_since).collect::<Option<Vec<_>>>()?.into_iter().max()
        }
        Status::Active | Status::Finished => None,
    };
    Some(since_ms? + GRACE_MS)
}

/// Unseats and refunds those who have been away too long. If the lobby is `starting`, that is
/// everyone who is away, so that nobody loses a stake in a game that they never saw.
pub fn free_seats(step: &mut Step<Bingo>, starting: bool) {
    let now_ms = step.now_ms();
    let overdue = deadline(step.game(), step.lobby()).is_some_and(|at_ms| at_ms <= now_ms);
    if !step.lobby().is_matched() || !(starting || overdue) {
        return;
    }
    // Backwards, because freeing a seat renumbers the ones after it.
    for seat in (0..step.game().seats.len()).rev() {
        let player = step.game().seats[seat].player.clone();
        let away_since_ms = step.lobby().member(&player).and_then(|member| member.away_since_ms);
        if away_since_ms.is_some_and(|since_ms| starting || since_ms + GRACE_MS <= now_ms) {
            step.unseat(&player);
            step.emit(Event::Unseated { seat });
            step.pay(&player, step.game().settings.stake, "refund");
        }
    }
}
