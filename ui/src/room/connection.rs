//! Keeps a room's page current: by socket when it can, by polling when it cannot.

use std::cell::RefCell;

use leptos::{prelude::*, task::spawn_local};
use parlour_rules::{
    Millis,
    wire::{ChatLine, Envelope, ServerMessage, apply_change},
};

use super::{Room, server_fns};
use crate::{
    browser::{self, Socket, storage},
    request,
    session::use_session,
};

/// How late an expected view may be before the player is warned.
pub(super) const GRACE_MS: Millis = 1_000;
const TICK_MS: u32 = 200;
const POLL_MS: Millis = 1_500;
/// How long a new socket has to say hello.
const HELLO_MS: Millis = 5_000;
const MAX_BACKOFF_MS: Millis = 16_000;
/// A clock sample this far behind the estimate means that the device's clock was changed.
const CLOCK_JUMP_MS: i64 = 2_000;
const CHAT_LINES_KEPT: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionState {
    Connecting,
    /// Views arrive by socket.
    Live,
    Polling,
    /// Neither works, so what the page shows may be out of date.
    Offline,
    /// The room is gone, and the page has stopped asking.
    Closed,
    /// The hall has banned the viewer, and the page has stopped asking.
    Banned,
}

impl ConnectionState {
    pub(super) fn has_stopped(self) -> bool {
        matches!(self, Self::Closed | Self::Banned)
    }
}

/// The connection's timers, by the device's clock.
#[derive(Default)]
pub(super) struct Timers {
    /// The hall's clock less the device's.
    offset_ms: i64,
    /// How long the socket may be silent before it is presumed dead.
    timeout_ms: Millis,
    heard_at_ms: Millis,
    connect_at_ms: Millis,
    failures: u32,
    resync: bool,
    poll_at_ms: Millis,
    polling: bool,
}

impl Timers {
    pub fn new(hall_ms: Millis) -> Self {
        Self { offset_ms: hall_ms as i64 - browser::now_ms() as i64, ..Self::default() }
    }

    pub fn poll_now(&mut self) {
        self.poll_at_ms = 0;
    }

    pub fn reconnect(&mut self) {
        self.resync = true;
    }

    /// A reading of the hall's clock is behind by its time in transit, so the highest is kept.
    fn sample_clock(&mut self, hall_ms: Millis) {
        let sample_ms = hall_ms as i64 - browser::now_ms() as i64;
        if !(0..CLOCK_JUMP_MS).contains(&(self.offset_ms - sample_ms)) {
            self.offset_ms = sample_ms;
        }
    }

    fn back_off(&mut self, now_ms: Millis) {
        let wait_ms = (250 << self.failures.min(8)).min(MAX_BACKOFF_MS);
        // Jitter, so that a restarted hall is not met by every page at once.
        let jitter_ms = wait_ms * Millis::from(browser::random_bytes()[0]) / 256;
        self.connect_at_ms = now_ms + wait_ms + jitter_ms;
        self.failures += 1;
    }
}

impl Room {
    /// Runs the connection for as long as the current owner lives.
    pub(super) fn connect(self) {
        let resync = move || _ = self.timers.try_update_value(Timers::reconnect);
        // A phone that was locked often keeps a socket that looks open and is not.
        for wake in ["visibilitychange", "online"] {
            browser::listen(wake, move |_| {
                if !browser::is_hidden() {
                    resync();
                }
            });
        }
        // The browser knows that its network has gone long before a socket times out.
        browser::listen("offline", move |_| {
            self.set_connection(ConnectionState::Offline);
            resync();
        });
        let session = use_session();
        Effect::new(move |started: Option<()>| {
            // A socket keeps the identity it was opened with, so a new identity needs a new socket.
            session.track_renewals();
            match started {
                Some(()) => resync(),
                None => spawn_local(self.run()),
            }
        });
    }

    async fn run(self) {
        let mut socket = None;
        self.timers.try_update_value(|timers| timers.poll_at_ms = browser::now_ms() + POLL_MS);
        while self
            .connection
            .try_get_untracked()
            .is_some_and(|connection| !connection.has_stopped())
        {
            self.tick(&mut socket);
            browser::sleep(TICK_MS).await;
        }
    }

    fn tick(self, socket: &mut Option<Socket>) {
        let now_ms = browser::now_ms();
        let mut timers = self.timers.write_value();
        self.clock_ms.set(now_ms.saturating_add_signed(timers.offset_ms));

        let silent = now_ms > timers.heard_at_ms + timers.timeout_ms;
        if std::mem::take(&mut timers.resync) {
            (*socket, timers.failures, timers.connect_at_ms) = (None, 0, 0);
        } else if socket.take_if(|socket| silent || socket.has_closed()).is_some() {
            timers.back_off(now_ms);
        }
        if socket.is_none() && self.connection.get_untracked() == ConnectionState::Live {
            self.connection.set(ConnectionState::Connecting);
        }
        if socket.is_none() && now_ms >= timers.connect_at_ms {
            (timers.heard_at_ms, timers.timeout_ms) = (now_ms, HELLO_MS);
            let query = if self.tv { "&spectate=true" } else { "" };
            let language = crate::locale::language().code();
            let path = format!("/api/rooms/{}/socket?wire=2{query}&language={language}", self.id);
            // A change applies to this socket's last view, and polling may have shown a newer one.
            let last_view = RefCell::default();
            *socket = Socket::open(&path, move |text| _ = self.receive(text, &last_view));
        }
        if self.needs_polling() && !timers.polling && now_ms >= timers.poll_at_ms {
            (timers.polling, timers.poll_at_ms) = (true, now_ms + POLL_MS);
            spawn_local(self.poll());
        }
    }

