//! A proxy between one node and Redis. It speaks enough RESP to know which script is being called,
//! so the binary under test needs no hooks for faults.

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

use crate::support::PATIENCE;

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Open,
    /// Connections are closed, and new ones too.
    Cut,
    /// Nothing passes, and it all arrives late.
    Stalled,
}

#[derive(Clone)]
pub struct Tap(Arc<Shared>);

struct Shared {
    /// Each Redis's port, and the tap's own that leads to it.
    ports: Vec<(u16, u16)>,
    link: watch::Sender<Link>,
    trap: Mutex<Option<Trap>>,
    rewrite: Mutex<Option<(String, String)>>,
    sources_by_hash: Mutex<HashMap<Vec<u8>, String>>,
}

struct Trap {
    script: String,
    mentioning: String,
    sprung: oneshot::Sender<()>,
}

/// One RESP value, and where its bulk strings are.
#[derive(Default)]
struct Frame {
    bytes: Vec<u8>,
    words: Vec<Range<usize>>,
}

impl Tap {
    pub fn start(redis_ports: &[u16]) -> Self {
        let (listeners, own_ports): (Vec<_>, Vec<_>) =
            redis_ports.iter().map(|_| super::listen()).unzip();
        let tap = Self(Arc::new(Shared {
            ports: redis_ports.iter().copied().zip(own_ports).collect(),
            link: watch::Sender::new(Link::Open),
            trap: Mutex::default(),
            rewrite: Mutex::default(),
            sources_by_hash: Mutex::default(),
        }));
        for (listener, &port) in listeners.into_iter().zip(redis_ports) {
            let shared = tap.0.clone();
            tokio::spawn(async move {
                while let Ok((node, _)) = listener.accept().await {
                    tokio::spawn(shared.clone().relay(node, port));
                }
            });
        }
        tap
    }

    pub fn ports(&self) -> Vec<u16> {
        self.0.ports.iter().map(|(_, own)| *own).collect()
    }

    pub fn set(&self, link: Link) {
        self.0.link.send_replace(link);
    }

    /// Lets Redis run the next call of a script that mentions some text, and cuts the link before
    /// the reply. The future completes once that has happened.
    pub fn cut_after(&self, script: &str, mentioning: &str) -> impl Future<Output = ()> + use<> {
        let (sprung, waiting) = oneshot::channel();
        let trap = Trap { script: source_of(script), mentioning: mentioning.into(), sprung };
        *self.0.trap.lock().unwrap() = Some(trap);
        let never = format!("the node never called {script}.lua");
        async move { tokio::time::timeout(PATIENCE, waiting).await.expect(&never).unwrap() }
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
                self.until(Link::Open).await;
                match self.inspect(call) {
                    (bytes, None) => to_redis.write_all(&bytes).await?,
                    (bytes, Some(trap)) => return io::Result::Ok((bytes, trap)),
                }
            }
        };
        let replies = async {
            loop {
                let reply = Frame::read(&mut from_redis).await?;
                self.until(Link::Open).await;
                to_node.write_all(&self.readdress(reply.bytes)).await?;
            }
        };
        let (last_call, trap) = tokio::select! {
            biased;
            () = self.until(Link::Cut) => return Ok(()),
            failed = replies => return failed,
            trapped = calls => trapped?,
        };
        self.link.send_replace(Link::Cut);
        // Redis hangs up only when it has run all that came before the end of the stream.
        to_redis.write_all(&last_call).await.and(to_redis.shutdown().await).ok();
        from_redis.read_to_end(&mut Vec::new()).await.ok();
        trap.sprung.send(()).ok();
        Ok(())
    }

    async fn until(&self, wanted: Link) {
        self.link.subscribe().wait_for(|link| *link == wanted).await.ok();
    }

    /// What to send to Redis, and the trap if this call springs it.
    fn inspect(&self, call: Frame) -> (Vec<u8>, Option<Trap>) {
        let mut sources = self.sources_by_hash.lock().unwrap();
        let source = match call.word(0) {
            b"EVAL" => {
                let source = String::from_utf8_lossy(call.word(1)).into_owned();
                let hash = redis::Script::new(&source).get_hash().into();
                &*sources.entry(hash).or_insert(source)
            }
            b"EVALSHA" => match sources.get(call.word(1)) {
                Some(source) => source,
                // A hash that Redis lacks makes the node send the source.
                None => return (call.with_script("EVALSHA", &"0".repeat(40)), None),
            },
            _ => return (call.bytes, None),
        };
        let trap = self.trap.lock().unwrap().take_if(|trap| {
            source.ends_with(&trap.script)
                && String::from_utf8_lossy(&call.bytes[call.words[1].end..])
                    .contains(&trap.mentioning)
        });
        match self.rewrite.lock().unwrap().as_ref().filter(|(old, _)| source.contains(old)) {
            Some((old, new)) => (call.with_script("EVAL", &source.replace(old, new)), trap),
            None if trap.is_some() => (call.with_script("EVAL", source), trap),
            None => (call.bytes, None),
        }
    }

    /// A cluster names its own ports in its slot map and its redirects. The node must get the tap's.
    fn readdress(&self, reply: Vec<u8>) -> Vec<u8> {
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
