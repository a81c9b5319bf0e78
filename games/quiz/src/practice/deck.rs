//! What one player knows of one topic: a card for each bird or item that they have been asked. FSRS
//! says when each is due again.

use std::{
    collections::BTreeMap,
    time::{Duration, UNIX_EPOCH},
};

use parlour_engine::{Filing, GameResult, Notes, Result};
use parlour_rules::{
    Millis, PlayerId, RoomId,
    quiz::{Lesson, Media, Recall, Topic},
};
use rs_fsrs::{FSRS, Rating, State};
use serde::{Deserialize, Serialize};

use crate::daily;

const MAX_CARDS: usize = 2_000;
/// As many as a question has wrong options.
const CONFUSIONS: usize = 3;
const REMEMBERED_ROOMS: usize = 20;
/// A miss counts as known again once FSRS expects it to be remembered for this many days.
const KNOWN_DAYS: f64 = 7.0;
const STATES: [State; 4] = [State::New, State::Learning, State::Review, State::Relearning];

/// A stored format.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Deck {
    pub cards: BTreeMap<String, Card>,
    /// The latest games that were counted, because a result can be delivered twice.
    rooms: Vec<RoomId>,
}

/// A stored format, which is why it is not the library's own type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Card {
    pub right: u32,
    pub wrong: u32,
    /// What it was taken for, the latest first.
    pub confusions: Vec<String>,
    pub seen_ms: Millis,
    pub due_ms: Millis,
    stability: f64,
    difficulty: f64,
    /// An index of [`STATES`].
    state: usize,
}

/// In the order in which a page lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, utoipa::ToSchema)]
#[schema(as = QuizMastery)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mastery {
    /// It was missed, and it is time to practise it.
    Due,
    Learning,
    Known,
}

pub(super) fn note_name(topic: &Topic) -> String {
    match topic {
        Topic::Birds(media) => format!("quiz/birds/{}", media.as_str()),
        Topic::Set(set) => format!("quiz/set/{set}"),
    }
}

/// The reverse of [`note_name`].
pub(super) fn topic_of(note: &str) -> Option<Topic> {
    let set = note.strip_prefix("quiz/set/").and_then(|set| set.parse().ok());
    let mut topics = Media::ALL.map(Topic::Birds).into_iter().chain(set.map(Topic::Set));
    topics.find(|topic| note_name(topic) == note)
}

/// Adds a finished game to its player's deck, and to their streak.
pub(crate) async fn take_notes(notes: &Notes, result: &GameResult, lesson: Lesson) -> Result<()> {
    if let Some(day) = lesson.day {
        daily::note_played(notes, &result.player, day, &lesson.marks).await?;
    }
    // A set's owner is shown those who played it last.
    let score = matches!(lesson.topic, Topic::Set(_)).then_some(result.at_ms as i64);
    let filing = Filing { keep_ms: Notes::LONGEST_MS, score };
    let learn = |deck: &mut Deck| deck.learn(result.room, &lesson.recalls, result.at_ms);
    notes.update(&result.player, &note_name(&lesson.topic), filing, learn).await
}

impl Deck {
    pub async fn of(notes: &Notes, player: &PlayerId, topic: &Topic) -> Result<Self> {
        Ok(notes.get(player, &note_name(topic)).await?.unwrap_or_default())
    }

    /// The cards to practise, the longest overdue first.
    pub fn due(&self, now_ms: Millis) -> Vec<(&String, &Card)> {
        let mut due = Vec::from_iter(self.cards.iter());
        due.retain(|(_, card)| card.mastery(now_ms) == Mastery::Due);
        due.sort_by_key(|(_, card)| card.due_ms);
        due
    }

