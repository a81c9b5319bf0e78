use toml::de::{DeTable, DeValue};

use super::{FORFEIT, replay::Line};
use crate::{
    Coins,
    poker::{Card, Hand, Setup},
};

/// One hand of a file: its label, and the hand or what is wrong with it.
pub struct Entry {
    pub label: String,
    pub history: Result<History, String>,
}

/// A well-formed hand. Whether its actions are legal shows when it is replayed.
pub struct History {
    pub(super) start: Hand,
    pub(super) lines: Vec<Line>,
    /// The chips in one of the file's units: 1, or a power of ten if it has fractions.
    pub(super) scale: Coins,
    /// The small and the big bet of a fixed-limit hand.
    pub(super) limits: Option<[Coins; 2]>,
    pub(super) starting_stacks: Vec<Coins>,
}

/// What a stack of `inf` plays as: more than anyone can bet, and low enough to add up.
pub(super) const UNKNOWN_STACK: Coins = 1 << 53;
/// A hand is counted in the first of these that holds all its amounts.
const SCALES: [Coins; 4] = [1, 100, 10_000, 100_000_000];
const MAX_LINE_BYTES: usize = 1 << 20;

/// Reads a `.phh` or `.phhs` file. The hands come in the order in which they are written.
pub fn read(text: &str) -> Result<Vec<Entry>, String> {
    let text = text.trim_start_matches('\u{feff}');
    // The parser takes seconds and gigabytes to find out that such a text is not TOML.
    if let Some(at) = text.lines().position(|it| it.len() > MAX_LINE_BYTES || it.contains('\0')) {
        return Err(format!("not TOML at line {}: it is over 1 MB long, or is not text", at + 1));
    }
    let file = DeTable::parse(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        format!("not TOML at line {}: {}", before.split('\n').count(), error.message())
    })?;
    let file = file.get_ref();
    if file.is_empty() {
        return Err("there are no hands in it".into());
    }
    if file.contains_key("variant") || !file.values().any(|value| value.get_ref().is_table()) {
        return Ok(vec![Entry { label: "1".into(), history: history(file) }]);
    }
    let mut hands: Vec<_> = file.iter().collect();
    hands.sort_by_key(|(label, _)| label.span().start);
    let entries = hands.into_iter().map(|(label, hand)| Entry {
        label: label.get_ref().to_string(),
        history: hand.get_ref().as_table().ok_or("it is not a table".into()).and_then(history),
    });
    Ok(entries.collect())
}

fn history(hand: &DeTable) -> Result<History, String> {
    match field(hand, "variant")?.as_str() {
        Some("NT" | "FT") => {}
        Some(other) => {
            return Err(format!("variant {other:?} is not Texas hold'em (\"NT\" or \"FT\")"));
        }
        None => return Err("variant must be text".into()),
    }
    let fitting = SCALES.into_iter().find_map(|scale| scaled_history(hand, scale).ok());
    fitting.map_or_else(|| scaled_history(hand, 100), Ok)
}

fn scaled_history(hand: &DeTable, scale: Coins) -> Result<History, String> {
    let signed = |name| -> Result<Vec<i64>, String> {
        list(hand, name)?.map(|value| number(value, name, scale)).collect()
    };
    let unsigned =
        |name, amount| Coins::try_from(amount).map_err(|_| format!("{name} is negative"));
    let amounts = |name| -> Result<Vec<Coins>, String> {
        signed(name)?.into_iter().map(|amount| unsigned(name, amount)).collect()
    };
    let amount = |name| unsigned(name, number(field(hand, name)?, name, scale)?);
    let stacks = list(hand, "starting_stacks")?.map(|stack| match stack {
        DeValue::Float(stack) if matches!(stack.as_str(), "inf" | "+inf") => Ok(UNKNOWN_STACK),
        _ => unsigned("starting_stacks", number(stack, "starting_stacks", scale)?),
    });
    let (stacks, mut antes) = (stacks.collect::<Result<Vec<_>, _>>()?, amounts("antes")?);
    let limits = match field(hand, "variant")?.as_str() {
        Some("FT") => Some([amount("small_bet")?, amount("big_bet")?]),
        _ => None,
    };
    let mut forced = signed("blinds_or_straddles")?;
    if stacks.len() == 2 {
        antes.reverse();
        forced.reverse();
    }
    let trimming = field(hand, "ante_trimming_status").map_or(Some(false), DeValue::as_bool);
    let setup = Setup {
        stacks,
        antes,
        blinds: forced.iter().map(|blind| blind.max(&0).unsigned_abs()).collect(),
        posts: forced.iter().map(|blind| blind.min(&0).unsigned_abs()).collect(),
        min_bet: limits.map_or_else(|| amount("min_bet"), |[small, _]| Ok(small))?,
        dead_antes: !trimming.ok_or("ante_trimming_status must be true or false")?,
    };
    let lines = list(hand, "actions")?.enumerate().map(|(index, action)| {
        let text = action.as_str().ok_or_else(|| format!("action {index} must be text"))?;
        line(text, scale).map_err(|cause| format!("action {index} ({text:?}): {cause}"))
    });
    let start = Hand::new(&setup).map_err(|refusal| refusal.message)?;
    let lines = lines.collect::<Result<_, _>>()?;
    Ok(History { start, lines, scale, limits, starting_stacks: setup.stacks })
}

