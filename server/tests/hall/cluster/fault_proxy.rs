//! A fault-injecting proxy between one node and Redis. It parses enough of Redis's protocol (RESP)
//! to know which script is being called, so the binary under test needs no hooks for faults.

use std::{
    collections::HashMap,
    io,
    ops::Range,
    sync::{Arc, Mutex},
};

use tokio::{
    io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
    sync::{oneshot, watch},
};

use crate::support::TIMEOUT;

#[derive(Clone, Copy, PartialEq)]
pub enum ProxyState {
    Open,
    /// Connections are closed, and new ones too.
    Cut,
    /// Traffic is held back, and is delivered once the proxy is open again.
    Stalled,
}

#[derive(Clone)]
pub struct FaultProxy(Arc<Shared>);

struct Shared {
    /// Each Redis server's port, and the proxy's port that leads to it.
    ports: Vec<(u16, u16)>,
    state: watch::Sender<ProxyState>,
    trigger: Mutex<Option<Trigger>>,
    rewrite: Mutex<Option<(String, String)>>,
    stall_trigger: Mutex<Option<Trigger>>,
    sources_by_hash: Mutex<HashMap<Vec<u8>, String>>,
}

struct Trigger {
    script: String,
    mentioning: String,
    fired: oneshot::Sender<()>,
}

impl Trigger {
    fn arm(
        slot: &Mutex<Option<Self>>,
        script: &str,
        mentioning: &str,
    ) -> impl Future<Output = ()> + use<> {
        let (fired, waiting) = oneshot::channel();
        *slot.lock().unwrap() =
            Some(Self { script: source_of(script), mentioning: mentioning.into(), fired });
        let never = format!("the node never called {script}.lua");
        async move { tokio::time::timeout(TIMEOUT, waiting).await.expect(&never).unwrap() }
    }
}

/// One RESP value, and where its bulk strings are.
#[derive(Default)]
struct Frame {
    bytes: Vec<u8>,
    words: Vec<Range<usize>>,
}

impl FaultProxy {
    pub fn start(redis_ports: &[u16]) -> Self {
        let (listeners, own_ports): (Vec<_>, Vec<_>) =
            redis_ports.iter().map(|_| super::listen()).unzip();
        let proxy = Self(Arc::new(Shared {
            ports: redis_ports.iter().copied().zip(own_ports).collect(),
            state: watch::Sender::new(ProxyState::Open),
            trigger: Mutex::default(),
            rewrite: Mutex::default(),
            stall_trigger: Mutex::default(),
            sources_by_hash: Mutex::default(),
        }));
        for (listener, &port) in listeners.into_iter().zip(redis_ports) {
            let shared = proxy.0.clone();
            tokio::spawn(async move {
                while let Ok((node, _)) = listener.accept().await {
                    tokio::spawn(shared.clone().relay(node, port));
                }
            });
        }
        proxy
    }

    pub fn ports(&self) -> Vec<u16> {
        self.0.ports.iter().map(|(_, own)| *own).collect()
    }

    pub fn set(&self, state: ProxyState) {
        self.0.state.send_replace(state);
    }

    /// Lets Redis run the next call of `script` whose arguments contain `mentioning`, and cuts the
    /// connection before the reply. The future completes once that has happened.
    pub fn cut_after(&self, script: &str, mentioning: &str) -> impl Future<Output = ()> + use<> {
        Trigger::arm(&self.0.trigger, script, mentioning)
    }

    /// Like [`Self::cut_after`], but stalls the proxy just before Redis gets that call.
    pub fn stall_before(&self, script: &str, mentioning: &str) -> impl Future<Output = ()> + use<> {
        Trigger::arm(&self.0.stall_trigger, script, mentioning)
    }

    /// Changes some text of a Lua file in every script that holds it, before Redis sees it.
    pub fn rewrite(&self, file: &str, old: &str, new: &str) {
        assert!(source_of(file).contains(old), "{file}.lua no longer says {old}");
        *self.0.rewrite.lock().unwrap() = Some((old.into(), new.into()));
    }
}

