use super::*;

const DRAWS: u16 = 4_000;

/// The mean number of calls until a card has each pattern, with a new card and seed for each draw,
/// and the standard error of that mean.
fn mean_calls<const N: usize>(balls: Balls, patterns: [Pattern; N]) -> [(f64, f64); N] {
    let games = Deck::named(&DeckName::default(), balls).cards(1..=DRAWS).into_iter().map(|card| {
        let mut seed = Seed([0; 32]);
        seed.0[..2].copy_from_slice(&card.serial.number().to_be_bytes());
        (card, calling::draw(&seed, &[], balls))
    });
    let (games, counts) = (Vec::from_iter(games), Vec::from_iter(0..usize::from(balls.count())));
    patterns.map(|pattern| {
        let calls_to_win = |(card, order): &(Card, Vec<u8>)| {
            let wins =
                |calls| Judge::new(pattern, balls, &order[..calls]).verdict(&card.rows).is_win();
            counts.partition_point(|calls| !wins(*calls)) as f64
        };
        let (calls, draws) = (Vec::from_iter(games.iter().map(calls_to_win)), f64::from(DRAWS));
        let mean = calls.iter().sum::<f64>() / draws;
        (mean, calls.iter().map(|it| (it - mean).powi(2)).sum::<f64>().sqrt() / draws)
    })
}

/// The same mean without any draws: it adds up, over every set of shapes, the wait for all of their
/// numbers, by inclusion and exclusion.
fn exact_calls(balls: Balls, pattern: Pattern) -> f64 {
    let (shapes, card) = (pattern.shapes(balls), paper_card(balls, 1));
    let term = |chosen: u32| {
        let is_covered = |at: &usize| {
            card.rows.squares()[*at].is_some()
                && (0..shapes.len()).any(|it| chosen >> it & 1 == 1 && shapes[it].contains(*at))
        };
        let needed = (0..card.rows.squares().len()).filter(is_covered).count() as f64;
        let sign = if chosen.count_ones() % 2 == 1 { 1.0 } else { -1.0 };
        sign * needed * f64::from(balls.count() + 1) / (needed + 1.0)
    };
    (1..1 << shapes.len()).map(term).sum()
}

fn assert_means<const N: usize>(balls: Balls, patterns: [Pattern; N], figures: [f64; N]) {
    for (at, (mean, error)) in mean_calls(balls, patterns).into_iter().enumerate() {
        assert!(
            (exact_calls(balls, patterns[at]) - figures[at]).abs() < 0.00051,
            "{}",
            patterns[at]
        );
        assert!((mean - figures[at]).abs() < 3.0 * error && error < 0.25, "{mean} ± {error}");
    }
}

#[test]
fn a_75_ball_line_takes_its_exact_number_of_calls() {
    assert_means(Balls::SEVENTY_FIVE, [Pattern::Line], [41.369]);
}

#[test]
fn the_90_ball_prizes_take_their_exact_numbers_of_calls() {
    let prizes = [Pattern::Line, Pattern::TwoLines, Pattern::FullHouse];
    assert_means(Balls::NINETY, prizes, [64.631, 77.557, 85.313]);
}

#[test]
fn each_pattern_has_its_shapes() {
    let drawn = |pattern: Pattern| {
        let shapes = pattern.shapes(Balls::SEVENTY_FIVE);
        (shapes.len(), Pattern::Drawn(shapes[0]).to_string())
    };
    for (name, count, first) in [
        ("line", 12, "xxxxx/...../...../...../....."),
        ("two_lines", 66, "xxxxx/xxxxx/...../...../....."),
        ("four_corners", 1, "x...x/...../...../...../x...x"),
        ("x", 1, "x...x/.x.x./..x../.x.x./x...x"),
        ("frame", 1, "xxxxx/x...x/x...x/x...x/xxxxx"),
        ("full_house", 1, "xxxxx/xxxxx/xxxxx/xxxxx/xxxxx"),
        ("xx.../xx.../...../...../....x", 1, "xx.../xx.../...../...../....x"),
    ] {
        let pattern: Pattern = name.parse().unwrap();
        assert_eq!((pattern.to_string(), drawn(pattern)), (name.into(), (count, first.into())));
    }
    assert_eq!(Pattern::Line.shapes(Balls::THIRTY).len(), 8);
}

#[test]
fn bad_settings_are_refused_by_name() {
    let centre = "...../...../..x../...../.....";
    for (options, code) in [
        (json!({ "balls": 80 }), "invalid_balls"),
        (json!({ "prizes": [] }), "invalid_prizes"),
        (json!({ "prizes": vec!["line"; 7] }), "invalid_prizes"),
        (json!({ "prizes": ["house"] }), "invalid_pattern"),
        (json!({ "balls": 90, "prizes": ["x"] }), "unsuitable_pattern"),
        (json!({ "prizes": [centre] }), "empty_pattern"),
        (json!({ "prizes": [{ "pattern": "x", "name": "a\nb" }] }), "invalid_prize_name"),
        (json!({ "prizes": [{ "pattern": "x", "share": 0 }] }), "invalid_share"),
        (json!({ "cards_each": 0 }), "invalid_cards_each"),
        (json!({ "cards_each": 257 }), "invalid_cards_each"),
        (json!({ "call_interval_ms": 2_999 }), "invalid_interval"),
        (json!({ "price": u64::MAX }), "invalid_price"),
        (json!({ "deck": " " }), "invalid_deck"),
        (json!({ "paper": "9-3" }), "invalid_paper"),
        (json!({ "paper_cards": u64::MAX }), "invalid_paper"),
        (json!({ "paper_cards": 6_001 }), "too_much_paper"),
        (json!({ "paper_cards": 1, "paper": "1" }), "paper_twice"),
    ] {
        assert_eq!(refusal(settings(options)), code);
    }
}
