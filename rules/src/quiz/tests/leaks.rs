//! Nothing that a player can see may beat a blind guess.

use proptest::prelude::*;

use super::*;
use crate::{fair::Digest, quiz::draw::Draw};

/// Every question of a game, with the birds that came before it.
fn game(number: u32, setup: &Setup, clip_counts: &[u8]) -> Vec<(Draw, Vec<SpeciesId>)> {
    let seed = Seed(Digest::of("test", &[&number.to_be_bytes()]).0);
    let mut asked = Vec::new();
    let next = |_| {
        let draw = Draw::next(seed, setup, clip_counts, &asked).unwrap();
        let before = asked.clone();
        asked.push(draw.bird);
        (draw, before)
    };
    (0..setup.length).map(next).collect()
}

fn sorted(draw: &Draw) -> Vec<SpeciesId> {
    let mut ids = draw.options.clone();
    ids.sort_unstable();
    ids
}

fn place(ids: &[SpeciesId], bird: SpeciesId) -> usize {
    ids.iter().position(|id| *id == bird).unwrap()
}

fn is_even(places: impl Iterator<Item = usize>, options: usize) -> bool {
    let mut counts = vec![0.0; options];
    places.for_each(|place| counts[place] += 1.0);
    let expected = counts.iter().sum::<f64>() / options as f64;
    assert!(expected > 20.0, "too few samples");
    let chi_squared: f64 = counts.iter().map(|n: &f64| (n - expected).powi(2) / expected).sum();
    // The 99.99th percentile for 4 degrees of freedom.
    chi_squared < 23.5
}

#[test]
fn neither_position_nor_id_nor_place_in_the_list_points_at_the_answer() {
    // Uneven media must not favour a bird either. The first and the last can be asked.
    let clip_counts = [1, 8, 0, 2, 1, 0, 0, 5, 1, 1, 3, 0, 1, 8, 1];
    for level in [Level::Beginner, Level::Advanced] {
        let setup = Setup { level, length: 5, ..Setup::default() };
        let draws: Vec<_> = (0..1500).flat_map(|n| game(n, &setup, &clip_counts)).collect();
        // The last two slices are the ends of the list, where a window cannot be centred.
        for holding in [None, Some(8), Some(1), Some(15)] {
            let slice = draws.iter().map(|(draw, _)| draw);
            let slice = slice.filter(|draw| holding.is_none_or(|id| draw.options.contains(&id)));
            let shown = slice.clone().map(|draw| place(&draw.options, draw.bird));
            let ranked = slice.map(|draw| place(&sorted(draw), draw.bird));
            assert!(is_even(shown, level.options()), "{level:?} {holding:?}");
            assert!(is_even(ranked, level.options()), "{level:?} {holding:?}");
        }
    }
}

#[test]
fn a_player_who_has_studied_thousands_of_games_still_guesses() {
    let setup = Setup { level: Level::Advanced, length: 1, ..Setup::default() };
    let draws: Vec<_> = (0..8000).flat_map(|n| game(n, &setup, &[1; 9])).collect();
    for start in 1..=5 {
        let window = draws.iter().filter(|(draw, _)| sorted(draw)[0] == start);
        assert!(is_even(window.map(|(draw, _)| usize::from(draw.bird - start)), 5), "{start}");
    }
    // The same check catches the obvious way to draw: the bird first, then two on either side.
    let centred = (0..900usize).map(|n| n % 9).map(|bird| bird - bird.saturating_sub(2).min(4));
    assert!(!is_even(centred, 5));
}

proptest! {
    #![proptest_config(sim::seeded(200))]

    #[test]
    fn no_option_can_be_ruled_out_while_enough_birds_are_left(
        number: u32,
        repeat: bool,
        advanced: bool,
        mut clip_counts in prop::collection::vec(0..3u8, 5..30),
    ) {
        clip_counts[2] = 1;
        let level = if advanced { Level::Advanced } else { Level::Beginner };
        let length = clip_counts.iter().filter(|count| **count > 0).count() as u16;
        let setup = Setup { level, length, repeat, ..Setup::default() };
        for (draw, asked) in game(number, &setup, &clip_counts) {
            let open: Vec<_> = (1..).zip(&clip_counts)
                .filter(|(id, count)| **count > 0 && (repeat || !asked.contains(id)))
                .map(|(id, _)| id)
                .collect();
            let mut ids = sorted(&draw);
            ids.dedup();
            prop_assert_eq!(ids.len(), level.options());
            prop_assert!(ids.contains(&draw.bird) && open.contains(&draw.bird));
            prop_assert!(draw.clip < clip_counts[usize::from(draw.bird) - 1]);
            if open.len() < level.options() {
                prop_assert!(open.iter().all(|id| ids.contains(id)));
            } else if advanced {
                prop_assert!(open.windows(5).any(|neighbours| neighbours == ids));
            } else {
                prop_assert!(ids.iter().all(|id| open.contains(id)));
            }
        }
    }

    #[test]
    fn others_see_the_same_whether_an_answer_was_right_or_wrong(seed: u64, level in 0..3usize) {
        let views = [true, false].map(|right| {
            let mut sim = started(Level::ALL[level], 3, 3, seed);
            sim.guess(1, right).unwrap();
            (sim.view(0), sim.room.view(None))
        });
        prop_assert_eq!(&views[0], &views[1]);
    }

    #[test]
    fn an_open_question_does_not_name_its_bird_file_or_author(seed: u64) {
        let sim = started(Level::Intermediate, 3, 2, seed);
        let shown = serde_json::to_string(&sim.view(0)).unwrap();
        let seed = String::from(sim.quiz().seed);
        for secret in ["Mésange", "Tit", "Parus", "Paridae", "file-", "Author", "example", &seed] {
            prop_assert!(!shown.contains(secret), "{secret} in {shown}");
        }
    }
}
