//! Declaring and calling the Lua scripts in `lua/`.

use std::sync::OnceLock;

use redis::{Cmd, ToRedisArgs};

/// Declares the script `lua/<name>.lua`, after the named helpers from `lua/lib/`. Unless it is
/// `keyless`, which means that it touches no key, it starts with the check in `migration.lua`.
macro_rules! script {
    ($name:literal $(, $helper:literal)*) => {
        $crate::store::script!(keyless $name, "migration" $(, $helper)*)
    };
    (keyless $name:literal $(, $helper:literal)*) => {
        $crate::store::Script::new(concat!(
            $(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/lua/lib/", $helper, ".lua")),)*
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/lua/", $name, ".lua")),
        ))
    };
}
pub(crate) use script;

/// A Lua script. Redis does not roll back a script that fails, so each does its checks before its
/// writes.
pub(crate) struct Script {
    source: &'static str,
    hash: OnceLock<String>,
}

/// One run of a script. All its keys must be in one shard.
///
/// The redis crate's own invocation loads a missing script onto every master, which fails while
/// any of them is down; this one sends the source only to the master that asked for it.
pub(crate) struct Call {
    script: &'static Script,
    keys: Vec<String>,
    args: Vec<Vec<u8>>,
}

impl Script {
    pub const fn new(source: &'static str) -> Self {
        Self { source, hash: OnceLock::new() }
    }

    pub fn call(&'static self) -> Call {
        Call { script: self, keys: Vec::with_capacity(8), args: Vec::with_capacity(12) }
    }
}

impl Call {
    /// A call that only runs what is given to [`Call::write`].
    pub fn transaction() -> Self {
        static TRANSACTION: Script = script!("transaction", "writes");
        TRANSACTION.call()
    }

    pub fn key(&mut self, key: String) -> &mut Self {
        self.keys.push(key);
        self
    }

    pub fn arg(&mut self, arg: impl ToRedisArgs) -> &mut Self {
        arg.write_redis_args(&mut self.args);
        self
    }

    /// Adds a command for the script's `apply_writes` to run once its checks have passed.
    pub fn write(&mut self, command: &str, key: String, args: impl ToRedisArgs) -> &mut Self {
        let args = args.to_redis_args();
        let key_number = self.keys.len() + 1;
        self.key(key).arg(command).arg(key_number).arg(args.len()).args.extend(args);
        self
    }

    pub(super) fn by_hash(&self) -> Cmd {
        let Script { source, hash } = self.script;
        self.command("EVALSHA", hash.get_or_init(|| redis::Script::new(source).get_hash().into()))
    }

    pub(super) fn by_source(&self) -> Cmd {
        self.command("EVAL", self.script.source)
    }

    fn command(&self, verb: &str, script: &str) -> Cmd {
        let bytes = self.keys.len() * 64 + self.args.iter().map(Vec::len).sum::<usize>() + 64;
        let mut command = Cmd::with_capacity(self.keys.len() + self.args.len() + 3, bytes);
        command.arg(verb).arg(script).arg(self.keys.len()).arg(&self.keys).arg(&self.args);
        command
    }
}
