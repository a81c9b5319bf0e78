//! Running the games: taking one on, keeping its seats in step with the party, and counting it.

use super::{Event, MAX_GAMES, Party, PlayerResult, Record};
use crate::{
    Millis, PlayerId, Refusal, RoomId,
    room::{Order, Report, Step},
};

/// Well within the time after which a room counts as idle.
const STILL_PLAYING_MS: Millis = 30 * 60_000;
/// A game that has not closed by then was lost, as in a failover, and must not block the evening.
const CLOSING_MS: Millis = 60_000;

pub(super) fn party_over() -> Refusal {
    Refusal::conflict("party_over", "This evening is over.")
}

/// Sends an order to the game under way, if there is one.
pub(super) fn order(step: &mut Step<Party>, order: &Order) {
    if let Some(room) = step.game().current.as_ref().map(|current| current.room) {
        step.send_and_wait(room, order);
    }
}

/// Tells the game where one person belongs now.
pub(super) fn place(step: &mut Step<Party>, player: &PlayerId) {
    let placing = match step.lobby().member(player) {
        Some(_) if step.game().sitting_out.contains(player) => return,
        Some(member) => Order::Seat(vec![(player.clone(), member.name.clone())]),
        None => {
            Order::Unseat { player: player.clone(), for_good: step.lobby().has_removed(player) }
        }
    };
    order(step, &placing);
}

/// Tells the game who the host is, unless that is the one it is known to have.
pub(super) fn send_host(step: &mut Step<Party>, known: Option<&PlayerId>) {
    let host = step.lobby().host.as_ref().filter(|host| Some(*host) != known);
    if let Some(host) = host.and_then(|host| step.lobby().member(host)).cloned() {
        step.emit(Event::HostSent(host.id.clone()));
        order(step, &Order::Host(host.id, host.name));
    }
}

pub(super) fn hear(step: &mut Step<Party>, from: RoomId, report: Report) -> Result<(), Refusal> {
    let is_current = step.game().current.as_ref().is_some_and(|current| current.room == from);
    let is_member = |step: &Step<Party>, player| step.lobby().member(player).is_some();
    match &report {
        Report::Opened { game, host, seats } => begin(step, from, game, host, *seats)?,
        // A game's last report can overtake this one, and a removal must still last the evening.
        Report::Removed(player) if is_member(step, player) && !step.lobby().is_host(player) => {
            step.remove(player)?;
        }
        _ if !is_current => {}
        Report::Seated(players) => {
            let gone = Vec::from_iter(players.iter().filter(|player| !is_member(step, player)));
            gone.into_iter().for_each(|player| place(step, player));
        }
        Report::Unseated(player) if is_member(step, player) => {
            place(step, player);
            send_host(step, None);
        }
        Report::Hosted(player) => {
            send_host(step, Some(player));
            if !is_member(step, player) {
                place(step, player);
            }
        }
        Report::Ended(scores) => count(step, Event::Counted(scores.clone())),
        Report::Unseated(_) | Report::Removed(_) => {}
    }
    Ok(())
}

fn begin(
    step: &mut Step<Party>,
    room: RoomId,
    game: &str,
    host: &PlayerId,
    seats: usize,
) -> Result<(), Refusal> {
    step.host_only(host)?;
    let party = step.game();
    if party.current.is_some() {
        return Err(Refusal::conflict("game_under_way", "End the game under way first."));
    }
    if party.board.games.len() >= MAX_GAMES {
        let message = "An evening has at most 50 games. Finish it, and start the next.";
        return Err(Refusal::conflict("too_many_games", message));
    }
    let players = Vec::from_iter(party.players(step.lobby()));
    if players.len() > seats {
        let message = format!("That game seats {seats}, and {} want to play.", players.len());
        return Err(Refusal::conflict("too_few_seats", message).with("seats", seats));
    }
    step.emit(Event::Began { room, game: game.into(), host: host.clone() });
    order(step, &Order::Seat(players));
    Ok(())
}

fn count(step: &mut Step<Party>, ended: Event) {
    step.emit(ended);
    if step.game().is_finishing {
        finish(step);
    }
}

pub(super) fn end_game(step: &mut Step<Party>, room: Option<RoomId>) -> Result<(), Refusal> {
    let current = step.game().current.as_ref();
    if current.is_none_or(|current| room.is_some_and(|room| room != current.room)) {
        return Err(Refusal::conflict("no_game_under_way", "That game is not being played."));
    }
    step.emit(Event::CloseSent { finish: false });
    order(step, &Order::Close);
    Ok(())
}

pub(super) fn finish_after_game(step: &mut Step<Party>) {
    if step.game().current.is_none() {
        return finish(step);
    }
    step.emit(Event::CloseSent { finish: true });
    order(step, &Order::Close);
}

/// Ends the evening now. A game under way is closed, and does not count.
pub(super) fn finish(step: &mut Step<Party>) {
    if step.game().current.is_some() {
        order(step, &Order::Close);
        step.emit(Event::Counted(Vec::new()));
    }
    let record = Record::of(step.game(), step.lobby());
    let (people, was_played) = (record.standings.len(), !record.board.games.is_empty());
    for line in record.standings.iter().filter(|line| was_played && line.has_phone) {
        let result = PlayerResult { place: line.place, people, points: line.points };
        step.report_result(&line.player, line.points, result);
    }
    step.archive(0, record);
    step.end();
}

pub(super) fn deadline(party: &Party) -> Option<Millis> {
    let current = party.current.as_ref()?;
    Some(current.since_ms + if current.is_closing { CLOSING_MS } else { STILL_PLAYING_MS })
}

pub(super) fn on_deadline(step: &mut Step<Party>) {
    match step.game().current.as_ref().is_some_and(|current| current.is_closing) {
        true => count(step, Event::Counted(Vec::new())),
        false => step.emit(Event::StillPlaying),
    }
}