    fn needs_polling(self) -> bool {
        self.connection.get_untracked() != ConnectionState::Live || self.overdue.get_untracked()
    }

    fn receive(self, mut text: String, last_view: &RefCell<String>) -> Option<()> {
        if text.starts_with('[') {
            let Some(view) = apply_change(&last_view.take(), &text) else {
                return self.timers.try_update_value(Timers::reconnect);
            };
            text = view;
        }
        let message = ServerMessage::parse(&text).ok().filter(|it| it.room() == self.id)?;
        self.timers.try_update_value(|timers| {
            timers.heard_at_ms = browser::now_ms();
            message.now_ms().inspect(|hall_ms| timers.sample_clock(*hall_ms));
        })?;
        match message {
            ServerMessage::Hello(hello) => {
                self.timers.write_value().timeout_ms = 2 * hello.heartbeat_ms + 1_000;
                follow_build(&hello.build);
            }
            ServerMessage::Chat(chat) => self.add_chat(chat.lines),
            ServerMessage::View(view) => {
                let first = self.connection.get_untracked() != ConnectionState::Live;
                self.show(view.envelope().ok()?, &text, first);
                last_view.replace(text);
                self.timers.write_value().failures = 0;
                self.set_connection(ConnectionState::Live);
            }
            _ => {}
        }
        Some(())
    }

    async fn poll(self) {
        let answer = request::in_time(Box::pin(server_fns::poll(self.id, self.tv))).await;
        let alive = self.timers.try_update_value(|timers| timers.polling = false).is_some();
        if !alive || !self.needs_polling() {
            return;
        }
        let socket_seems_open = self.connection.get_untracked() == ConnectionState::Live;
        match answer {
            Ok(polled) => {
                follow_build(&polled.build);
                let Ok(envelope) = serde_json::from_str::<Envelope>(&polled.message) else {
                    return;
                };
                self.timers.write_value().sample_clock(envelope.now_ms);
                if socket_seems_open {
                    // If the hall has nothing newer, it is the hall that is late, not the socket.
                    if envelope.seq <= self.latest.read_untracked().0.seq {
                        return;
                    }
                    self.timers.write_value().reconnect();
                }
                // A failover can shorten the log. An older view that persists is then the true one.
                let stuck = envelope.now_ms > self.latest.read_untracked().0.now_ms + HELLO_MS;
                let rewound = stuck && envelope.seq < self.latest.read_untracked().0.seq;
                self.show(envelope, &polled.message, rewound);
                self.add_chat(polled.chat);
                self.set_connection(ConnectionState::Polling);
            }
            Err(problem) if problem.error == "room_not_found" => {
                self.set_connection(ConnectionState::Closed)
            }
            Err(problem) if problem.error == "banned" => {
                self.set_connection(ConnectionState::Banned)
            }
            Err(_) => {
                self.timers.write_value().resync |= socket_seems_open;
                self.set_connection(ConnectionState::Offline);
            }
        }
    }

    fn show(self, envelope: Envelope, text: &str, replace: bool) {
        let is_news = self.latest.with_untracked(|(shown, _)| {
            envelope.seq > shown.seq || (envelope.seq == shown.seq && envelope.you != shown.you)
        });
        if is_news || replace {
            let offset_ms = self.timers.read_value().offset_ms;
            self.clock_ms.set(browser::now_ms().saturating_add_signed(offset_ms));
            self.latest.set((envelope, text.into()));
        }
    }

    fn add_chat(self, mut lines: Vec<ChatLine>) {
        let newest = self.chat.read_untracked().last().map_or(0, |line| line.number);
        lines.retain(|line| line.number > newest);
        if !lines.is_empty() {
            let mut chat = self.chat.write();
            chat.append(&mut lines);
            let excess = chat.len().saturating_sub(CHAT_LINES_KEPT);
            chat.drain(..excess);
        }
    }

    fn set_connection(self, connection: ConnectionState) {
        if self.connection.with_untracked(|now| *now != connection && !now.has_stopped()) {
            self.connection.set(connection);
        }
    }
}

/// Reloads a page that is older than the hall. While nodes of two builds share the work, a page
/// may meet either, so it reloads at most once a minute.
fn follow_build(build: &str) {
    let reloaded_at_ms = || storage::get("reloaded")?.parse::<Millis>().ok();
    if browser::page_data("build").is_some_and(|own| own != build)
        && browser::now_ms().abs_diff(reloaded_at_ms().unwrap_or(0)) > 60_000
    {
        storage::set("reloaded", &browser::now_ms().to_string());
        browser::reload();
    }
}
