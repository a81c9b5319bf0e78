//! Hand values from bit tricks on four suit masks, so there are no tables to download.

use super::{Card, card::face_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

/// The value of the best five of up to seven cards. The greater rank wins.
///
/// ```
/// # use parlour_rules::poker::{Card, Rank};
/// let wheel = ["As", "2d", "3c", "4c", "5h", "Kd"].map(|card| card.parse::<Card>().unwrap());
/// assert_eq!(Rank::of(&wheel).name(), "Straight, five high");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    category: Category,
    /// A bit for each face that makes the category.
    made: u16,
    /// A bit for each face that breaks ties.
    kickers: u16,
}

impl Rank {
    pub fn of(cards: &[Card]) -> Self {
        let mut suits = [0u16; 4];
        for card in cards {
            suits[card.suit() as usize] |= 1 << card.face();
        }
        let [c, d, h, s] = suits;
        let any = c | d | h | s;
        let two_or_more = (c & d) | (h & s) | ((c | d) & (h | s));
        let three_or_more = (c & d & (h | s)) | (h & s & (c | d));
        let four = c & d & h & s;
        let flush = suits.into_iter().find(|suit| suit.count_ones() >= 5).unwrap_or(0);
        let rank = |category, made: u16, from: u16, count| Self {
            category,
            made,
            kickers: highest(from & !made, count),
        };

        if let Some(top) = straight(flush) {
            rank(Category::StraightFlush, top, 0, 0)
        } else if four != 0 {
            rank(Category::FourOfAKind, four, any, 1)
        } else if three_or_more != 0 && two_or_more.count_ones() >= 2 {
            rank(Category::FullHouse, highest(three_or_more, 1), two_or_more, 1)
        } else if flush != 0 {
            rank(Category::Flush, highest(flush, 5), 0, 0)
        } else if let Some(top) = straight(any) {
            rank(Category::Straight, top, 0, 0)
        } else if three_or_more != 0 {
            rank(Category::ThreeOfAKind, three_or_more, any, 2)
        } else if two_or_more.count_ones() >= 2 {
            rank(Category::TwoPair, highest(two_or_more, 2), any, 1)
        } else if two_or_more != 0 {
            rank(Category::Pair, two_or_more, any, 3)
        } else {
            rank(Category::HighCard, highest(any, 5), 0, 0)
        }
    }

    pub fn category(self) -> Category {
        self.category
    }

    /// The face by which this hand beats another that has the same [name](Self::name).
    ///
    /// ```
    /// # use parlour_rules::poker::{Card, Rank};
    /// let rank = |cards: [&str; 5]| Rank::of(&cards.map(|card| card.parse::<Card>().unwrap()));
    /// let (queen, jack) = (rank(["Ks", "Kd", "Ah", "Qc", "2d"]), rank(["Ks", "Kc", "Ah", "Jc", "2d"]));
    /// assert_eq!((queen.kicker_over(jack), jack.kicker_over(queen)), (Some("queen"), None));
    /// ```
    pub fn kicker_over(self, other: Self) -> Option<&'static str> {
        self.kicker_face_over(other).map(face_name)
    }

    /// [`Rank::kicker_over`] as a number like [`Card::face`]'s.
    pub fn kicker_face_over(self, other: Self) -> Option<u8> {
        let differing = (self.made | self.kickers) ^ (other.made | other.kickers);
        let same_name = (self.category, self.faces()) == (other.category, other.faces());
        (self > other && same_name && differing != 0).then(|| top_face(differing))
    }

    /// The faces in the hand's name, as numbers like [`Card::face`]'s: the top one, and the lower
    /// pair of two pair or the pair of a full house. With [`Rank::category`] they name the hand in
    /// any language. A straight flush whose top is the ace is a royal flush.
    ///
    /// ```
    /// # use parlour_rules::poker::{Card, Category, Rank};
    /// let rank = Rank::of(&["2s", "2d", "2c", "As", "Ad"].map(|card| card.parse::<Card>().unwrap()));
    /// assert_eq!((rank.category(), rank.faces()), (Category::FullHouse, (0, Some(12))));
    /// ```
    pub fn faces(self) -> (u8, Option<u8>) {
        let second = match self.category {
            Category::TwoPair => Some(self.made ^ highest(self.made, 1)),
            Category::FullHouse => Some(self.kickers),
            _ => None,
        };
        (top_face(self.made), second.map(top_face))
    }

    /// What a dealer would say, such as "Two pair, kings and sixes".
    pub fn name(self) -> String {
        let plural = |face| match face_name(face) {
            "six" => "sixes".to_owned(),
            name => format!("{name}s"),
        };
        let (top, second) = self.faces();
        let (top, tops, seconds) =
            (face_name(top), plural(top), second.map(plural).unwrap_or_default());
        match self.category {
            Category::HighCard => format!("High card, {top}"),
            Category::Pair => format!("Pair of {tops}"),
            Category::TwoPair => format!("Two pair, {tops} and {seconds}"),
            Category::ThreeOfAKind => format!("Three {tops}"),
            Category::Straight => format!("Straight, {top} high"),
            Category::Flush => format!("Flush, {top} high"),
            Category::FullHouse => format!("Full house, {tops} over {seconds}"),
            Category::FourOfAKind => format!("Four {tops}"),
            Category::StraightFlush if top == "ace" => "Royal flush".to_owned(),
            Category::StraightFlush => format!("Straight flush, {top} high"),
        }
    }
}

