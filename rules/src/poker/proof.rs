//! Lets one reader check a hand without learning the cards that they never saw.

use serde::{Deserialize, Serialize};

use super::{Card, Finding, Flaw, Hand, HandLog, HandRecord, Poker, Reveal, deck};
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
    /// The commitment to the seed: the table's `nextCommitment` before this hand was dealt.
    pub commitment: Digest,
    pub entropy: Vec<Entropy>,
    /// The commitment to `seals`: the table's `deckCommitment` while this hand was played.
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

pub(crate) fn ensure<E>(holds: bool, flaw: E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(flaw) }
}

impl Proof {
    /// Returns a sentence for each thing it proved.
    pub fn verify(&self) -> Result<Vec<String>, String> {
        crate::sentences(self.check())
    }

    /// What [`Proof::verify`] says, as values that a page can put in its own words.
    pub fn check(&self) -> Result<Vec<Finding>, Flaw> {
        ensure(self.version == VERSION, Flaw::UnknownVersion)?;
        let hand = self.log.replay_all().map_err(Flaw::IllegalMove)?;
        let result = hand.is_over().then(|| hand.stacks());
        ensure(result == self.log.finishing_stacks, Flaw::WrongPayout)?;
        self.check_cards(&hand)?;
        let mut proved = vec![
            Finding::MovesLegal { finished: result.is_some() },
            Finding::CardsSealed { count: self.opened.len() },
        ];
        if let Some(seed) = &self.seed {
            ensure(seed.commitment() == self.commitment, Flaw::WrongSeed)?;
            let seals = deck::seals(seed, &deck::shuffled(seed, &self.entropy));
            ensure(seals == self.seals, Flaw::WrongDeck)?;
            proved.push(Finding::DeckFollowsSeed);
        }
        Ok(proved)
    }

    fn check_cards(&self, hand: &Hand) -> Result<(), Flaw> {
        let sealed =
            self.seals.len() == 52 && deck::commitment(&self.seals) == self.deck_commitment;
        ensure(sealed, Flaw::WrongSeals)?;
        ensure(!hand.board.contains(&None), Flaw::MissingBoardCard)?;
        let opened = self.opened.iter().map(|opened| (opened.place, opened.card));
        ensure(opened.eq(cards_seen(hand)), Flaw::WrongCardsOpened)?;
        self.opened.iter().try_for_each(|OpenedCard { place, card, salt }| {
            let matches = self.seals.get(*place) == Some(&deck::seal(salt, *card));
            ensure(matches, Flaw::CardNotSealed(*card))
        })
    }
}
