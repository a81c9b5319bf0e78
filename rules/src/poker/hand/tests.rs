use proptest::prelude::*;

use super::*;
use crate::fair::{Dice, Seed};

fn random_setup(dice: &mut Dice) -> Setup {
    let count = 2 + dice.below(8) as usize;
    let (ante, depth) = (Coins::from(dice.below(3)), [8, 40, 400][dice.below(3) as usize]);
    let mut blinds = vec![0; count];
    blinds[..2].copy_from_slice(if count == 2 { &[4, 2] } else { &[2, 4] });
    Setup {
        stacks: (0..count).map(|_| 1 + Coins::from(dice.below(depth))).collect(),
        antes: vec![ante; count],
        blinds,
        posts: vec![0; count],
        min_bet: 4,
        dead_antes: dice.below(2) == 0,
    }
}

/// Tries every player's every kind of move, with amounts on both sides of each limit.
fn assert_offers_are_exact(hand: &Hand, options: Options) {
    let (least, most) = options.raise.unwrap_or((hand.current_bet + hand.full_raise, 1));
    for position in 0..hand.players.len() {
        let mut moves = vec![
            (Action::Fold { position }, true),
            (Action::Check { position }, options.call == 0),
            (Action::Call { position, amount: options.call }, true),
            (Action::Call { position, amount: options.call + 1 }, false),
        ];
        let all_in = hand.players[position].bet + hand.players[position].stack;
        for to in [0, least - 1, least, most, most + 1, all_in, Coins::MAX] {
            let offered = options.raise.is_some() && (least..=most).contains(&to);
            moves.push((hand.bet_or_raise(position, to), offered));
        }
        for (action, offered) in moves {
            let mut after = hand.clone();
            let accepted = after.apply(&action).is_ok();
            assert_eq!(accepted, offered && hand.to_act() == Some(position), "{action:?}");
            assert_eq!(accepted, after != *hand, "only an accepted action changes the hand");
        }
    }
}

fn random_move(hand: &Hand, dice: &mut Dice) -> Option<Action> {
    let (position, options) = hand.to_act().zip(hand.options())?;
    assert_offers_are_exact(hand, options);
    Some(match (dice.below(10), options.raise) {
        (0 | 1, _) => Action::Fold { position },
        (2 | 3, Some((least, _))) => hand.bet_or_raise(position, least),
        (4, Some((_, most))) => hand.bet_or_raise(position, most),
        _ => hand.check_or_call(position),
    })
}

proptest! {
    #![proptest_config(crate::sim::seeded(600))]

    #[test]
    fn random_hands_end_with_every_chip_accounted_for(seed: [u8; 32]) {
        let mut dice = Seed(seed).dice("test", &[]);
        let setup = random_setup(&mut dice);
        let total: Coins = setup.stacks.iter().sum();
        let mut hand = Hand::new(&setup).unwrap();
        let mut deck = crate::poker::deck::shuffled(&Seed(seed), &[]).into_iter();
        for position in 0..setup.stacks.len() {
            hand.apply(&Action::Deal { position, cards: [deck.next(), deck.next()] }).unwrap();
        }
        for _ in 0..500 {
            prop_assert_eq!(hand.stacks().iter().sum::<Coins>() + hand.pot(), total);
            prop_assert_eq!(hand.pots().iter().map(|pot| pot.amount).sum::<Coins>(), hand.pot());
            if hand.is_over() {
                break;
            }
            let action = random_move(&hand, &mut dice).or_else(|| hand.next_reveal());
            let action = action.unwrap_or_else(|| Action::Board {
                cards: (0..hand.board_cards_due()).map(|_| deck.next()).collect(),
            });
            hand.apply(&action).unwrap();
        }
        prop_assert!(hand.is_over());
        prop_assert!(hand.players.iter().all(|player| player.is_in() || player.won == 0));
    }
}
