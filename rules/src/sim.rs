//! A room without a server, for the games' tests. Every step checks what holds for all games.

use std::{collections::BTreeMap, sync::Arc};

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Map, Value};

use crate::{
    Coins, Game, Millis, PlayerId, Refusal, RefusalKind, ReportsResults, RoomCode, RoomId,
    SplitView,
    fair::{Digest, Seed},
    room::{
        Access, Amendment, Change, Effects, Event, Input, Letter, Opening, Outcome, PartyLink,
        Room, RoomCommand, RoomEvent, UNCLAIMED,
    },
    wire::{OwnPart, SharedView, ViewFeed, apply_change},
};

/// The same cases on every run, so a failure in CI is a failure at home.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn player(number: usize) -> PlayerId {
    format!("p{number}").parse().unwrap()
}

pub fn matched() -> Access {
    Access::Matched { queue: "test".into() }
}

pub fn private() -> Access {
    Access::Private { code: RoomCode::from_number(1) }
}

pub struct Sim<G: Game> {
    pub room: Room<G>,
    pub now_ms: Millis,
    /// Coins paid less coins staked. The house is `None`.
    pub net: BTreeMap<Option<PlayerId>, i64>,
    pub pages: BTreeMap<u16, G::Page>,
    pub outcomes: Vec<Outcome>,
    /// What the room has sent, until a test takes it.
    pub letters: Vec<Letter>,
    opening: Opening<G::Settings>,
    log: Vec<(Millis, String)>,
    last_seed: Seed,
    /// What the room still held at its end, and so went to the house.
    unclaimed: Coins,
    /// Each viewer's compact socket, and the view that its client has built from the messages.
    clients: BTreeMap<Option<PlayerId>, (ViewFeed, String)>,
}

impl<G: Game> Sim<G> {
    pub fn open(access: Access, settings: G::Settings, seed: u64) -> Self {
        Self::open_as(RoomId::from_bytes([7; 16]), access, settings, seed)
    }

    pub fn open_as(id: RoomId, access: Access, settings: G::Settings, seed: u64) -> Self {
        let seed = Seed(Digest::of("sim", &[&seed.to_be_bytes()]).0);
        let opening = Opening { id, access, settings, seed, at_ms: 1_000_000 };
        Self {
            room: Room::open(&opening),
            now_ms: opening.at_ms,
            net: BTreeMap::new(),
            pages: BTreeMap::new(),
            outcomes: Vec::new(),
            letters: Vec::new(),
            opening,
            log: Vec::new(),
            last_seed: seed,
            unclaimed: 0,
            clients: BTreeMap::new(),
        }
    }

    /// Call it before the first input.
    pub fn put_in_party(&mut self, link: PartyLink) {
        self.room = Room::open_in_party(&self.opening, link);
    }

    pub fn input(&mut self, input: Input<G::Command>) -> Result<G::Reply, Refusal> {
        self.decide(|room, now_ms, seeds| room.step_with_effects(input, now_ms, seeds))
    }

    pub fn receive(&mut self, from: RoomId, body: &str) -> Result<G::Reply, Refusal> {
        self.decide(|room, now_ms, seeds| room.receive(from, body, now_ms, seeds))
    }

    pub fn play_extra(&mut self, number: usize, command: Value) -> Result<G::Reply, Refusal> {
        let json = command.to_string();
        self.decide(|room, now_ms, seeds| room.step_extra(&player(number), &json, now_ms, seeds))
    }

    fn decide(
        &mut self,
        step: impl FnOnce(&Room<G>, Millis, &mut dyn FnMut() -> Seed) -> Result<Effects<G>, Refusal>,
    ) -> Result<G::Reply, Refusal> {
        let mut seeds = || {
            self.last_seed = Seed(Digest::of("sim", &[&self.last_seed.0]).0);
            self.last_seed
        };
        let effects = step(&self.room, self.now_ms, &mut seeds).inspect_err(|refusal| {
            assert_ne!(refusal.kind, RefusalKind::Fault, "{refusal}");
        })?;
        self.letters.extend(effects.letters);
        Ok(self.accept(effects.change))
    }

