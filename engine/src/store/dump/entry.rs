//! One Redis key in a backup.

use redis::Pipeline;

use crate::{Error, Result, store::keys};

/// Must be even, so that a field and its value, or a score and its member, stay in one command.
const VALUES_PER_COMMAND: usize = 1000;

/// Each type of key, with the command and arguments that read it and the command that writes it.
static KINDS: [Kind; 5] = [
    Kind { name: "string", read: &["GET"], write: "SET" },
    Kind { name: "hash", read: &["HGETALL"], write: "HSET" },
    Kind { name: "list", read: &["LRANGE", "0", "-1"], write: "RPUSH" },
    Kind { name: "set", read: &["SMEMBERS"], write: "SADD" },
    Kind { name: "zset", read: &["ZRANGE", "0", "-1", "WITHSCORES"], write: "ZADD" },
];

pub(super) struct Kind {
    name: &'static str,
    read: &'static [&'static str],
    write: &'static str,
}

/// One key as plain values. Redis's own `DUMP` would not load into an older Redis, nor always
/// into Valkey.
pub struct Entry {
    pub(super) name: Vec<u8>,
    kind: &'static Kind,
    /// The time left, not the time of expiry, so that keys such as room codes are still there when
    /// an old backup is restored. Negative for no expiry.
    ttl_ms: i64,
    values: Vec<Vec<u8>>,
}

impl Kind {
    pub fn named(name: &[u8]) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.name.as_bytes() == name)
    }

    pub fn read(&self, key: &[u8], reads: &mut Pipeline) {
        reads.cmd(self.read[0]).arg(key).arg(&self.read[1..]);
    }
}

impl Entry {
    pub(super) fn new(
        name: Vec<u8>,
        kind: &'static Kind,
        ttl_ms: i64,
        mut values: Vec<Vec<u8>>,
    ) -> Self {
        if kind.name == "zset" {
            // `ZRANGE` returns each score after its member, but `ZADD` takes it before.
            values.chunks_exact_mut(2).for_each(|pair| pair.swap(0, 1));
        }
        Self { name, kind, ttl_ms, values }
    }

    /// The name, the type, the time to live and then the values.
    pub fn into_fields(self) -> Vec<Vec<u8>> {
        let head = [self.name, self.kind.name.into(), self.ttl_ms.to_string().into()];
        head.into_iter().chain(self.values).collect()
    }

    pub fn from_fields(fields: Vec<Vec<u8>>) -> Result<Self> {
        let mut fields = fields.into_iter();
        let parse = move || {
            let name = fields.next().filter(|name| keys::is_ours(name))?;
            let kind = Kind::named(&fields.next()?)?;
            let ttl_ms = str::from_utf8(&fields.next()?).ok()?.parse().ok()?;
            Some(Self { name, kind, ttl_ms, values: fields.collect() })
        };
        parse().ok_or_else(|| Error::Internal("it holds a key that is not a hall's".into()))
    }

    pub fn bytes(&self) -> usize {
        self.values.iter().map(Vec::len).sum()
    }

    pub(super) fn write(&self, writes: &mut Pipeline) {
        for values in self.values.chunks(VALUES_PER_COMMAND) {
            writes.cmd(self.kind.write).arg(&self.name).arg(values);
        }
        if self.ttl_ms >= 0 {
            writes.pexpire(&self.name, self.ttl_ms);
        }
    }
}
