use std::{io::IsTerminal, net::SocketAddr, path::PathBuf, time::Duration};

use anyhow::{Context, Result};
use axum::serve::ListenerExt;
use parlour_app::backend::Backend;
use parlour_packs::Packs;
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
};
use tracing_subscriber::EnvFilter;

use crate::{config::Config, exchange::shared_packs, http, socket::Drain, storage::StorageArgs};

const DRAIN_PATIENCE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, env = "PARLOUR_LISTEN", default_value = "127.0.0.1:3000", value_name = "ADDRESS")]
    listen: String,
    #[command(flatten)]
    storage: StorageArgs,
    /// A TOML file of clocks and limits
    #[arg(long, env = "PARLOUR_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
}

pub async fn run(args: Args) -> Result<()> {
    let config = Config::load(args.config.as_deref())?;
    start_logging();
    let listener = TcpListener::bind(&args.listen)
        .await
        .with_context(|| format!("cannot listen on {}", args.listen))?;
    args.storage
        .with_hall(&config, async |hall| {
            hall.start_serving();
            let data_dir = args.storage.data_dir()?;
            // Nodes on a private Redis share its data folder already.
            let packs = match args.storage.redis_url {
                Some(_) => shared_packs(&data_dir, hall.clone(), &config),
                None => Packs::new(&data_dir),
            };
            tokio::spawn(packs.clone().maintain());
            let backend = Backend {
                packs,
                hall,
                bingo: config.bingo,
                quiz: config.quiz,
                build: http::BUILD,
                public_url: None,
            };
            serve(listener, backend).await
        })
        .await
}

fn start_logging() {
    let filter = EnvFilter::try_from_env("PARLOUR_LOG").unwrap_or_else(|_| EnvFilter::new("info"));
    let colour = std::io::stderr().is_terminal();
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_ansi(colour)
        .with_writer(std::io::stderr)
        .init();
}

async fn serve(listener: TcpListener, backend: Backend) -> Result<()> {
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let drain = Drain::default();
    let service = http::router(backend, drain.clone());
    println!("Parlour is open at http://{}", listener.local_addr()?);

    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let server = axum::serve(listener, service.into_make_service_with_connect_info::<SocketAddr>());
    let server = tokio::spawn(server.with_graceful_shutdown(drain.begun()).into_future());
    tokio::select! {
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    tracing::info!("draining");
    tokio::time::timeout(DRAIN_PATIENCE, async { tokio::join!(drain.run(), server) }).await.ok();
    Ok(())
}
