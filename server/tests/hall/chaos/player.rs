//! A client that does as `docs/reliability.md` says: it asks again, with the same id, until it has
//! an answer. Now and then it also repeats a request that was answered.

use std::time::{Duration, Instant};

use parlour_rules::fair::Dice;
use reqwest::Method;
use serde_json::Value;
use tokio::time::sleep;

use super::history::{SharedHistory, Violation};
use crate::support::{Answer, Client, TIMEOUT};

const RETRY_AFTER: Duration = Duration::from_millis(100);
/// Shorter than the longer faults, so that a retry can overtake the request that it repeats.
const FIRST_WAIT: Duration = Duration::from_millis(1500);

pub struct Player {
    pub client: Client,
    pub dice: Dice,
    pub history: SharedHistory,
    requests: usize,
}

/// The attempts at one request. Each has a longer timeout, so that a slow machine succeeds in the
/// end.
pub struct Attempts {
    began: Instant,
    count: u32,
}

impl Attempts {
    pub fn begin() -> Self {
        Self { began: Instant::now(), count: 0 }
    }

    pub async fn next_wait(&mut self, what: &str) -> Duration {
        assert!(self.began.elapsed() < TIMEOUT, "no answer to {what}");
        if self.count > 0 {
            sleep(RETRY_AFTER).await;
        }
        self.count += 1;
        FIRST_WAIT + self.began.elapsed()
    }
}

impl Player {
    pub fn new(client: Client, dice: Dice, history: SharedHistory) -> Self {
        Self { client, dice, history, requests: 0 }
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.dice.below(count) == 0
    }

    pub fn next_key(&mut self) -> String {
        self.requests += 1;
        format!("request {}", self.requests)
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.send_with_retries(Method::GET, path, "", None).await
    }

    /// Opens a room or takes a seat, and returns one field of the answer.
    pub async fn post(&mut self, path: &str, body: Value, field: &str) -> Option<String> {
        let key = self.next_key();
        let first = self.send_with_retries(Method::POST, path, &key, Some(&body)).await;
        let value = first.body[field].as_str().filter(|_| first.status < 300)?.to_owned();
        if self.one_in(4) {
            let again = self.send_with_retries(Method::POST, path, &key, Some(&body)).await;
            let mut history = self.history.lock().unwrap();
            history.repeats += 1;
            if again.body[field] != value {
                let detail = format!("{path} gave {value}, and its repeat {}", again.body);
                history.findings.push((Violation::MoveRepeated, detail));
            }
        }
        Some(value)
    }

    pub async fn send_with_retries(
        &self,
        method: Method,
        path: &str,
        key: &str,
        body: Option<&Value>,
    ) -> Answer {
        let mut attempts = Attempts::begin();
        loop {
            let wait = attempts.next_wait(path).await;
            let mut request = self.client.request(method.clone(), path).timeout(wait);
            if let Some(body) = body {
                request = request.header("Idempotency-Key", key).json(body);
            }
            match Answer::try_to(request).await {
                Ok(answer) if answer.status != 503 => {
                    self.note_fault(answer.status.into(), path);
                    return answer;
                }
                _ => self.history.lock().unwrap().retries += usize::from(body.is_some()),
            }
        }
    }

    pub fn note_fault(&self, status: u64, what: &str) {
        if status >= 500 {
            self.history
                .lock()
                .unwrap()
                .findings
                .push((Violation::Fault, format!("{status} from {what}")));
        }
    }
}
