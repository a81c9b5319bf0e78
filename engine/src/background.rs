//! Runs long computations beside the threads that serve rooms, so that no ball waits for them.

use tokio::sync::Semaphore;

use crate::{Error, Result};

/// One job at a time, so that a flood of requests takes one core and one job's memory.
static TURN: Semaphore = Semaphore::const_new(1);

/// Runs `job` when its turn comes.
pub async fn run<T: Send + 'static>(job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    run_with(async { Ok(()) }, |()| job()).await
}

/// Like [`run`], but reads the job's input only once it has its turn.
pub async fn run_with<I: Send + 'static, T: Send + 'static>(
    input: impl Future<Output = Result<I>>,
    job: impl FnOnce(I) -> Result<T> + Send + 'static,
) -> Result<T> {
    let turn = TURN.acquire().await;
    let input = input.await?;
    let job = tokio::task::spawn_blocking(move || {
        // The job keeps the turn, because it runs on even if its request is dropped.
        let _turn = turn;
        job(input)
    });
    job.await.map_err(|error| Error::Internal(error.to_string()))?
}
