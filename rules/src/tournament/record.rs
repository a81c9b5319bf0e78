//! A tournament's archive, and the record that is made from it at the end.

use serde::{Deserialize, Serialize};

use super::{
    Ending, MAX_PLAYERS, Options, Place, Settings, Tournament,
    places::{self, Contestant},
};
use crate::{
    Coins, Game, PlayerId, Refusal, RoomId,
    poker::{
        Clocks, HandLog, HandRecord, Proof, ensure,
        stars::{self, TournamentLabel},
    },
};

const VERSION: u32 = 1;

/// Page 0 is the result, and page n is the nth hand that a table reported.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Page {
    #[non_exhaustive]
    Result {
        tournament: RoomId,
        options: Options,
        ending: Ending,
        entrants: Vec<PlayerId>,
        places: Vec<Place>,
        hands: u16,
    },
    #[non_exhaustive]
    Hand { table: u16, level: usize, round: u32, buy_in: Coins, hand: HandRecord },
}

impl Page {
    /// The page's hand as the viewer saw it.
    pub fn log(&self, viewer: Option<&PlayerId>) -> Option<HandLog> {
        let Self::Hand { hand, .. } = self else { return None };
        Some(hand.log(viewer))
    }

    /// The same as [PokerStars text](stars). `id` is the tournament's.
    pub fn stars_text(&self, id: RoomId, viewer: Option<&PlayerId>) -> Option<String> {
        let Self::Hand { table, level, buy_in, ref hand, .. } = *self else { return None };
        let label = TournamentLabel { id, buy_in, level: level + 1, table };
        Some(stars::write_labelled(&hand.log(viewer), Some(label)))
    }
}

/// A finished tournament: each hand's proof, and the places that follow from them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// Always `tournament`.
    pub game: String,
    pub version: u32,
    pub tournament: RoomId,
    pub settings: Options,
    pub ending: Ending,
    /// In order of entry, which is the order in which odd coins of a shared prize are given.
    pub entrants: Vec<PlayerId>,
    pub places: Vec<Place>,
    pub hands: Vec<PlayedHand>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayedHand {
    pub table: u16,
    /// Hands that were played hand for hand have the same round.
    pub round: u32,
    pub proof: Proof,
}

impl Record {
    pub(super) fn from_pages(pages: &[Page], viewer: Option<&PlayerId>) -> Result<Self, Refusal> {
        let Some(Page::Result { tournament, options, ending, entrants, places, hands }) =
            pages.first().cloned()
        else {
            return Err(Refusal::conflict(
                "still_playing",
                "The record is made when the game ends.",
            ));
        };
        if pages.len() != usize::from(hands) + 1 {
            return Err(Refusal::not_found("record_expired", "This record has expired."));
        }
        let played = |page: &Page| {
            let Page::Hand { table, round, ref hand, .. } = *page else { return None };
            Some(PlayedHand { table, round, proof: hand.proof(viewer, true) })
        };
        let (game, hands) = (Tournament::KIND.into(), pages.iter().filter_map(played).collect());
        Ok(Self {
            game,
            version: VERSION,
            tournament,
            settings: options,
            ending,
            entrants,
            places,
            hands,
        })
    }

    pub(super) fn verify(&self) -> Result<Vec<String>, String> {
        ensure(self.version == VERSION, "This record needs a newer release.")?;
        Settings::new(self.settings.clone(), Clocks::default()).map_err(|flaw| flaw.message)?;
        let mut field = self.starting_field()?;
        let mut dealt = std::collections::BTreeMap::<u16, u32>::new();
        let mut last_round = 0;
        for (index, hand) in self.hands.iter().enumerate() {
            let (log, count) = (&hand.proof.log, dealt.entry(hand.table).or_default());
            *count += 1;
            let in_order = log.table_id() == self.tournament.child(hand.table)
                && u32::from(log.number()) == *count
                && std::mem::replace(&mut last_round, hand.round) <= hand.round;
            ensure(in_order, "It is out of order, or from another tournament.".to_owned())
                .and_then(|()| self.carry_stacks(hand, &mut field))
                .map_err(|problem| format!("Hand {}: {problem}", index + 1))?;
        }
        for it in &mut field {
            let bought = self.place_of(&it.player).map_or(0, |place| place.entries);
            // The tournament may have stopped before a re-entry was dealt a hand.
            if it.chips == 0 && it.entries < bought {
                (it.entries, it.chips, it.out) = (it.entries + 1, self.settings.stack, None);
            }
            let allowed = it.entries <= self.settings.reentries + 1;
            ensure(allowed, "A player entered more often than the settings allow.")?;
        }
        let left = field.iter().filter(|it| it.chips > 0).count();
        ensure(self.ending != Ending::Won || left == 1, "The winner does not have all the chips.")?;
        let follows = places::places(&self.settings, &field, self.ending) == self.places;
        ensure(follows, "The places or the prizes do not follow from the hands.")?;
        let shuffles = self.hands.iter().filter(|hand| hand.proof.seed.is_some()).count();
        let hands = self.hands.len();
        Ok(vec![
            format!("Every move and pot follows the rules (hands: {hands})."),
            format!(
                "The cards seen were sealed before their deals, and {shuffles} of {hands} decks come with their seeds."
            ),
            "Every stack follows from the hands before it, across all the tables.".to_owned(),
            "The places follow from the hands, and the prizes add up to the buy-ins.".to_owned(),
        ])
    }

    fn place_of(&self, player: &PlayerId) -> Option<&Place> {
        self.places.iter().find(|place| place.player == *player)
    }

    fn starting_field(&self) -> Result<Vec<Contestant>, &'static str> {
        let distinct = std::collections::BTreeSet::from_iter(&self.entrants).len();
        let is_sound = distinct == self.entrants.len() && distinct <= MAX_PLAYERS;
        ensure(is_sound, "The entrants are too many, or one is listed twice.")?;
        let contestant = |player: &PlayerId| {
            let Place { player, name, bot, .. } = self.place_of(player)?.clone();
            Some(Contestant {
                player,
                name,
                bot,
                entries: 1,
                chips: self.settings.stack,
                out: None,
            })
        };
        self.entrants.iter().map(contestant).collect::<Option<_>>().ok_or("A player has no place.")
    }

    fn carry_stacks(&self, hand: &PlayedHand, field: &mut [Contestant]) -> Result<(), String> {
        hand.proof.verify()?;
        let log = &hand.proof.log;
        let finishing = log.finishing_stacks.as_ref().ok_or("It was never finished.")?;
        for ((player, start), end) in log.players.iter().zip(&log.setup.stacks).zip(finishing) {
            let it = field.iter_mut().find(|it| it.player == player.id);
            let it = it.ok_or("Someone who never entered is dealt in.")?;
            if it.chips == 0 {
                (it.entries, it.chips) = (it.entries + 1, self.settings.stack);
            }
            ensure(it.chips == *start, "A stack does not follow from the hands before.")?;
            (it.chips, it.out) = (*end, (*end == 0).then_some((hand.round, *start)));
        }
        Ok(())
    }
}
