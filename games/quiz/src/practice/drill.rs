//! Makes a game of a player's misses that are due, with what they confuse as the wrong options.

use std::collections::{BTreeSet, HashMap};

use parlour_engine::{ActionId, Caller, Listing, Result, background};
use parlour_packs::{Catalog, Packs};
use parlour_rules::{
    Refusal, RoomId,
    fair::Dice,
    quiz::{Clocks, Level, Media, Settings, Setup, SpeciesId, Topic},
    sets::{Item, Needs, SetId},
    text::fold,
};
use parlour_service::{Backend, items::secret_dice};

use super::deck::Deck;
use crate::{Service, pool, service};

const LENGTH: usize = 10;
/// How many of a set's items are fetched for their labels, to fill up the options.
const SPARE_ITEMS: usize = 30;

/// `language` is that of the birds' names, if the hall has it.
pub(super) async fn open(
    backend: &Backend,
    caller: &Caller,
    key: &ActionId,
    topic: Topic,
    language: String,
) -> Result<RoomId> {
    let deck = Deck::of(backend.hall.notes(), &caller.id, &topic).await?;
    let (clocks, now_ms) = (*backend.games.config::<Service>(), backend.hall.now_ms());
    let settings = match topic {
        Topic::Set(set) => of_set(backend, &set, &deck, clocks).await?,
        Topic::Birds(media) => {
            let catalog = backend.resource::<Packs>().catalog().await;
            background::run(move || of_birds(&catalog, media, &language, &deck, clocks, now_ms))
                .await?
        }
    };
    service::open_with(backend, caller, key, Listing::Solo, settings).await
}

fn nothing_due() -> Refusal {
    Refusal::conflict("nothing_to_practise", "None of your misses is due for practice.")
}

fn of_birds(
    catalog: &Catalog,
    media: Media,
    language: &str,
    deck: &Deck,
    clocks: Clocks,
    now_ms: u64,
) -> Result<Settings> {
    let language = pool::local_setup(catalog, language, "").language;
    let setup = Setup { media, language, ..Setup::default() };
    let (birds, mut dice) = (pool::birds(catalog, &setup), secret_dice());
    let places: HashMap<_, _> = birds.iter().map(|bird| &bird.scientific_name).zip(0..).collect();
    let place = |name: &String| places.get(name).copied();
    let mut due = deck.due(now_ms);
    due.retain(|(bird, _)| place(bird).is_some_and(|at: usize| !birds[at].clips.is_empty()));
    due.truncate(LENGTH);
    if due.is_empty() {
        return Err(nothing_due().into());
    }
    dice.shuffle(&mut due);
    let mut met: Vec<_> = deck.cards.keys().filter_map(place).collect();
    let mut any = Vec::from_iter(0..birds.len());
    dice.shuffle(&mut any);
    let mut questions = Vec::new();
    for (bird, card) in due {
        // Birds that the player has met come first, because a stranger is easy to rule out.
        dice.shuffle(&mut met);
        let own = [bird].into_iter().chain(&card.confusions).filter_map(place);
        questions.push(options(own.chain(met.iter().chain(&any).copied()), |at| *at));
    }
    // The ids follow the taxonomy, and so do not tell the asked birds from the others.
    let kept = Vec::from_iter(BTreeSet::from_iter(questions.concat()));
    let id = |at: &usize| kept.partition_point(|other| other <= at) as SpeciesId;
    let plan: Vec<_> = questions.iter().map(|options| options.iter().map(id).collect()).collect();
    let setup = Setup { length: plan.len() as u16, ..setup };
    let birds = kept.iter().map(|at| birds[*at].clone()).collect();
    Ok(Settings::new(setup, clocks, birds, &mut dice)?.for_practice(plan, &mut dice))
}

async fn of_set(backend: &Backend, set: &SetId, deck: &Deck, clocks: Clocks) -> Result<Settings> {
    let sets = backend.hall.sets();
    let (summary, spare) = (sets.summary(set), sets.sample(set, Needs::Label, SPARE_ITEMS));
    let (summary, spare) = tokio::try_join!(summary, spare)?;
    let due = Vec::from_iter(deck.due(backend.hall.now_ms()).into_iter().map(|(id, _)| id.clone()));
    let mut items = Vec::new();
    // An item may have been deleted since it was missed.
    for ids in due.chunks(LENGTH) {
        items.extend(sets.some_items(set, ids).await?);
        if items.len() >= LENGTH {
            break;
        }
    }
    items.truncate(LENGTH);
    if items.is_empty() {
        return Err(nothing_due().into());
    }
    let mut dice = secret_dice();
    for item in items.iter_mut().filter(|item| item.wrong.is_empty()) {
        let confusions = deck.cards.get(&item.id).map_or(&[][..], |card| &card.confusions);
        item.wrong = wrong_labels(item, confusions, &spare, &mut dice);
    }
    let setup = Setup { length: items.len() as u16, ..Setup::default() };
    let settings = Settings::of_set(setup, clocks, set.clone(), summary.title, items, &mut dice)?;
    Ok(settings.for_practice(Vec::new(), &mut dice))
}

fn wrong_labels(
    item: &Item,
    confusions: &[String],
    spare: &[Item],
    dice: &mut Dice,
) -> Vec<String> {
    let mut spare = Vec::from_iter(spare.iter().map(|other| &other.label));
    dice.shuffle(&mut spare);
    let is_right = |label: &String| item.also_right.iter().any(|right| fold(right) == fold(label));
    let labels =
        [&item.label].into_iter().chain(confusions.iter().chain(spare).filter(|it| !is_right(it)));
    options(labels, |label| fold(label)).into_iter().skip(1).cloned().collect()
}

/// The first of `candidates` that differ in their `key`, as many as a question has options.
fn options<T, K: Ord>(candidates: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut seen = BTreeSet::new();
    candidates.filter(|it| seen.insert(key(it))).take(Level::Beginner.options()).collect()
}