fn source_of(script: &str) -> String {
    let path = format!("{}/../engine/src/lua/{script}.lua", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

impl Shared {
    async fn relay(self: Arc<Self>, mut node: TcpStream, port: u16) -> io::Result<()> {
        let mut redis = TcpStream::connect(("127.0.0.1", port)).await?;
        node.set_nodelay(true)?;
        redis.set_nodelay(true)?;
        let ((from_node, mut to_node), (from_redis, mut to_redis)) = (node.split(), redis.split());
        let (mut from_node, mut from_redis) =
            (BufReader::new(from_node), BufReader::new(from_redis));
        let calls = async {
            loop {
                let call = Frame::read(&mut from_node).await?;
                let inspected = self.inspect(call);
                self.until(ProxyState::Open).await;
                match inspected {
                    (bytes, None) => to_redis.write_all(&bytes).await?,
                    (bytes, Some(trigger)) => return io::Result::Ok((bytes, trigger)),
                }
            }
        };
        let replies = async {
            loop {
                let reply = Frame::read(&mut from_redis).await?;
                self.until(ProxyState::Open).await;
                to_node.write_all(&self.rewrite_ports(reply.bytes)).await?;
            }
        };
        let (last_call, trigger) = tokio::select! {
            biased;
            () = self.until(ProxyState::Cut) => return Ok(()),
            failed = replies => return failed,
            triggered = calls => triggered?,
        };
        self.state.send_replace(ProxyState::Cut);
        // Wait for Redis to close the connection, which it does only after running every command
        // sent on it.
        to_redis.write_all(&last_call).await.and(to_redis.shutdown().await).ok();
        from_redis.read_to_end(&mut Vec::new()).await.ok();
        trigger.fired.send(()).ok();
        Ok(())
    }

    async fn until(&self, wanted: ProxyState) {
        self.state.subscribe().wait_for(|state| *state == wanted).await.ok();
    }

    /// Returns the bytes to send to Redis, and the trigger if this call matches it.
    fn inspect(&self, call: Frame) -> (Vec<u8>, Option<Trigger>) {
        let mut sources = self.sources_by_hash.lock().unwrap();
        let source = match call.word(0) {
            b"EVAL" => {
                let source = String::from_utf8_lossy(call.word(1)).into_owned();
                let hash = redis::Script::new(&source).get_hash().into();
                &*sources.entry(hash).or_insert(source)
            }
            b"EVALSHA" => match sources.get(call.word(1)) {
                Some(source) => source,
                // The proxy has not seen this script yet. Send an unknown hash, so that the node
                // retries with the source.
                None => return (call.with_script("EVALSHA", &"0".repeat(40)), None),
            },
            _ => return (call.bytes, None),
        };
        let matches = |trigger: &mut Trigger| {
            source.ends_with(&trigger.script)
                && String::from_utf8_lossy(&call.bytes[call.words[1].end..])
                    .contains(&trigger.mentioning)
        };
        if let Some(stall) = self.stall_trigger.lock().unwrap().take_if(matches) {
            self.state.send_replace(ProxyState::Stalled);
            stall.fired.send(()).ok();
        }
        let trigger = self.trigger.lock().unwrap().take_if(matches);
        match self.rewrite.lock().unwrap().as_ref().filter(|(old, _)| source.contains(old)) {
            Some((old, new)) => (call.with_script("EVAL", &source.replace(old, new)), trigger),
            None if trigger.is_some() => (call.with_script("EVAL", source), trigger),
            None => (call.bytes, None),
        }
    }

    /// Replaces Redis's ports with the proxy's in slot maps and redirects, so that the node never
    /// bypasses the proxy.
    fn rewrite_ports(&self, reply: Vec<u8>) -> Vec<u8> {
        let start = String::from_utf8_lossy(&reply[..reply.len().min(64)]);
        if !start.contains("127.0.0.1\r\n:") && !start.starts_with('-') {
            return reply;
        }
        let swap = |text: String, (real, own): &(u16, u16)| {
            text.replace(&format!(":{real}\r\n"), &format!(":{own}\r\n"))
        };
        self.ports.iter().fold(String::from_utf8(reply).unwrap(), swap).into_bytes()
    }
}

impl Frame {
    async fn read(stream: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Self> {
        let (Self { mut bytes, mut words }, mut values_due) = (Self::default(), 1);
        while values_due > 0 {
            let start = bytes.len();
            stream.read_until(b'\n', &mut bytes).await?;
            let [kind, rest @ .., b'\r', b'\n'] = &bytes[start..] else {
                return Err(io::ErrorKind::UnexpectedEof.into());
            };
            values_due -= 1;
            match (*kind, String::from_utf8_lossy(rest).parse::<usize>()) {
                (b'*' | b'~' | b'>', Ok(count)) => values_due += count,
                (b'%', Ok(pairs)) => values_due += 2 * pairs,
                (b'$' | b'=' | b'!', Ok(length)) => {
                    let at = bytes.len();
                    bytes.resize(at + length + 2, 0);
                    stream.read_exact(&mut bytes[at..]).await?;
                    words.push(at..at + length);
                }
                _ => {}
            }
        }
        Ok(Self { bytes, words })
    }

    fn word(&self, index: usize) -> &[u8] {
        &self.bytes[self.words[index].clone()]
    }

    fn with_script(&self, verb: &str, script: &str) -> Vec<u8> {
        let rest: Vec<_> = (2..self.words.len()).map(|index| self.word(index)).collect();
        redis::cmd(verb).arg(script).arg(rest).get_packed_command()
    }
}
