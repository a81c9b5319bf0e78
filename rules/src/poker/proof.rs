use serde::{Deserialize, Serialize};

use super::{Card, Hand, HandLog, HandRecord, Poker, Reveal, deck};
use crate::{
    Game, PlayerId,
    fair::{Digest, Entropy, Seed},
};

/// What one reader needs to check a hand, offline or in the browser.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = HandProof))]
#[serde(rename_all = "camelCase")]
pub struct Proof {
    /// Always `poker`.
    pub game: String,
    pub version: u32,
    pub log: HandLog,
    /// To the seed: the table's `nextCommitment` before this hand was dealt.
    pub commitment: Digest,
    pub entropy: Vec<Entropy>,
    /// To `seals`: the table's `deckCommitment` while this hand was played.
    pub deck_commitment: Digest,
    /// A salted hash of the card at each of the deck's 52 places.
    pub seals: Vec<Digest>,
    /// The places whose cards the reader saw.
    pub opened: Vec<OpenedCard>,
    /// For the hand's own players, once the table reveals it.
    pub seed: Option<Seed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct OpenedCard {
    pub place: usize,
    pub card: Card,
    pub salt: Digest,
}

pub(super) const VERSION: u32 = 1;

impl HandRecord {
    /// `None` is a spectator.
    pub fn proof(&self, viewer: Option<&PlayerId>, table_closed: bool) -> Proof {
        let (deal, log) = (&self.deal, self.log(viewer));
        let seals = deck::seals(&deal.seed, &deck::shuffled(&deal.seed, &deal.entropy));
        let seen = log.replay_all().map(|hand| cards_seen(&hand)).unwrap_or_default();
        let open = |(place, card)| OpenedCard { place, card, salt: deck::salt(&deal.seed, place) };
        let revealed = self.finishing_stacks.is_some()
            && (table_closed || deal.reveal == Reveal::EachHand)
            && deal.position_of(viewer).is_some();
        Proof {
            game: Poker::KIND.into(),
            version: VERSION,
            log,
            commitment: deal.seed.commitment(),
            entropy: deal.entropy.clone(),
            deck_commitment: deck::commitment(&seals),
            seals,
            opened: seen.into_iter().map(open).collect(),
            seed: revealed.then_some(deal.seed),
        }
    }
}

/// Each known card with its place in the deck.
fn cards_seen(hand: &Hand) -> Vec<(usize, Card)> {
    let holes =
        hand.players.iter().enumerate().flat_map(|(position, player)| {
            deck::hole_places(position).into_iter().zip(player.cards)
        });
    let board = (deck::board_place(hand.players.len(), 0)..).zip(hand.board.iter().copied());
    holes.chain(board).filter_map(|(place, card)| Some((place, card?))).collect()
}

pub(super) fn ensure(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}

impl Proof {
    /// Returns a sentence for each thing it proved.
    pub fn verify(&self) -> Result<Vec<String>, String> {
        ensure(self.version == VERSION, "This proof needs a newer release.")?;
        let hand = self.log.replay_all().map_err(|why| format!("A move is illegal: {why}"))?;
        let result = hand.is_over().then(|| hand.stacks());
        ensure(result == self.log.finishing_stacks, "The payout does not follow from the moves.")?;
        self.verify_cards(&hand)?;
        let mut proved = vec![
            match result {
                Some(_) => "Every move was legal, and the pots were paid by the rules.".to_owned(),
                None => "Every move so far was legal.".to_owned(),
            },
            format!(
                "The {} cards seen were sealed in the deck before the deal.",
                self.opened.len()
            ),
        ];
        if let Some(seed) = &self.seed {
            ensure(seed.commitment() == self.commitment, "The seed is not the one committed to.")?;
            let seals = deck::seals(seed, &deck::shuffled(seed, &self.entropy));
            ensure(seals == self.seals, "The deck does not follow from the seed and the entropy.")?;
            proved.push("The deck is the shuffle of the committed seed and the entropy.".into());
        }
        Ok(proved)
    }

    fn verify_cards(&self, hand: &Hand) -> Result<(), String> {
        let sealed =
            self.seals.len() == 52 && deck::commitment(&self.seals) == self.deck_commitment;
        ensure(sealed, "The seals are not the ones committed to.")?;
        ensure(!hand.board.contains(&None), "A card of the board is missing.")?;
        let opened = self.opened.iter().map(|opened| (opened.place, opened.card));
        ensure(opened.eq(cards_seen(hand)), "The cards opened are not the cards played.")?;
        self.opened.iter().try_for_each(|OpenedCard { place, card, salt }| {
            let matches = self.seals.get(*place) == Some(&deck::seal(salt, *card));
            ensure(matches, &format!("The {} is not the card that was sealed.", card.name()))
        })
    }
}