/// The five cards that play.
pub fn best_five(cards: &[Card]) -> Vec<Card> {
    let best = Rank::of(cards);
    let mut kept = cards.to_vec();
    for card in cards {
        let rest: Vec<Card> = kept.iter().copied().filter(|other| other != card).collect();
        if rest.len() >= 5 && Rank::of(&rest) == best {
            kept = rest;
        }
    }
    kept
}

fn top_face(faces: u16) -> u8 {
    faces.checked_ilog2().unwrap_or(0) as u8
}

fn highest(mut faces: u16, count: u32) -> u16 {
    while faces.count_ones() > count {
        faces &= faces - 1;
    }
    faces
}

/// The bit of the top card of the best five in a row.
fn straight(faces: u16) -> Option<u16> {
    // Everything moves up one place, so that the ace can also stand below the two.
    let row = (faces << 1) | (faces >> 12);
    let lows = row & (row >> 1) & (row >> 2) & (row >> 3) & (row >> 4);
    (lows != 0).then(|| highest(lows, 1) << 3)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::fair::Seed;

    fn each_hand(hand: &mut Vec<Card>, rest: &[Card], visit: &mut impl FnMut(&[Card])) {
        if hand.len() == 5 {
            return visit(hand);
        }
        for (index, card) in rest.iter().enumerate() {
            hand.push(*card);
            each_hand(hand, &rest[index + 1..], visit);
            hand.pop();
        }
    }

    #[test]
    fn all_five_card_hands_fall_into_the_known_counts() {
        let (mut counts, mut values, mut last) = ([0; 9], BTreeSet::new(), None);
        each_hand(&mut Vec::new(), &Card::deck(), &mut |hand| {
            let rank = Rank::of(hand);
            counts[rank.category() as usize] += 1;
            // Neighbours mostly share a value, and the set is the slow part.
            if last.replace(rank) != Some(rank) {
                values.insert(rank);
            }
        });
        assert_eq!(counts, [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]);
        assert_eq!(values.len(), 7_462);
    }

    #[test]
    fn seven_card_hands_are_ordered_as_the_poker_crate_orders_them() {
        let evaluator = ::poker::Evaluator::new();
        let mut dice = Seed([1; 32]).dice("test", &[]);
        let deck = Card::deck();
        // Short decks make the rare categories common.
        let hearts_and_spades = deck.into_iter().filter(|card| card.suit() as u8 >= 2).collect();
        let mut decks: [Vec<Card>; 3] = [deck.into(), deck[32..].into(), hearts_and_spades];
        let mut hands = Vec::new();
        for round in 0..12_000 {
            let deck = &mut decks[round % 3];
            dice.shuffle(deck);
            let cards = &deck[..7];
            let theirs: Vec<::poker::Card> =
                cards.iter().map(|card| card.code().parse().unwrap()).collect();
            let five = best_five(cards);
            assert_eq!((five.len(), Rank::of(&five)), (5, Rank::of(cards)), "{cards:?}");
            hands.push((Rank::of(cards), evaluator.evaluate_five(theirs).unwrap(), five));
        }
        hands.sort_by_key(|hand| hand.0);
        for pair in hands.windows(2) {
            let (ours, theirs) = (pair[0].0.cmp(&pair[1].0), pair[0].1.cmp(&pair[1].1));
            assert_eq!(ours, theirs, "{:?} against {:?}", pair[0].2, pair[1].2);
        }
        let categories: BTreeSet<_> = hands.iter().map(|hand| hand.0.category()).collect();
        assert_eq!(categories.len(), 9);
    }

    #[test]
    fn hands_are_named_as_a_dealer_would() {
        for (cards, name) in [
            ("As Kd", "High card, ace"),
            ("6s 6d", "Pair of sixes"),
            ("Ks Kd 6s 6d 2c 2d Ah", "Two pair, kings and sixes"),
            ("9s 9d 9c Qs Qd Qc 2c", "Full house, queens over nines"),
            ("As 2s 3s 4s 5s 6d", "Straight flush, five high"),
            ("As Ks Qs Js Ts", "Royal flush"),
        ] {
            let cards: Vec<Card> = cards.split(' ').map(|card| card.parse().unwrap()).collect();
            assert_eq!(Rank::of(&cards).name(), name);
        }
    }
}
