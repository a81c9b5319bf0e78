//! How the hall is doing: its counts, its storage, and its last audit and backup.

use parlour_rules::Millis;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Action, Operator};
use crate::{Audit, Dump, Result, store::keys};

/// For all nodes together.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = HallOverview)]
pub struct Overview {
    /// Players who were seen in the last two minutes.
    pub online: usize,
    pub rooms: usize,
    pub reports: usize,
    /// Why Redis refuses writes, if it does.
    pub storage_fault: Option<&'static str>,
    pub last_backup_ms: Option<Millis>,
    pub last_audit: Option<LastAudit>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct LastAudit {
    pub at_ms: Millis,
    /// 0 if the books balanced.
    pub differences: usize,
}

impl Operator {
    pub async fn overview(&self) -> Result<Overview> {
        let store = self.hall.store();
        let fields = ["backup_ms", "audit_ms", "differences"];
        let (last_backup_ms, audit_ms, differences): (_, Option<Millis>, Option<usize>) =
            store.query(&redis::Cmd::hmget(keys::hall("checks"), &fields)).await?;
        let last_audit = audit_ms.zip(differences);
        Ok(Overview {
            online: self.hall.accounts().count_online().await?,
            rooms: store.count_members("deadlines", 0).await?,
            reports: self.waiting_reports().await?,
            storage_fault: self.hall.write_refusal().await,
            last_backup_ms,
            last_audit: last_audit.map(|(at_ms, differences)| LastAudit { at_ms, differences }),
        })
    }

    pub async fn audit(&self) -> Result<Audit> {
        let audit = self.hall.ledger().audit().await?;
        let differences = audit.differences.len();
        let fields = [("audit_ms", self.hall.now_ms()), ("differences", differences as u64)];
        // Failures to record it are ignored, because an audit matters most when storage is unwell.
        let record = redis::Cmd::hset_multiple(keys::hall("checks"), &fields);
        self.hall.store().query::<()>(&record).await.ok();
        // A command that a timer runs would push everything else out of the log.
        if self.by.is_some() {
            self.note(Action::Audit, None, differences).await.ok();
        }
        Ok(audit)
    }

    /// Opens the connections that a backup is copied through. It is logged before the copy, so that
    /// nobody can take the signing key without leaving a trace.
    pub async fn begin_backup(&self) -> Result<Dump> {
        self.note(Action::Backup, None, "").await?;
        Dump::open(self.hall.endpoint()).await
    }
}
