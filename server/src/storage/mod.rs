//! Where a hall keeps its data, for every command that needs it.

pub mod pack_sync;
pub mod private_redis;

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use parlour_engine::{Endpoint, Hall};

use self::private_redis::PrivateRedis;
use crate::{config::Config, system::signals::until_stopped};

#[derive(clap::Args)]
pub struct StorageArgs {
    /// The folder for the private Redis and the quiz packs [default: ~/.local/share/parlour]
    #[arg(long, env = "PARLOUR_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Use this Redis, not a private one: redis://, rediss:// or redis+cluster://host:port,...
    #[arg(long, env = "PARLOUR_REDIS_URL", value_name = "URL", hide_env_values = true)]
    pub redis_url: Option<String>,
    /// Trust these PEM certificates for Redis's TLS, in place of the system's
    #[arg(long, env = "PARLOUR_REDIS_CA", value_name = "FILE", requires = "redis_url")]
    redis_ca: Option<PathBuf>,
    /// The PEM certificate to show to a Redis that asks for one
    #[arg(long, env = "PARLOUR_REDIS_CERT", value_name = "FILE", requires = "redis_key")]
    redis_cert: Option<PathBuf>,
    /// That certificate's PEM key
    #[arg(long, env = "PARLOUR_REDIS_KEY", value_name = "FILE", requires_all = ["redis_cert", "redis_url"])]
    redis_key: Option<PathBuf>,
}

impl StorageArgs {
    pub fn data_dir(&self) -> Result<PathBuf> {
        let shared_home = env::var_os("XDG_DATA_HOME").filter(|path| !path.is_empty());
        let home =
            shared_home.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".local/share")));
        let folder = self.data_dir.clone().or_else(|| Some(home?.join("parlour")));
        Ok(std::path::absolute(folder.context("there is no home folder: pass --data-dir")?)?)
    }

    /// Runs `work` on the Redis at `--redis-url`, or else on the private one, which is started if
    /// needed.
    pub async fn with_redis<T>(&self, work: impl AsyncFnOnce(Endpoint) -> Result<T>) -> Result<T> {
        if let Some(url) = &self.redis_url {
            let read = |path: &Option<PathBuf>| path.as_deref().map(read_pem).transpose();
            let identity = read(&self.redis_cert)?.zip(read(&self.redis_key)?);
            return work(Endpoint { url: url.clone(), authority: read(&self.redis_ca)?, identity })
                .await;
        }
        let redis = PrivateRedis::start(&self.data_dir()?).await?;
        let result = work(Endpoint { url: redis.url(), ..Endpoint::default() }).await;
        redis.stop().await;
        result
    }

    /// Runs `work` on the hall, which is made if it does not exist yet.
    pub async fn with_hall<T>(
        &self,
        config: &Config,
        work: impl AsyncFnOnce(Hall) -> Result<T>,
    ) -> Result<T> {
        self.with_redis(async |redis| {
            let hall = Hall::connect(&redis, crate::games(), config.engine_options()).await?;
            let result = work(hall.clone()).await;
            hall.disconnect();
            result
        })
        .await
    }

    /// Runs `work` on a hall, live or stopped.
    pub async fn with_existing_hall<T>(
        &self,
        work: impl AsyncFnOnce(Hall) -> Result<T>,
    ) -> Result<T> {
        self.ensure_hall_exists()?;
        self.with_hall(&Config::load(None)?, async |hall| until_stopped(work(hall)).await).await
    }

    /// Fails if the data folder has no hall, so that a mistyped path does not create an empty one.
    pub fn ensure_hall_exists(&self) -> Result<()> {
        if self.redis_url.is_none() {
            let folder = self.data_dir()?;
            ensure!(PrivateRedis::exists_in(&folder), "there is no hall in {}", folder.display());
        }
        Ok(())
    }
}

fn read_pem(path: &Path) -> Result<Vec<u8>> {
    let text = crate::system::input::read_text(path, 4)?;
    ensure!(text.contains("-----BEGIN "), "{} is not a PEM file", path.display());
    Ok(text.into())
}
