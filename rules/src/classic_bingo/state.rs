//! A game's whole state, and the events that change it.

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{Card, Deck, Ending, Judge, Serial, Settings, Setup, deck};
use crate::{
    Coins, Millis, Name, PlayerId,
    fair::{Entropy, Seed},
    sets::FileId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = ClassicBingoStatus))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    Calling,
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Participation {
    Playing,
    /// Gone, with their ticket still in the pot.
    Left,
    /// Gone, with their ticket's price back.
    Refunded,
}

/// Anyone who has been in the room. A seat is never given to someone else, because its place in the
/// list decides its cards.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seat {
    pub player: PlayerId,
    pub name: Name,
    /// A host who only calls has none.
    pub cards: u8,
    pub participation: Participation,
    pub entropy: Option<Entropy>,
    /// What the seat was paid at the finish.
    pub paid: Coins,
    #[serde(skip)]
    dealt: OnceLock<Vec<Card>>,
}

impl Seat {
    pub(super) fn has_ticket(&self) -> bool {
        self.cards > 0 && self.participation != Participation::Refunded
    }

    /// A host who only calls has nothing to pay.
    pub(super) fn is_paid_up(&self) -> bool {
        self.has_ticket() || self.cards == 0
    }

    pub(super) fn is_playing(&self) -> bool {
        self.cards > 0 && self.participation == Participation::Playing
    }
}

/// A true claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Claim {
    /// An index into the prizes.
    pub prize: usize,
    /// How many balls had been called.
    pub calls: usize,
    pub card: Card,
}

/// A stored format. A `seat` is an index into the seats.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    Seated {
        player: PlayerId,
        name: Name,
        cards: u8,
    },
    Moved {
        seat: usize,
        to: Participation,
    },
    Stirred {
        seat: usize,
        entropy: Entropy,
    },
    Adjusted(Settings),
    Started,
    Called(u8),
    /// The last ball was typed in by mistake.
    Undone,
    Won(Claim),
    /// These cards were claimed falsely.
    Missed(Vec<Serial>),
    /// Timed calling waits, so that others can claim too.
    Delayed,
    PrizeClosed,
    Finished(Ending),
}

/// Every move copies the state, so what is large is shared between the copies.
#[derive(Clone, Serialize, Deserialize)]
pub struct ClassicBingo {
    pub(super) settings: Settings,
    pub(super) files: Arc<Vec<FileId>>,
    pub(super) seed: Seed,
    pub(super) seats: Arc<Vec<Arc<Seat>>>,
    pub(super) started_at_ms: Option<Millis>,
    pub(super) called: Vec<u8>,
    /// Counts the calls and the undos.
    pub(super) turn: u32,
    /// For each prize that has closed, how many balls had been called.
    closed_at: Vec<usize>,
    pub(super) claims: Arc<Vec<Claim>>,
    /// The cards that were claimed falsely since the last call.
    pub(super) waiting: Arc<BTreeSet<Serial>>,
    /// When the wait for the next timed call began, and how long it is.
    pub(super) clock_ms: (Millis, Millis),
    pub(super) ending: Option<Ending>,
    #[serde(skip)]
    paper_cards: Arc<OnceLock<Vec<Card>>>,
}

impl ClassicBingo {
    pub(super) fn new(Setup { settings, files }: Setup, seed: Seed) -> Self {
        Self {
            settings,
            files: Arc::new(files),
            seed,
            seats: Arc::default(),
            started_at_ms: None,
            called: Vec::new(),
            turn: 0,
            closed_at: Vec::new(),
            claims: Arc::default(),
            waiting: Arc::default(),
            clock_ms: (0, 0),
            ending: None,
            paper_cards: Arc::default(),
        }
    }

    pub(super) fn status(&self) -> Status {
        match (self.started_at_ms, self.ending) {
            (_, Some(_)) => Status::Finished,
            (Some(_), None) => Status::Calling,
            (None, None) => Status::Waiting,
        }
    }

    /// It stays true if the ball is taken back, because everyone has heard it.
    pub(super) fn has_called(&self) -> bool {
        self.turn > 0
    }

    /// The index of the prize that can be claimed.
    pub(super) fn open_prize(&self) -> usize {
        self.closed_at.len()
    }

