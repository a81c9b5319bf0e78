//! A change to the text of a view: `[keep, drop, "insert", ..., keep]`, counted in bytes.
//!
//! It names no field, and of a time or an amount it holds only the digits that differ. That makes it
//! about half the size of a patch by field names.

use std::{collections::BTreeMap, fmt::Write};

use serde_json::value::RawValue;

/// A shorter item of a list, such as a card or a count, may equal another by chance.
const DISTINCT_ITEM_BYTES: usize = 16;
/// Splitting a run of this length into two steps would not make a change shorter.
const SHORT_RUN_BYTES: usize = 4;
/// More short values than this may differ because a list has moved, which has a shorter change.
const MAX_SHORT_VALUES: usize = 6;
/// Texts are compared this many bytes at a time.
const BLOCK_BYTES: usize = 32;

/// The view that follows `view`. It is `None` if `change` was not made for that text, and the
/// client must then connect again for a whole view.
///
/// ```
/// use parlour_rules::wire::apply_change;
/// assert_eq!(apply_change(r#"{"pot":10}"#, r#"[7,1,"25",2]"#).unwrap(), r#"{"pot":250}"#);
/// assert_eq!(apply_change(r#"{"pot":100}"#, r#"[7,1,"25",2]"#), None);
/// ```
pub fn apply_change(view: &str, change: &str) -> Option<String> {
    let steps: Vec<&RawValue> = serde_json::from_str(change).ok()?;
    let (mut next, mut rest) = (String::with_capacity(view.len() + change.len()), view);
    let mut take = |count: &RawValue| {
        let taken;
        (taken, rest) = rest.split_at_checked(count.get().parse().ok()?)?;
        Some(taken)
    };
    for step in steps.chunks(3) {
        next += take(step[0])?;
        if let [_, drop, insert] = step {
            take(drop)?;
            next += &serde_json::from_str::<String>(insert.get()).ok()?;
        }
    }
    (rest.is_empty() && steps.len() % 3 == 1).then_some(next)
}

/// A change while it is being written.
#[derive(Clone, Debug, Default)]
pub(super) struct Change {
    steps: String,
    /// How many bytes have stayed the same since the last step.
    pub keep: usize,
}

impl Change {
    pub fn finish(self) -> String {
        format!("[{}{}]", self.steps, self.keep)
    }

    /// Adds the steps from one JSON value to another.
    pub fn add(&mut self, old: &str, new: &str) {
        if self.add_simple(old, new) {
            return;
        }
        let pairs = match (old.as_bytes().first(), new.as_bytes().first()) {
            (Some(b'{'), Some(b'{')) => paired_fields(old, new),
            (Some(b'['), Some(b'[')) => paired_items(old, new),
            _ => None,
        };
        let (mut old_at, mut new_at) = (0, 0);
        for (old_part, new_part) in pairs.unwrap_or_default() {
            let (old_start, new_start) = (offset(old_part, old), offset(new_part, new));
            if old_start >= old_at {
                self.replace(&old[old_at..old_start], &new[new_at..new_start]);
                self.add(old_part, new_part);
                (old_at, new_at) = (old_start + old_part.len(), new_start + new_part.len());
            }
        }
        self.replace(&old[old_at..], &new[new_at..]);
    }

    /// Adds the steps if the texts differ only in short values, such as counts and times, and then
    /// where something is put in or taken out. Most changes do, and finding those needs no parsing.
    fn add_simple(&mut self, mut old: &str, mut new: &str) -> bool {
        let (before, (mut same, end)) = ((self.steps.len(), self.keep), common_ends(old, new));
        for _ in 0..=MAX_SHORT_VALUES {
            self.keep += same;
            (old, new) = (&old[same..], &new[same..]);
            if old.len().min(new.len()) <= end + SHORT_RUN_BYTES {
                self.replace(old, new);
                return true;
            }
            match (rest_of_short_value(old), rest_of_short_value(new)) {
                (Some((old_value, old_rest)), Some((new_value, new_rest)))
                    if old_rest[..1] == new_rest[..1] =>
                {
                    self.replace(old_value, new_value);
                    (old, new, same) = (old_rest, new_rest, common_start(old_rest, new_rest));
                }
                _ => break,
            }
        }
        self.steps.truncate(before.0);
        self.keep = before.1;
        false
    }

