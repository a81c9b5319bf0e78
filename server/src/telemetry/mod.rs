//! What the hall tells its operator: logs and metrics.

pub mod logging;
pub mod prometheus;