    fn learn(&mut self, room: RoomId, recalls: &[Recall], at_ms: Millis) {
        if self.rooms.contains(&room) {
            return;
        }
        self.rooms.insert(0, room);
        self.rooms.truncate(REMEMBERED_ROOMS);
        for recall in recalls {
            self.cards.entry(recall.item.clone()).or_default().review(recall, at_ms);
        }
        while self.cards.len() > MAX_CARDS {
            let oldest = self.cards.iter().min_by_key(|(_, card)| card.seen_ms);
            let Some(item) = oldest.map(|(item, _)| item.clone()) else { break };
            self.cards.remove(&item);
        }
    }
}

impl Card {
    pub fn mastery(&self, now_ms: Millis) -> Mastery {
        match self.wrong {
            0 => Mastery::Known,
            _ if self.due_ms <= now_ms => Mastery::Due,
            _ if self.stability < KNOWN_DAYS => Mastery::Learning,
            _ => Mastery::Known,
        }
    }

    fn review(&mut self, recall: &Recall, at_ms: Millis) {
        // Results can overtake each other, and FSRS takes no review from before the last.
        let at_ms = at_ms.max(self.seen_ms);
        let time = |at_ms| (UNIX_EPOCH + Duration::from_millis(at_ms)).into();
        let card = rs_fsrs::Card {
            stability: self.stability,
            difficulty: self.difficulty,
            state: STATES.get(self.state).copied().unwrap_or_default(),
            last_review: time(self.seen_ms),
            ..Default::default()
        };
        let rating = if recall.is_right { Rating::Good } else { Rating::Again };
        let next = FSRS::default().next(card, time(at_ms), rating).card;
        (self.stability, self.difficulty) = (next.stability, next.difficulty);
        (self.state, self.seen_ms) = (next.state as usize, at_ms);
        if recall.is_right {
            self.right += 1;
            self.due_ms = next.due.timestamp_millis() as Millis;
        } else {
            self.wrong += 1;
            // FSRS would wait a few minutes, but a player wants to practise straight after a game.
            self.due_ms = 0;
        }
        if let Some(other) = &recall.mistaken_for {
            self.confusions.retain(|known| known != other);
            self.confusions.insert(0, other.clone());
            self.confusions.truncate(CONFUSIONS);
        }
    }
}

#[cfg(test)]
mod tests {
    use parlour_rules::DAY_MS;

    use super::*;

    fn recall(item: &str, mistaken_for: Option<&str>) -> Recall {
        let mistaken_for = mistaken_for.map(str::to_owned);
        Recall { item: item.into(), is_right: mistaken_for.is_none(), mistaken_for }
    }

    #[test]
    fn a_miss_comes_back_at_once_and_then_at_growing_gaps() {
        let (mut card, mut now_ms, mut gaps) = (Card::default(), 20_000 * DAY_MS, Vec::new());
        card.review(&recall("wren", Some("robin")), now_ms);
        for _ in 0..5 {
            assert_eq!(card.mastery(now_ms), Mastery::Due);
            card.review(&recall("wren", None), now_ms);
            gaps.push((card.due_ms - now_ms, card.mastery(card.due_ms - 1)));
            now_ms = card.due_ms;
        }
        assert!(gaps.is_sorted_by(|first, second| first.0 < second.0), "{gaps:?}");
        assert_eq!((gaps[0], gaps[4].1), ((DAY_MS, Mastery::Learning), Mastery::Known));
    }

    #[test]
    fn a_game_counts_once_and_a_full_deck_drops_its_oldest_card() {
        let (mut deck, room) = (Deck::default(), |number| RoomId::from_bytes([number; 16]));
        for _ in 0..2 {
            deck.learn(room(1), &[recall("wren", Some("robin"))], 1);
        }
        assert_eq!(deck.cards["wren"].wrong, 1);
        let others = Vec::from_iter((0..MAX_CARDS).map(|number| recall(&number.to_string(), None)));
        deck.learn(room(2), &others, 2);
        assert_eq!((deck.cards.len(), deck.cards.get("wren")), (MAX_CARDS, None));
    }
}