    /// Adds one step, for what lies between the two texts' common start and end.
    fn replace(&mut self, old: &str, new: &str) {
        if old == new {
            return self.keep += old.len();
        }
        let (start, end) = common_ends(old, new);
        let (old, new) = (&old[start..], &new[start..]);
        let insert = serde_json::to_string(&new[..new.len() - end]).unwrap_or_default();
        _ = write!(self.steps, "{},{},{insert},", self.keep + start, old.len() - end);
        self.keep = end;
    }
}

/// Splits a text where the value that it starts in ends, unless that is far off or the value is an
/// object or a list.
fn rest_of_short_value(text: &str) -> Option<(&str, &str)> {
    let end = text.bytes().take(DISTINCT_ITEM_BYTES).position(|byte| b",:[]{}".contains(&byte))?;
    b",]}".contains(&text.as_bytes()[end]).then(|| text.split_at(end))
}

/// How many bytes of whole characters two texts share at their start.
fn common_start(old: &str, new: &str) -> usize {
    let [old_blocks, new_blocks] = [old, new].map(|it| it.as_bytes().as_chunks::<BLOCK_BYTES>().0);
    let mut start = same_count(old_blocks.iter(), new_blocks.iter()) * BLOCK_BYTES;
    start += same_count(old.bytes().skip(start), new.bytes().skip(start));
    while !old.is_char_boundary(start) {
        start -= 1;
    }
    start
}

/// The same, and how many they share after that at their end.
fn common_ends(old: &str, new: &str) -> (usize, usize) {
    let start = common_start(old, new);
    let (old, new) = (&old[start..], &new[start..]);
    let [old_blocks, new_blocks] = [old, new].map(|it| it.as_bytes().as_rchunks::<BLOCK_BYTES>().1);
    let mut end = same_count(old_blocks.iter().rev(), new_blocks.iter().rev()) * BLOCK_BYTES;
    end += same_count(old.bytes().rev().skip(end), new.bytes().rev().skip(end));
    while !old.is_char_boundary(old.len() - end) {
        end -= 1;
    }
    (start, end)
}

fn same_count<T: PartialEq>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).count()
}

fn offset(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The values of the fields that both objects have, in the new one's order.
fn paired_fields<'a>(old: &'a str, new: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let fields = |json| serde_json::from_str::<BTreeMap<&str, &RawValue>>(json).ok();
    let (old, new) = (fields(old)?, fields(new)?);
    let pairs = new.iter().filter_map(|(name, value)| Some((old.get(name)?.get(), value.get())));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_unstable_by_key(|(_, new)| new.as_ptr());
    Some(pairs)
}

/// The items of two lists side by side, leaving out those that were removed or inserted.
fn paired_items<'a>(old: &'a str, new: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let items = |json| serde_json::from_str::<Vec<&RawValue>>(json).ok();
    let find = |item: &RawValue, among: &[&RawValue]| {
        let is_distinct = item.get().len() >= DISTINCT_ITEM_BYTES;
        among.iter().position(|other| is_distinct && other.get() == item.get())
    };
    let (old, new) = (items(old)?, items(new)?);
    let (mut pairs, mut rest) = (Vec::with_capacity(new.len()), old.as_slice());
    for (at, item) in new.iter().enumerate() {
        let Some(first) = rest.first() else { break };
        let found = find(item, rest);
        if found.is_some() || find(first, &new[at..]).is_none() {
            let place = found.unwrap_or(0);
            pairs.push((rest[place].get(), item.get()));
            rest = &rest[place + 1..];
        }
    }
    Some(pairs)
}