fn field<'a>(hand: &'a DeTable, name: &str) -> Result<&'a DeValue<'a>, String> {
    hand.get(name).map(|value| value.get_ref()).ok_or_else(|| format!("{name} is missing"))
}

fn list<'a>(
    hand: &'a DeTable,
    name: &str,
) -> Result<impl Iterator<Item = &'a DeValue<'a>> + use<'a>, String> {
    let values = field(hand, name)?.as_array().ok_or_else(|| format!("{name} must be a list"))?;
    Ok(values.iter().map(|value| value.get_ref()))
}

fn number(value: &DeValue, name: &str, scale: Coins) -> Result<i64, String> {
    let amount = match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
            .ok()
            .and_then(|whole| whole.checked_mul(scale as i64)),
        DeValue::Float(fraction) => decimal(fraction.as_str(), scale),
        _ => None,
    };
    amount.ok_or_else(|| format!("{name} must hold amounts with at most eight decimal places"))
}

/// Programs that add up floats write 0.30000000000000004 for 0.3, so an error of that size is allowed.
fn decimal(text: &str, scale: Coins) -> Option<i64> {
    let chips = text.parse::<f64>().ok()? * scale as f64;
    let is_whole = (chips - chips.round()).abs() <= chips.abs() * 1e-13;
    (is_whole && chips.abs() < UNKNOWN_STACK as f64).then(|| chips.round() as i64)
}

fn line(text: &str, scale: Coins) -> Result<Line, String> {
    let (text, comment) = text.split_once('#').unwrap_or((text, ""));
    Ok(match text.split_whitespace().collect::<Vec<_>>()[..] {
        [] => Line::Comment,
        ["d", "dh", player, hole] => Line::Deal(position(player)?, cards(hole)?),
        ["d", "db", board] => Line::Board(cards(board)?),
        [player, "f"] if comment.trim() == FORFEIT => Line::Forfeit(position(player)?),
        [player, "f"] => Line::Fold(position(player)?),
        [player, "cc"] => Line::CheckOrCall(position(player)?),
        [player, "cbr", amount] => {
            let to = decimal(amount, scale).and_then(|to| to.try_into().ok());
            Line::BetOrRaise(position(player)?, to.ok_or("that is not an amount of chips")?)
        }
        [player, "sm"] => Line::Muck(position(player)?),
        [player, "sm", "-"] => Line::Show(position(player)?, [None; 2]),
        [player, "sm", hole] => Line::Show(position(player)?, pair(hole)?),
        _ => return Err("that is not an action of hold'em".into()),
    })
}

fn position(player: &str) -> Result<usize, String> {
    let number = player.strip_prefix('p').and_then(|number| number.parse::<usize>().ok());
    number.and_then(|number| number.checked_sub(1)).ok_or("a player is written like p1".into())
}

fn pair(text: &str) -> Result<[Option<Card>; 2], String> {
    cards(text)?.try_into().map_err(|_| "a player holds two cards".into())
}

fn cards(text: &str) -> Result<Vec<Option<Card>>, String> {
    let card = |code: &[u8]| match code {
        [b'?', _] | [_, b'?'] => Ok(None),
        _ => String::from_utf8_lossy(code).parse().map(Some),
    };
    let cards: Result<_, crate::Refusal> = text.as_bytes().chunks(2).map(card).collect();
    cards.map_err(|refusal| refusal.message)
}
