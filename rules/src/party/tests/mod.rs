mod evenings;
mod games;
mod points;
mod random_play;

use super::{Command, Party, Settings, Standing};
use crate::{
    Game, Refusal, RoomId,
    room::{Letter, PartyLink, Report},
    sim::{Sim, player, private},
};

/// A party of `people`, whose host is player 0.
fn party_of(people: usize) -> Sim<Party> {
    let mut party = Sim::open(private(), Settings::first_evening(10_000), 1);
    (0..people).for_each(|number| _ = party.join(number, 0).unwrap());
    party
}

fn report(party: &mut Sim<Party>, from: RoomId, report: &Report) -> Result<(), Refusal> {
    party.receive(from, &serde_json::to_string(report).unwrap()).map(drop)
}

/// Opens a game as the engine does: the host joins it, and the party is told.
fn open_game<G: Game>(
    party: &mut Sim<Party>,
    settings: G::Settings,
    house_pays: bool,
) -> Result<Sim<G>, Refusal> {
    let (id, host) = (party.room.lobby().id, party.room.lobby().host.clone().unwrap());
    let presenter = party.room.is_out(&host).then(|| host.clone());
    let link = PartyLink { party: id, presenter, house_pays };
    let number = party.room.view(None).public.games.len() as u16;
    let mut game = Sim::<G>::open_as(id.child(number), private(), settings, 2);
    game.put_in_party(link.clone());
    let seats = game.room.vacancies();
    let stake = if link.is_free_for(&host) { 0 } else { game.room.usual_stake() };
    game.join(host.as_str()[1..].parse().unwrap(), stake)?;
    report(party, id.child(number), &Report::Opened { game: G::KIND.into(), host, seats })?;
    Ok(game)
}

/// Delivers letters both ways, in the order they were sent, until none is left.
fn deliver<G: Game>(party: &mut Sim<Party>, game: &mut Sim<G>) {
    while !party.letters.is_empty() || !game.letters.is_empty() {
        let (party_id, game_id) = (party.room.lobby().id, game.room.lobby().id);
        for Letter { body, .. } in std::mem::take(&mut party.letters) {
            _ = game.receive(party_id, &body);
        }
        for letter in std::mem::take(&mut game.letters).iter().filter(|it| it.to == party_id) {
            _ = party.receive(game_id, &letter.body);
        }
    }
}

/// Counts a game in which these players had these scores.
fn score(party: &mut Sim<Party>, scores: &[(usize, i64)]) {
    let scores =
        scores.iter().map(|(who, it)| (crate::room::Contestant::Player(player(*who)), *it));
    count(party, scores.collect());
}

fn count(party: &mut Sim<Party>, scores: crate::room::Scores) {
    let room = party.room.lobby().id.child(party.view(0).public.games.len() as u16);
    let opened = Report::Opened { game: "any".into(), host: player(0), seats: usize::MAX };
    report(party, room, &opened).unwrap();
    report(party, room, &Report::Ended(scores)).unwrap();
}

fn points_of(party: &Sim<Party>, number: usize) -> i64 {
    party.view(number).own.your_standing.map_or(0, |line| line.points)
}

fn table(lines: &[Standing]) -> Vec<(&str, usize, i64)> {
    lines.iter().map(|line| (line.name.as_str(), line.place, line.points)).collect()
}

fn refusal(party: &mut Sim<Party>, number: usize, command: Command) -> &'static str {
    party.play(number, command).unwrap_err().code
}
