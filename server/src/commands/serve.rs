use std::{
    io::{IsTerminal, Write, stdout},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use anyhow::Result;
use axum::http::Extensions;
use clap::builder::BoolishValueParser;
use parlour_packs::Packs;
use parlour_service::{Backend, socket::Drain};

use crate::{
    config::Config,
    http::{self, Ingress, lan, listener},
    routes::BackupFolder,
    storage::{StorageArgs, pack_sync::synced_packs},
    system::signals,
    telemetry::{logging::LogArgs, prometheus},
};

const DRAIN_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, env = "PARLOUR_LISTEN", default_value = "127.0.0.1:3000", value_name = "ADDRESS")]
    listen: String,
    /// Let in the local network, and print the address with a QR code
    #[arg(long, env = "PARLOUR_LAN", value_parser = BoolishValueParser::new())]
    lan: bool,
    #[command(flatten)]
    storage: StorageArgs,
    /// A TOML file of clocks and limits
    #[arg(long, env = "PARLOUR_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    ingress: Ingress,
    /// Serve Prometheus metrics at /metrics on this address, which should be a private one
    #[arg(long, env = "PARLOUR_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,
    #[command(flatten)]
    logging: LogArgs,
}

pub async fn run(args: Args) -> Result<()> {
    let config = Config::load(args.config.as_deref())?;
    args.logging.start()?;
    http::install_texts()?;
    listener::raise_open_files_limit();
    let address = listener::resolve(&args.listen).await?;
    let public = listener::bind(if args.lan { lan::widen(address) } else { address })?;
    let private = match &args.metrics_listen {
        Some(address) => Some(listener::bind(listener::resolve(address).await?)?),
        None => None,
    };
    let address = public.local_addr()?;
    let lan_urls = if args.lan { lan::urls(address) } else { Vec::new() };
    let mut greeting = format!("Parlour is open at {}\n", local_url(address));
    if args.lan {
        greeting += &invitation(args.ingress.public_url.as_deref(), &lan_urls);
    }

    args.storage
        .with_hall(&config, async |hall| {
            if let Some(issuer) = &config.issuer {
                hall.accounts().trust(issuer.load().await?);
            }
            let stop = signals::stop_requested()?;
            let (drain, timeout) = (Drain::default(), Duration::from_millis(config.http.idle_ms));
            if let Some(private) = private {
                greeting +=
                    &format!("Metrics are at {}/metrics\n", local_url(private.local_addr()?));
                let router = prometheus::start(hall.clone())?;
                tokio::spawn(listener::serve(private, router, timeout, drain.clone()));
            }
            hall.start_serving();
            let data_dir = args.storage.data_dir()?;
            // Nodes on a private Redis use the same data folder, so they need no pack sync.
            let packs = match args.storage.redis_url {
                Some(_) => synced_packs(&data_dir, hall.clone(), &config),
                None => Packs::new(&data_dir),
            };
            tokio::spawn(packs.clone().maintain());
            let mut resources = Extensions::new();
            resources.insert(packs);
            resources.insert(BackupFolder(data_dir));
            // A hall whose Redis refuses writes still serves, and prints the link at a later start.
            if let Ok(Some(token)) = hall.accounts().invite_first_operator().await {
                let shared_url = args.ingress.public_url.as_deref().map(String::from);
                let url = shared_url.or(lan_urls.first().cloned()).unwrap_or(local_url(address));
                greeting += &format!(
                    "To look after this hall, open this link. It works once; keep it to yourself:\n\
                     {url}/claim?token={token}\n"
                );
            }
            let backend = Backend {
                hall,
                games: config.games.clone(),
                resources: resources.into(),
                build: http::BUILD,
                chunks: http::CHUNKS,
                public_url: args.ingress.public_url.clone(),
                lan_url: lan_urls.first().map(|url| url.as_str().into()),
            };
            let router = http::router(backend, args.ingress.clone(), args.metrics_listen.is_some());
            tokio::spawn(listener::serve(public, router, timeout, drain.clone()));
            // Ignore a failed write, because a closed standard output is no reason to stop serving.
            stdout().write_all(greeting.as_bytes()).ok();
            tracing::info!(%address, version = env!("CARGO_PKG_VERSION"), "serving");

            stop.await;
            tracing::info!("draining");
            tokio::time::timeout(DRAIN_TIMEOUT, drain.run()).await.ok();
            Ok(())
        })
        .await
}

/// Where a browser on this machine finds a listener.
fn local_url(mut address: SocketAddr) -> String {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("http://{address}")
}

fn invitation(public_url: Option<&str>, lan_urls: &[String]) -> String {
    let mut urls = public_url.into_iter().chain(lan_urls.iter().map(String::as_str));
    let Some(best) = urls.next() else {
        return "This machine is on no network yet. Join one, and start Parlour again.\n".into();
    };
    let code = lan::qr_code(best, stdout().is_terminal());
    let others: String = urls.map(|url| format!("If that does not open, try {url}\n")).collect();
    format!("Friends on this network join at {best}\n\n{code}\n{others}")
}
