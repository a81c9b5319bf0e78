use anyhow::Result;
use parlour_load::{bingo, tables};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    crowd: Crowd,
}

#[derive(clap::Subcommand)]
enum Crowd {
    /// Players who play game after game of bingo at the real pace
    Bingo(bingo::Args),
    /// Six-seat hold'em tables that move on a fixed schedule
    Poker(tables::Args),
}

pub async fn run(args: Args) -> Result<()> {
    match args.crowd {
        Crowd::Bingo(args) => bingo::run(&args, print).await,
        Crowd::Poker(args) => {
            tables::run(&args, tables::Parlour).await.map(|report| print(&report))
        }
    }
}

fn print(report: &impl serde::Serialize) {
    println!("{}", serde_json::to_string(report).expect("a report is plain data"));
}
