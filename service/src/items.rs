//! What games share in choosing their words, pictures and sounds.

use parlour_engine::{ActionId, Result, background};
use parlour_packs::{Catalog, Media, Packs};
use parlour_rules::{
    Refusal,
    fair::{Dice, Digest, Seed},
};

use crate::Backend;

impl Backend {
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

/// Who made a pack's file, and its licence.
pub fn credit(media: &Media) -> Option<String> {
    let parts = [&*media.credit, &media.licence].into_iter().filter(|part| !part.is_empty());
    Some(Vec::from_iter(parts).join(" · ")).filter(|credit| !credit.is_empty())
}
