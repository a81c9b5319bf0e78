//! Players' reports of a name or a chat line, which wait for an operator.

use parlour_rules::{DAY_MS, Millis, PlayerId, Refusal, RoomId, fair::Digest};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Action, Operator, Page, Person};
use crate::{
    Caller, Error, Hall, Result,
    rate::RateLimit,
    store::{Script, Store, keys, script},
};

const MAX_WAITING: usize = 500;
const REPORTS_TTL_MS: Millis = 30 * DAY_MS;
const PER_PLAYER_AN_HOUR: u32 = 10;

/// A stored format.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PlayerReport)]
pub struct Report {
    pub id: String,
    pub at_ms: Millis,
    /// The first to report it.
    pub by: Person,
    pub player: Person,
    /// What they said, or `null` for a report of their name.
    pub line: Option<String>,
}

pub(crate) struct Reports {
    store: Store,
    pub limit: RateLimit<PlayerId>,
}

impl Reports {
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), limit: RateLimit::new(PER_PLAYER_AN_HOUR, 3_600_000) }
    }

    /// Oldest first.
    async fn all(&self) -> Result<Vec<Report>> {
        let lines: Vec<String> =
            self.store.query(&redis::Cmd::hvals(keys::hall("reports"))).await?;
        let reports = lines.iter().map(|line| serde_json::from_str(line));
        let mut reports: Vec<Report> = reports.collect::<Result<_, _>>()?;
        reports.sort_by(|a, b| (a.at_ms, &a.id).cmp(&(b.at_ms, &b.id)));
        Ok(reports)
    }

    async fn close(&self, report: &Report) -> Result<()> {
        self.store.query(&redis::Cmd::hdel(keys::hall("reports"), &report.id)).await
    }

    pub async fn close_about(&self, player: &PlayerId, which: fn(&Report) -> bool) -> Result<()> {
        for report in self.all().await? {
            if report.player.player_id == *player && which(&report) {
                self.close(&report).await?;
            }
        }
        Ok(())
    }
}

impl Hall {
    /// Reports a player's name, or with `line` their chat line of that number in that room. The hall
    /// reads the words itself, so that nobody can be reported for something they did not say.
    pub async fn report(
        &self,
        caller: &Caller,
        player: &PlayerId,
        line: Option<(RoomId, u64)>,
    ) -> Result<()> {
        static ADD_REPORT: Script = script!("add_report");
        let name = self.accounts().name_of(player).await?.ok_or_else(Error::no_such_player)?;
        let line = match line {
            Some((room, number)) => Some(self.said(player, room, number).await?),
            None => None,
        };
        let too_many = |message, retry_after_ms| Error::Limited {
            code: "too_many_reports",
            message,
            retry_after_ms,
        };
        (self.reports().limit.take(caller.id.clone(), self.now_ms()))
            .map_err(|wait_ms| too_many("You have sent many reports. Try again later.", wait_ms))?;

        let subject = format!("{player} {name} {line:?}");
        let id = hex::encode(&Digest::of("report", &[subject.as_bytes()]).0[..8]);
        let player = Person { player_id: player.clone(), name };
        let report = Report { id, at_ms: self.now_ms(), by: caller.into(), player, line };
        let mut call = ADD_REPORT.call();
        call.key(keys::hall("reports")).arg((&report.id, serde_json::to_string(&report)?));
        match self.store().run(call.arg((MAX_WAITING, REPORTS_TTL_MS))).await? {
            true => Ok(()),
            false => Err(too_many("Too many reports are waiting. Try again later.", 3_600_000)),
        }
    }

    async fn said(&self, player: &PlayerId, room: RoomId, number: u64) -> Result<String> {
        let mut lines = self.rooms().chat(room).await?.into_iter();
        let line = lines.find(|line| line.number == number && line.player == *player);
        let gone = || Refusal::not_found("no_such_line", "That line is not in the chat any more.");
        Ok(line.ok_or_else(gone)?.text)
    }
}

impl Operator {
    /// Oldest first.
    pub async fn reports(&self, after: Option<&str>) -> Result<Page<Report>> {
        Page::of(self.hall.reports().all().await?, after)
    }

    pub async fn waiting_reports(&self) -> Result<usize> {
        self.hall.store().query(&redis::Cmd::hlen(keys::hall("reports"))).await
    }

    /// Does nothing if another operator has dealt with the report already.
    pub async fn dismiss_report(&self, id: &str) -> Result<()> {
        let reports = self.hall.reports();
        let Some(report) = reports.all().await?.into_iter().find(|report| report.id == id) else {
            return Ok(());
        };
        reports.close(&report).await?;
        let line = report.line.unwrap_or_default();
        self.note(Action::DismissReport, Some(&report.player), line).await
    }
}