    pub fn amend(&mut self, amendment: Amendment) -> Result<(), Refusal> {
        let change = self.room.amend(amendment, self.now_ms, &mut || self.last_seed)?;
        self.accept(change);
        Ok(())
    }

    fn accept(&mut self, change: Change<G>) -> G::Reply {
        for event in &change.events {
            self.log.push((change.at_ms, serde_json::to_string(event).unwrap()));
            let (party, gain) = match event {
                Event::Room(RoomEvent::Staked { from, amount }) => (from, -(*amount as i64)),
                Event::Room(RoomEvent::Paid { to, amount, cause }) => {
                    self.unclaimed += if cause == UNCLAIMED { *amount } else { 0 };
                    (to, *amount as i64)
                }
                _ => continue,
            };
            *self.net.entry(party.clone()).or_default() += gain;
        }
        self.pages.extend(change.pages);
        self.outcomes.extend(change.outcomes);
        self.room = change.room;
        let lobby = self.room.lobby();
        if lobby.has_ended() {
            assert_eq!(lobby.held, 0, "an ended room holds nothing");
            self.assert_everyone_was_paid();
            assert!(self.pages.contains_key(&0), "an ended room has a record");
        } else {
            assert!(self.room.deadline().is_some(), "a live room has a deadline");
        }
        change.reply
    }

    /// Stakes and payments always add up, because the house gets whatever is left. So the payments
    /// are checked against what the game itself says: its results, and what it leaves to the house.
    fn assert_everyone_was_paid(&self) {
        let forfeited = self.room.game().forfeited();
        assert_eq!(self.unclaimed, forfeited, "the house keeps only what the rules give it");
        for (player, net) in &self.net {
            let Some(player) = player else { continue };
            let results = self.outcomes.iter().filter(|outcome| outcome.player == *player);
            let reported: i64 = results.map(|outcome| outcome.score).sum();
            assert_eq!(*net, reported, "{player} is paid what their results say");
        }
    }

    pub fn join(&mut self, number: usize, stake: Coins) -> Result<G::Reply, Refusal> {
        let name = format!("Player {number}").parse().unwrap();
        self.input(Input::Join { player: player(number), name, stake })
    }

    pub fn play(&mut self, number: usize, command: G::Command) -> Result<G::Reply, Refusal> {
        self.input(Input::Play { player: player(number), command })
    }

    pub fn ask(&mut self, number: usize, command: RoomCommand) -> Result<(), Refusal> {
        self.input(Input::Room { player: player(number), command }).map(drop)
    }

    pub fn set_present(&mut self, number: usize, present: bool) {
        let away_since_ms = (!present).then_some(self.now_ms);
        assert!(self.input(Input::Presence(vec![(player(number), away_since_ms)])).is_ok());
    }

    /// Moves the clock to the next deadline and fires it.
    pub fn fire(&mut self) {
        self.now_ms = self.now_ms.max(self.room.deadline().expect("a deadline"));
        let logged = self.log.len();
        assert!(self.input(Input::Deadline).is_ok());
        assert!(self.log.len() > logged, "a due deadline does something");
    }

    pub fn view(&self, number: usize) -> G::View {
        self.room.view(Some(&player(number)))
    }

    pub fn net_of(&self, number: usize) -> i64 {
        self.net.get(&Some(player(number))).copied().unwrap_or(0)
    }

    pub fn record(&self, viewer: Option<&PlayerId>) -> G::Record {
        G::record(&self.pages.values().cloned().collect::<Vec<_>>(), viewer).unwrap()
    }

    /// Checks that [`Game::own_fields`], where given, make a spectator's view into the member's.
    /// Returns for how many members they were.
    #[allow(deprecated)]
    pub fn assert_own_fields_fit(&self) -> usize {
        let json = |viewer| serde_json::to_string(&self.room.view(viewer)).unwrap();
        let (spectators, mut fitted) = (json(None), 0);
        for member in &self.room.lobby().members {
            let Some(own) = self.room.own_fields(&member.id) else { continue };
            assert_eq!(own.splice(&spectators).unwrap().concat(), json(Some(&member.id)));
            fitted += 1;
        }
        fitted
    }

