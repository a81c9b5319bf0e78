//! Chooses a game's items from a set or from the birds.
//!
//! The choice follows from the deck's name and from what the source holds, so that cards which are
//! printed days ahead have the items of the game.

use parlour_engine::{Result, background};
use parlour_packs::{Catalog, MediaKind, Species};
use parlour_rules::{
    PlayerId, Refusal,
    classic_bingo::{Balls, DeckName, Items, Stock, Style},
    fair::{Digest, Seed},
    sets::{FileId, Item, Needs, SetId},
};
use parlour_service::{Backend, bird_names::BirdLanguage};

use crate::sources::{BIRDS, Source};

/// Items can share a label, so more are read than the largest game takes.
const CANDIDATES: usize = 120;

/// What a host asks for.
pub(crate) struct Choice {
    /// A set's id, or `birds`.
    pub set: String,
    pub pack: Option<String>,
    pub language: Option<String>,
    pub style: Option<Style>,
    pub card_size: Option<u64>,
    pub deck: DeckName,
}

pub(crate) async fn describe(
    backend: &Backend,
    viewer: Option<&PlayerId>,
    set: &str,
    pack: Option<&str>,
) -> Result<Source> {
    let (title, [labels, pictures, sounds], shows_answers) = if set == BIRDS {
        let catalog = backend.catalog(pack).await?;
        let count = |needs| catalog.species().iter().filter(|bird| has(bird, needs)).count();
        (None, [Needs::Label, Needs::Picture, Needs::Sound].map(count), true)
    } else {
        let set = backend.hall.sets().summary(&set.parse()?).await?;
        let is_owner = Some(&set.owner) == viewer;
        if set.questions > 0 && !is_owner {
            let message =
                "Cards would list this set's right answers, so only its owner can use it.";
            return Err(Refusal::forbidden("owners_set", message).into());
        }
        let counts = [set.items, set.pictures, set.sounds].map(|count| count.min(set.labels));
        (Some(set.title), counts, is_owner)
    };
    let (set, pack) = (set.to_owned(), pack.map(str::to_owned));
    Ok(Source { set, pack, title, labels, pictures, sounds, shows_answers })
}

impl Choice {
    pub async fn stock(&self, backend: &Backend, viewer: Option<&PlayerId>) -> Result<Stock> {
        if let Some(size) = self.card_size {
            Balls::items_for(size)?;
        }
        let source = describe(backend, viewer, &self.set, self.pack.as_deref()).await?;
        let style = self.style.unwrap_or_else(|| source.usual_style());
        if !source.allows(style) {
            let message = "Picture cards show a set's answers, so only its owner can use them.";
            return Err(Refusal::forbidden("owners_style", message).into());
        }
        let candidates = if self.set == BIRDS {
            let catalog = backend.catalog(self.pack.as_deref()).await?;
            let (deck, language) = (self.deck.clone(), self.language.clone());
            let language = language.unwrap_or_else(|| "en".into());
            background::run(move || Ok(birds(&catalog, style.needs(), &deck, &language))).await?
        } else {
            let (sets, set): (_, SetId) = (backend.hall.sets(), self.set.parse()?);
            let mut ids = sets.item_ids(&set, style.needs()).await?;
            ids.sort_unstable();
            sets.some_items(&set, &pick(ids, &self.deck)).await?
        };
        let mut stock = Stock::new(source.title, style, self.card_size, candidates)?;
        stock.items.chosen_language = self.language.clone().filter(|_| self.set == BIRDS);
        Ok(stock)
    }

    /// Prints with the same name have the same cards for as long as the source does not change.
    fn print_name(&self, stock: &Stock) -> String {
        let (needs, size) = (stock.items.style.needs(), stock.balls.rows());
        let pack = self.pack.as_deref().unwrap_or_default().trim().to_lowercase();
        format!("{needs:?} {size} {pack} {}", self.deck)
    }

    pub async fn note_print(&self, backend: &Backend, stock: &Stock) -> Result<()> {
        let (name, edition) = (self.print_name(stock), &stock.items.edition);
        backend.hall.sets().note_print(&self.set, &name, edition).await
    }

    /// The edition that this deck was last printed in, unless that is still the one.
    pub async fn outdated_edition(
        &self,
        backend: &Backend,
        stock: &Stock,
    ) -> Result<Option<String>> {
        let printed = backend.hall.sets().last_print(&self.set, &self.print_name(stock)).await?;
        Ok(printed.filter(|edition| *edition != stock.items.edition))
    }
}

/// Birds are named in each player's language, unless the host chose one for all.
pub(crate) fn bird_language(items: &Items) -> Option<BirdLanguage> {
    let follows_player = items.title.is_none() && items.chosen_language.is_none();
    follows_player.then(|| BirdLanguage { stored: "en".into(), is_fixed: false })
}

/// Draws only as many as are needed, because each draw is a hash.
fn pick<T>(mut all: Vec<T>, deck: &DeckName) -> Vec<T> {
    let key = Seed(Digest::of("deck", &[deck.to_string().as_bytes()]).0);
    let mut dice = key.dice("classic_bingo/items", &[]);
    let count = all.len().min(CANDIDATES);
    (0..count).map(|_| all.swap_remove(dice.below(all.len() as u32) as usize)).collect()
}

fn kind(needs: Needs) -> Option<MediaKind> {
    match needs {
        Needs::Label => None,
        Needs::Picture => Some(MediaKind::Image),
        Needs::Sound => Some(MediaKind::Sound),
    }
}

fn has(bird: &Species, needs: Needs) -> bool {
    kind(needs).is_none_or(|kind| bird.media_of(kind).next().is_some())
}

fn birds(catalog: &Catalog, needs: Needs, deck: &DeckName, language: &str) -> Vec<Item> {
    let mut birds = Vec::from_iter(catalog.species().iter().filter(|bird| has(bird, needs)));
    birds.sort_unstable_by_key(|bird| &bird.scientific_name);
    let item = |bird: &Species| {
        let media = kind(needs).and_then(|kind| bird.media_of(kind).next());
        let file = media.and_then(|media| FileId::new(media.key.as_str(), media.mime()).ok());
        Item {
            id: bird.scientific_name.clone(),
            label: bird.name(language).into(),
            picture: file.clone().filter(|_| needs == Needs::Picture),
            sound: file.filter(|_| needs == Needs::Sound),
            credit: media
                .filter(|media| !media.is_plate())
                .and_then(parlour_service::items::credit),
            ..Item::default()
        }
    };
    pick(birds, deck).into_iter().map(item).collect()
}
