//! What a set's owner is told: who has played it, and what was hardest.

use std::{cmp::Reverse, collections::BTreeMap};

use parlour_engine::{BoardLine, Caller, Result};
use parlour_rules::{Millis, Name, quiz::Topic, sets::SetId};
use parlour_service::Backend;
use serde::Serialize;
use utoipa::ToSchema;

use super::deck::{Deck, Mastery, note_name};

pub(super) const LEARNERS: usize = 200;
const HARDEST: usize = 20;

#[derive(Serialize, ToSchema)]
#[schema(as = QuizSetReport)]
pub(super) struct Report {
    pub title: String,
    /// How many items the set has.
    pub items: usize,
    /// The 200 who played last, the latest first.
    pub players: Vec<Learner>,
    /// The 20 items that most of those players have missed.
    pub hardest: Vec<HardItem>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = QuizLearner)]
pub(super) struct Learner {
    pub name: Name,
    #[schema(value_type = u64)]
    pub played_ms: Millis,
    /// How many items they know.
    pub known: usize,
    /// Their answers, over all their games.
    pub right: u32,
    pub wrong: u32,
}

#[derive(Serialize, ToSchema)]
#[schema(as = QuizHardItem)]
pub(super) struct HardItem {
    pub label: String,
    pub question: Option<String>,
    /// How many players have been asked it, and how many of those have missed it.
    pub asked: usize,
    pub missed: usize,
    /// The wrong answer that most of them gave.
    pub mistaken_for: Option<String>,
}

#[derive(Default)]
struct Tally {
    asked: usize,
    missed: usize,
    confusions: BTreeMap<String, usize>,
}

impl Report {
    pub async fn of(backend: &Backend, owner: &Caller, set: &SetId) -> Result<Self> {
        let (hall, topic) = (&backend.hall, Topic::Set(set.clone()));
        let title = hall.sets().owned(owner, set).await?.title;
        let items = hall.sets().items(set).await?;
        let mut tallies = Vec::from_iter(items.iter().map(|_| Tally::default()));
        let mut players = Vec::new();
        for BoardLine { player_id, name, score, .. } in
            hall.notes().leaders(&note_name(&topic), LEARNERS).await?
        {
            let deck = Deck::of(hall.notes(), &player_id, &topic).await?;
            let mut learner =
                Learner { name, played_ms: score as Millis, known: 0, right: 0, wrong: 0 };
            for (item, tally) in items.iter().zip(&mut tallies) {
                let Some(card) = deck.cards.get(&item.id) else { continue };
                learner.known += usize::from(card.mastery(hall.now_ms()) == Mastery::Known);
                learner.right += card.right;
                learner.wrong += card.wrong;
                tally.asked += 1;
                tally.missed += usize::from(card.wrong > 0);
                for other in &card.confusions {
                    *tally.confusions.entry(other.clone()).or_default() += 1;
                }
            }
            players.push(learner);
        }
        let (count, tallied) = (items.len(), items.into_iter().zip(tallies));
        let mut hardest: Vec<_> = (tallied.filter(|(_, tally)| tally.missed > 0))
            .map(|(item, Tally { asked, missed, confusions })| {
                let mistaken_for = confusions.into_iter().max_by_key(|it| it.1).map(|it| it.0);
                HardItem { label: item.label, question: item.question, asked, missed, mistaken_for }
            })
            .collect();
        hardest.sort_by_key(|item| (Reverse(item.missed), item.asked));
        hardest.truncate(HARDEST);
        Ok(Self { title, items: count, players, hardest })
    }
}
