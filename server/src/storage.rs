//! Where a hall keeps its data, for every command that needs it.

use std::{env, path::PathBuf};

use anyhow::{Context, Result, ensure};
use parlour_engine::Hall;

use crate::{config::Config, private_redis::PrivateRedis};

#[derive(clap::Args)]
pub struct StorageArgs {
    /// The folder for the private Redis and the quiz packs [default: ~/.local/share/parlour]
    #[arg(long, env = "PARLOUR_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Use this Redis, not a private one: redis://, rediss:// or redis+cluster://host:port,...
    #[arg(long, env = "PARLOUR_REDIS_URL", value_name = "URL", hide_env_values = true)]
    pub redis_url: Option<String>,
}

impl StorageArgs {
    pub fn data_dir(&self) -> Result<PathBuf> {
        let shared_home = env::var_os("XDG_DATA_HOME").filter(|path| !path.is_empty());
        let home =
            shared_home.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".local/share")));
        let folder = self.data_dir.clone().or_else(|| Some(home?.join("parlour")));
        Ok(std::path::absolute(folder.context("there is no home folder: pass --data-dir")?)?)
    }

    /// Runs `work` on the hall, which is made if it does not exist yet.
    pub async fn with_hall<T>(
        &self,
        config: &Config,
        work: impl AsyncFnOnce(Hall) -> Result<T>,
    ) -> Result<T> {
        let connect_and_work = async |url: &str| {
            work(Hall::connect(url, crate::games(), config.engine_options()).await?).await
        };
        if let Some(url) = &self.redis_url {
            return connect_and_work(url).await;
        }
        let redis = PrivateRedis::start(&self.data_dir()?).await?;
        let result = connect_and_work(&redis.url()).await;
        redis.stop().await;
        result
    }

    /// Runs `work` on a hall, live or stopped. A mistyped folder is an error, not an empty hall.
    pub async fn with_existing_hall<T>(
        &self,
        work: impl AsyncFnOnce(Hall) -> Result<T>,
    ) -> Result<T> {
        if self.redis_url.is_none() {
            let folder = self.data_dir()?;
            ensure!(PrivateRedis::exists_in(&folder), "there is no hall in {}", folder.display());
        }
        self.with_hall(&Config::default(), work).await
    }
}
