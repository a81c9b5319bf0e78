//! Where games get their words, pictures and sounds: a member's set, or the birds of the packs.

use parlour_engine::{ActionId, Result, background};
use parlour_packs::{Catalog, Media, MediaKind, Packs, Species};
use parlour_rules::{
    Refusal,
    fair::{Dice, Digest, Seed},
    sets::{FileId, Item, Needs, SetId},
};
use serde::{Deserialize, Serialize};

use crate::Backend;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Set(SetId),
    /// Those of one pack, or of all, named in a language.
    Birds {
        pack: Option<String>,
        language: String,
    },
}

pub struct Sample {
    /// A set's title. The birds have none.
    pub title: Option<String>,
    /// How many items the sample was taken from.
    pub total: usize,
    /// In random order.
    pub items: Vec<Item>,
}

impl Backend {
    /// Up to `count` items that have what a game needs. The game keeps its own copy, so that no
    /// later change to the source reaches it.
    pub async fn sample(&self, source: &Source, needs: Needs, count: usize) -> Result<Sample> {
        match source {
            Source::Set(set) => {
                let sets = self.hall.sets();
                let (summary, items) =
                    tokio::try_join!(sets.summary(set), sets.sample(set, needs, count))?;
                Ok(Sample { total: summary.count(needs), title: Some(summary.title), items })
            }
            Source::Birds { pack, language } => {
                let (catalog, language) = (self.catalog(pack.as_deref()).await?, language.clone());
                background::run(move || Ok(birds(&catalog, &language, needs, count))).await
            }
        }
    }

    /// The birds of one pack, or of all.
    pub async fn catalog(&self, pack: Option<&str>) -> Result<std::sync::Arc<Catalog>> {
        let all = self.resource::<Packs>().catalog().await;
        let Some(pack) = pack.map(str::trim).filter(|pack| !pack.is_empty()) else {
            return Ok(all);
        };
        let pack = pack.to_lowercase();
        background::run(move || {
            let unknown = || {
                let names = Vec::from_iter(all.packs()).join(", ");
                Refusal::invalid("unknown_pack", format!("The pack is one of: {names}."))
            };
            Ok(all.of_pack(&pack).ok_or_else(unknown)?.into())
        })
        .await
    }
}

/// Dice that no player can predict, for choosing what a game is opened with.
pub fn secret_dice() -> Dice {
    Seed(Digest::of("pool", &[ActionId::random().to_string().as_bytes()]).0).dice("pool", &[])
}

fn birds(catalog: &Catalog, language: &str, needs: Needs, count: usize) -> Sample {
    let has = |bird: &Species, kind| bird.media_of(kind).next().is_some();
    let mut birds = Vec::from_iter(catalog.species().iter().filter(|bird| match needs {
        Needs::Label => true,
        Needs::Picture => has(bird, MediaKind::Image),
        Needs::Sound => has(bird, MediaKind::Sound),
    }));
    let mut dice = secret_dice();
    dice.shuffle(&mut birds);
    let item = |bird: &&Species| {
        let [picture, sound] = [MediaKind::Image, MediaKind::Sound].map(|kind| {
            let media = Vec::from_iter(bird.media_of(kind));
            (!media.is_empty()).then(|| media[dice.below(media.len() as u32) as usize])
        });
        let file = |media: &Media| FileId::new(media.key.as_str(), media.mime()).ok();
        let shown = if needs == Needs::Sound { sound } else { picture };
        Item {
            id: bird.scientific_name.clone(),
            label: bird.name(language).into(),
            picture: picture.and_then(file),
            sound: sound.and_then(file),
            credit: shown.filter(|media| !media.is_plate()).and_then(credit),
            ..Item::default()
        }
    };
    Sample { title: None, total: birds.len(), items: birds.iter().take(count).map(item).collect() }
}

fn credit(media: &Media) -> Option<String> {
    let parts = [&*media.credit, &media.licence].into_iter().filter(|part| !part.is_empty());
    Some(Vec::from_iter(parts).join(" · ")).filter(|credit| !credit.is_empty())
}
