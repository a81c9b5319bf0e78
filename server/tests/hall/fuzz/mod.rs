//! Seeded fuzzing of every endpoint and parser. Nothing may panic, and a refused request must
//! change nothing.
//!
//! `FUZZ_SEED` gives other cases.

mod endpoints;
mod parsers;

use parlour_rules::fair::Dice;
use serde_json::{Value, json};

struct Mutator(Dice);

impl Mutator {
    fn new(purpose: &str) -> Self {
        Self(crate::chaos::dice(&std::env::var("FUZZ_SEED").unwrap_or_default(), purpose))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound as u32) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    fn odd_value(&mut self) -> Value {
        let values = json!([
            null, true, 0, 1, 2, -1, 9, 51, 255, 256, 65_535, 65_536, u32::MAX, i64::MAX, i64::MIN,
            u64::MAX, 0.5, 1e308, "", " ", "\0", "a\r\nb", "é\u{202e}🦉", "../..", "%", "{0} *", "-1",
            "x".repeat(300), "é".repeat(32), "00000000-0000-4000-8000-00000000ffff", [], {}, [[]],
            [0, 0], { "type": 1 },
        ]);
        self.pick(values.as_array().unwrap()).clone()
    }

    /// Changes one part of a document, and leaves it well formed.
    fn mutate_value(&mut self, value: &mut Value) {
        let goes_deeper = self.below(12) > 0;
        match value {
            Value::Object(fields) if !fields.is_empty() => {
                let name = fields.keys().nth(self.below(fields.len())).unwrap().clone();
                if goes_deeper {
                    self.mutate_value(&mut fields[&name])
                } else {
                    drop(fields.remove(&name))
                }
            }
            Value::Array(items) if !items.is_empty() => {
                let at = self.below(items.len());
                match self.below(6) {
                    0 => items.truncate(at),
                    1 => items.push(items[at].clone()),
                    _ => self.mutate_value(&mut items[at]),
                }
            }
            _ => *value = self.odd_value(),
        }
    }

    /// Cuts, repeats or overwrites a few stretches of bytes, or returns noise.
    fn corrupt(&mut self, text: &str) -> Vec<u8> {
        if self.below(8) == 0 {
            return (0..self.below(200)).map(|_| self.below(256) as u8).collect();
        }
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..=self.below(3) {
            let start = self.below(bytes.len() + 1);
            let stretch = start..bytes.len().min(start + self.below(8));
            let new = match self.below(4) {
                0 => Vec::new(),
                1 => bytes[stretch.clone()].repeat(3),
                2 => vec![self.below(256) as u8],
                _ => self.odd_value().to_string().into_bytes(),
            };
            bytes.splice(stretch, new);
        }
        bytes
    }

    /// A document that is mostly well formed but wrong, and sometimes not JSON at all.
    fn mutate(&mut self, document: &Value) -> Vec<u8> {
        let mut document = document.clone();
        for _ in 0..self.below(4) {
            self.mutate_value(&mut document);
        }
        let text = document.to_string();
        if self.below(5) == 0 { self.corrupt(&text) } else { text.into_bytes() }
    }
}