    pub(super) fn is_open_prize_won(&self) -> bool {
        self.claims.last().is_some_and(|claim| claim.prize == self.open_prize())
    }

    pub(super) fn judge(&self) -> Judge {
        Judge::new(self.settings.pattern(self.open_prize()), self.settings.balls, &self.called)
    }

    pub(super) fn seat_of(&self, player: &PlayerId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player == *player)
    }

    pub(super) fn cards_of(&self, seat: usize) -> &[Card] {
        let Seat { cards, dealt, .. } = &*self.seats[seat];
        let deck = || Deck::with_key(self.seed, self.settings.balls);
        dealt.get_or_init(|| deck().cards(deck::numbers_of_seat(seat, *cards)))
    }

    pub(super) fn cards_in_play(&self) -> impl Iterator<Item = &Card> {
        let paper = self.paper_cards.get_or_init(|| {
            let deck = self.settings.paper_deck();
            self.settings.paper.runs().flat_map(|run| deck.cards(run)).collect()
        });
        let playing = (0..self.seats.len()).filter(|seat| self.seats[*seat].is_playing());
        paper.iter().chain(playing.flat_map(|seat| self.cards_of(seat)))
    }

    pub(super) fn seat_mut(&mut self, seat: usize) -> Option<&mut Seat> {
        Arc::make_mut(&mut self.seats).get_mut(seat).map(Arc::make_mut)
    }

    /// `None` if the event does not fit the state.
    pub(super) fn apply_event(&mut self, event: &Event, at_ms: Millis) -> Option<()> {
        let Settings { call_interval_ms, claim_wait_ms, .. } = self.settings;
        match event.clone() {
            Event::Seated { player, name, cards } => {
                let (participation, dealt) = (Participation::Playing, OnceLock::new());
                let seat =
                    Seat { player, name, cards, participation, entropy: None, paid: 0, dealt };
                Arc::make_mut(&mut self.seats).push(Arc::new(seat));
            }
            Event::Moved { seat, to } => self.seat_mut(seat)?.participation = to,
            Event::Stirred { seat, entropy } => self.seat_mut(seat)?.entropy = Some(entropy),
            Event::Adjusted(settings) => {
                if (settings.calling, settings.call_interval_ms)
                    != (self.settings.calling, call_interval_ms)
                {
                    let least_ms = if self.is_open_prize_won() { claim_wait_ms } else { 0 };
                    self.clock_ms = (at_ms, settings.call_interval_ms.max(least_ms));
                }
                if !self.has_called() {
                    self.paper_cards = Arc::default();
                }
                self.settings = settings;
            }
            Event::Started => {
                self.started_at_ms = Some(at_ms);
                self.clock_ms = (at_ms, call_interval_ms.min(claim_wait_ms));
            }
            Event::Called(ball) => {
                self.called.push(ball);
                self.begin_turn(at_ms);
            }
            Event::Undone => {
                self.called.pop()?;
                let calls = self.called.len();
                Arc::make_mut(&mut self.claims).retain(|claim| claim.calls <= calls);
                self.closed_at.retain(|closed_at| *closed_at < calls);
                self.begin_turn(at_ms);
            }
            Event::Won(claim) => Arc::make_mut(&mut self.claims).push(claim),
            Event::Missed(serials) => Arc::make_mut(&mut self.waiting).extend(serials),
            Event::Delayed => self.clock_ms = (at_ms, claim_wait_ms),
            Event::PrizeClosed => {
                self.closed_at.push(self.called.len());
                // With the cage empty no ball follows, so closing the prize is the whole call.
                if self.called.len() == usize::from(self.settings.balls.count()) {
                    self.begin_turn(at_ms);
                }
            }
            Event::Finished(ending) => self.ending = Some(ending),
        }
        Some(())
    }

    fn begin_turn(&mut self, now_ms: Millis) {
        let Settings { balls, call_interval_ms, claim_wait_ms, .. } = self.settings;
        let is_last = self.called.len() == usize::from(balls.count());
        self.clock_ms = (now_ms, call_interval_ms + if is_last { claim_wait_ms } else { 0 });
        self.waiting = Arc::default();
        self.turn += 1;
    }
}
