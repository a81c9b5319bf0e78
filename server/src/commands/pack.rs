use std::path::PathBuf;

use anyhow::{Result, bail};
use parlour_packs::{
    Fetch, Import, Installed, Origin, Pack, PackDir, PackName, Packs, Services, WORLD, country_name,
};

use crate::{
    config::Config,
    storage::{StorageArgs, pack_sync::synced_packs},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add a pack from your own spreadsheet and media folder
    Import(ImportArgs),
    /// Download a country's birds from iNaturalist and Wikimedia Commons
    Fetch(FetchArgs),
    /// Show the installed packs
    List(HallArgs),
    /// Take a pack out of new games
    Remove {
        /// As `pack list` shows it
        name: PackName,
        #[command(flatten)]
        hall: HallArgs,
    },
}

#[derive(clap::Args)]
pub struct HallArgs {
    #[command(flatten)]
    storage: StorageArgs,
    /// The hall's config file, for its limit on the packs in Redis
    #[arg(long, env = "PARLOUR_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A CSV or .xlsx file with a row for each media file, and headings such as scientific_name,
    /// english_name, order, family, file, author and licence
    #[arg(value_name = "FILE")]
    sheet: PathBuf,
    /// The folder that the sheet's paths start from [default: the sheet's own]
    #[arg(long, value_name = "DIR")]
    media: Option<PathBuf>,
    /// A country that has all of these birds, such as NL
    #[arg(long, value_name = "CODE")]
    country: Option<String>,
    /// The pack to make or replace [default: the sheet's name]
    #[arg(long)]
    name: Option<PackName>,
    #[command(flatten)]
    hall: HallArgs,
}

#[derive(clap::Args)]
pub struct FetchArgs {
    /// A two-letter code, such as NL
    #[arg(long, value_name = "CODE")]
    country: String,
    /// Only the birds in an eBird life list, an eBird data export or a plain list of names
    #[arg(long, value_name = "FILE")]
    only: Option<PathBuf>,
    /// Also take media that are licensed for non-commercial use only
    #[arg(long)]
    non_commercial: bool,
    /// Photos for each species
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = up_to_20())]
    photos: u8,
    /// Sounds for each species
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = up_to_20())]
    sounds: u8,
    /// Videos for each species
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to_20())]
    videos: u8,
    /// Also name the birds in these languages, besides en, nl, de, fr and es
    #[arg(long = "language", value_name = "CODE", value_delimiter = ',')]
    languages: Vec<String>,
    /// Your email or web address, which Wikimedia asks of programs that use it
    #[arg(long, env = "PARLOUR_CONTACT", value_name = "ADDRESS")]
    contact: Option<String>,
    /// Take the birds of this iNaturalist place, instead of looking the country up
    #[arg(long, value_name = "ID")]
    place: Option<u64>,
    /// The pack to make or replace [default: the country, and the list's name]
    #[arg(long)]
    name: Option<PackName>,
    #[arg(long, hide = true, default_value_t = Services::default().inaturalist)]
    inaturalist_url: String,
    #[arg(long, hide = true, default_value_t = Services::default().commons)]
    commons_url: String,
    #[command(flatten)]
    hall: HallArgs,
}

fn up_to_20() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(..=20)
}

pub async fn run(command: Command) -> Result<()> {
    match command {
        Command::Import(ImportArgs { sheet, media, country, name, hall }) => {
            let import = Import { sheet, media, country, name };
            hall.with_pack_dir(async |dir| Ok(Some(report(import.run(dir)?)))).await
        }
        Command::Fetch(args) => {
            let (inaturalist, commons) = (args.inaturalist_url, args.commons_url);
            let fetch = Fetch {
                country: args.country,
                place: args.place,
                only: args.only,
                non_commercial: args.non_commercial,
                photos: args.photos.into(),
                sounds: args.sounds.into(),
                videos: args.videos.into(),
                languages: args.languages,
                contact: args.contact,
                name: args.name,
                services: Services { inaturalist, commons, ..Services::default() },
            };
            if fetch.contact.is_none() && fetch.videos > 0 {
                eprintln!("note: Wikimedia may refuse videos unless you give --contact");
            }
            args.hall.with_pack_dir(async |dir| Ok(Some(report(fetch.run(dir).await?)))).await
        }
        Command::List(hall) => {
            let print = async |dir: &PackDir| {
                list(dir);
                Ok(None)
            };
            hall.with_pack_dir(print).await
        }
        Command::Remove { name, hall } => {
            let remove = async |dir: &PackDir| {
                dir.remove(&name)?;
                println!("Removed the pack {name}. Games under way keep its media.");
                Ok(Some(name))
            };
            hall.with_pack_dir(remove).await
        }
    }
}

impl HallArgs {
    /// Runs `work` on the data folder. `work` returns the pack that it changed. With `--redis-url`,
    /// packs are synced before and after, so that no node needs to be running.
    async fn with_pack_dir(
        &self,
        work: impl AsyncFnOnce(&PackDir) -> Result<Option<PackName>>,
    ) -> Result<()> {
        let data_dir = self.storage.data_dir()?;
        let dir = PackDir::new(&data_dir);
        if self.storage.redis_url.is_none() {
            return work(&dir).await.map(drop);
        }
        let config = Config::load(self.config.as_deref())?;
        let synced_work = async |hall| {
            let packs = synced_packs(&data_dir, hall, &config);
            sync(&packs, None).await?;
            sync(&packs, work(&dir).await?).await
        };
        self.storage.with_hall(&config, synced_work).await
    }
}

async fn sync(packs: &Packs, changed: Option<PackName>) -> Result<()> {
    for (name, error) in packs.sync().await? {
        if changed.as_ref() == Some(&name) {
            bail!("the change to {name} is in this data folder only: {error}");
        }
        eprintln!("note: the pack {name} is not on every node: {error}");
    }
    Ok(())
}

fn report(Installed { name, pack, replaced, notes }: Installed) -> PackName {
    for note in notes {
        eprintln!("note: {note}");
    }
    if pack.countries().is_empty() {
        let world = country_name(WORLD);
        eprintln!("note: without --country, birds that no other pack has are only in {world:?}");
    }
    println!("{} the pack {name}.", if replaced { "Replaced" } else { "Added" });
    println!("{}", pack.summary());
    name
}

fn list(dir: &PackDir) {
    let describe = |pack: &Pack| {
        let mut countries = Vec::from_iter(pack.countries()).join(" ");
        if countries.is_empty() {
            countries = "no country".into();
        }
        format!("{}; {countries}", pack.summary())
    };
    let packs = dir.packs();
    let names = packs.iter().map(|(name, _)| name.as_str()).chain([PackName::BUILT_IN]);
    let width = names.map(str::len).max().unwrap_or_default();
    println!("{:width$}  {}", PackName::BUILT_IN, describe(Pack::built_in()));
    for (name, pack) in &packs {
        match pack {
            Ok(pack) => {
                let origin = if pack.origin == Origin::Fetched { "fetched" } else { "imported" };
                let size_mb = dir.media_bytes(name).div_ceil(1 << 20);
                println!("{name:width$}  {}; {origin}, {size_mb} MB", describe(pack));
            }
            Err(error) => println!("{name:width$}  not in use: {error}"),
        }
    }
}
