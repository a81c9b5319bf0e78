//! What a player knows, bird by bird or item by item.

use parlour_engine::Result;
use parlour_packs::Packs;
use parlour_rules::{Millis, PlayerId, quiz::Topic};
use parlour_service::Backend;
use serde::Serialize;
use utoipa::ToSchema;

use super::deck::{Card, Deck, Mastery};
use crate::pool;

#[derive(Serialize, ToSchema)]
#[schema(as = QuizKnowledge)]
pub(super) struct Knowledge {
    /// The set's title. Null for birds.
    pub title: Option<String>,
    /// How many the player has not been asked. They are not listed, because that would give a
    /// set's answers away.
    pub unseen: usize,
    /// Those that are due come first.
    pub items: Vec<Entry>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = QuizKnowledgeEntry)]
pub(super) struct Entry {
    pub name: String,
    /// A bird's scientific name.
    pub scientific_name: Option<String>,
    /// An item's written question.
    pub question: Option<String>,
    pub mastery: Mastery,
    pub right: u32,
    pub wrong: u32,
    /// The names that were given in its place, the latest first.
    pub confusions: Vec<String>,
    /// When it is next practised, if it was ever missed and is not due now.
    #[schema(value_type = Option<u64>)]
    pub due_ms: Option<Millis>,
}

impl Entry {
    fn new(name: &str, card: &Card, now_ms: Millis) -> Self {
        Self {
            name: name.into(),
            scientific_name: None,
            question: None,
            mastery: card.mastery(now_ms),
            right: card.right,
            wrong: card.wrong,
            confusions: card.confusions.clone(),
            due_ms: (card.wrong > 0 && card.due_ms > now_ms).then_some(card.due_ms),
        }
    }
}

impl Knowledge {
    pub async fn of(
        backend: &Backend,
        player: Option<&PlayerId>,
        topic: &Topic,
        language: &str,
    ) -> Result<Self> {
        let deck = match player {
            Some(player) => Deck::of(backend.hall.notes(), player, topic).await?,
            None => Deck::default(),
        };
        let now_ms = backend.hall.now_ms();
        let (title, total, mut items): (_, usize, Vec<_>) = match topic {
            Topic::Set(set) => {
                let summary = backend.hall.sets().summary(set).await?;
                let ids = Vec::from_iter(deck.cards.keys().cloned());
                let items = backend.hall.sets().some_items(set, &ids).await?.into_iter();
                let entries = items.filter_map(|item| {
                    let entry = Entry::new(&item.label, deck.cards.get(&item.id)?, now_ms);
                    Some(Entry { question: item.question, ..entry })
                });
                (Some(summary.title), summary.items, entries.collect())
            }
            Topic::Birds(media) => {
                let catalog = backend.resource::<Packs>().catalog().await;
                let all = catalog.species().iter();
                let askable = all.filter(|bird| bird.media_of(pool::kind(*media)).next().is_some());
                let entries = askable.clone().filter_map(|bird| {
                    let card = deck.cards.get(&bird.scientific_name)?;
                    let others = card.confusions.iter().filter_map(|other| catalog.find(other));
                    Some(Entry {
                        scientific_name: Some(bird.scientific_name.clone()),
                        confusions: others.map(|other| other.name(language).to_owned()).collect(),
                        ..Entry::new(bird.name(language), card, now_ms)
                    })
                });
                (None, askable.count(), entries.collect())
            }
        };
        items.sort_by_cached_key(|entry| (entry.mastery, entry.name.to_lowercase()));
        Ok(Self { title, unseen: total.saturating_sub(items.len()), items })
    }

    pub fn count(&self, mastery: Mastery) -> usize {
        self.items.iter().filter(|entry| entry.mastery == mastery).count()
    }
}