    /// Checks that both the stored log and a stored snapshot give back the live state.
    pub fn assert_replays(&self) {
        let mut replayed = match self.room.lobby().party().cloned() {
            Some(link) => Room::<G>::open_in_party(&self.opening, link),
            None => Room::open(&self.opening),
        };
        for (at_ms, event) in &self.log {
            replayed.try_apply(&serde_json::from_str(event).unwrap(), *at_ms).unwrap();
        }
        let json = |room: &Room<G>| serde_json::to_string(room).unwrap();
        let live = json(&self.room);
        assert_eq!(json(&replayed), live);
        assert_eq!(json(&serde_json::from_str(&live).unwrap()), live);
    }
}

impl<G: SplitView> Sim<G> {
    /// Brings the compact sockets of the members and of a spectator up to date. Checks that each
    /// client then has exactly its whole view, and that nothing was sent which is not in that view.
    /// Returns the size of each message.
    pub fn send_views(&mut self) -> Vec<usize> {
        let shared = Arc::new(SharedView::new(&self.room, self.log.len() as u64).unwrap());
        let members = self.room.lobby().members.iter().map(|member| Some(member.id.clone()));
        let send = |viewer: Option<PlayerId>| {
            let own = OwnPart::new(&self.room, viewer.as_ref(), self.now_ms).unwrap();
            let whole = shared.with(&own).unwrap().into_json();
            let (feed, built) = self.clients.entry(viewer).or_default();
            let message = feed.next(&shared, own).unwrap();
            if let Ok(steps) = serde_json::from_str::<Vec<Value>>(&message) {
                assert!(steps.iter().filter_map(Value::as_str).all(|text| whole.contains(text)));
                *built = apply_change(built, &message).unwrap();
            } else {
                built.clone_from(&message);
            }
            assert_eq!(*built, whole);
            message.len()
        };
        members.chain([None]).map(send).collect()
    }

    /// Checks, for a spectator, a stranger and all who have been members, that the message made of
    /// the public and the own part holds exactly the envelope and the fields of [`Game::view`].
    pub fn assert_view_parts_fit(&mut self) {
        self.send_views();
        let (room, lobby) = (&self.room, self.room.lobby());
        let shared = SharedView::new(room, 7).unwrap();
        let members = lobby.members.iter().map(|member| member.id.clone());
        let players = members.chain(lobby.former_members().cloned()).chain([player(999)]);
        for viewer in players.map(Some).chain([None]) {
            let message =
                shared.with(&OwnPart::new(room, viewer.as_ref(), self.now_ms).unwrap()).unwrap();
            let mut fields: Map<String, Value> = serde_json::from_str(message.as_json()).unwrap();
            // A map keeps one of two equal keys, so it would be written shorter than the message.
            assert_eq!(serde_json::to_string(&fields).unwrap().len(), message.as_json().len());
            let envelope = message.envelope().unwrap();
            assert_eq!((envelope.you, envelope.lobby), (viewer.clone(), lobby.into()));
            let extras = ["you_were_removed", "rematch_stake", "typed_votes"];
            for key in ["type", "room", "seq", "now_ms", "you", "lobby"].into_iter().chain(extras) {
                fields.remove(key);
            }
            let view = serde_json::to_value(room.view(viewer.as_ref())).unwrap();
            assert_eq!(Value::Object(fields), view, "as seen by {viewer:?}");
        }
    }
}

impl<G: ReportsResults> Sim<G> {
    /// The results that an input would report, each with its outcome's summary.
    pub fn results_of(&self, input: Input<G::Command>) -> Vec<(G::PlayerResult, String)> {
        let (change, results) =
            self.room.step_with_results(input, self.now_ms, &mut || self.last_seed).unwrap();
        assert_eq!(results.len(), change.outcomes.len());
        let summaries = change.outcomes.into_iter().map(|outcome| outcome.summary);
        results.into_iter().map(Option::unwrap).zip(summaries).collect()
    }
}
