use anyhow::Result;
use parlour_load::{bingo, classic_bingo, quiz, tables, tournament};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    crowd: Crowd,
}

#[derive(clap::Subcommand)]
enum Crowd {
    /// Players who play game after game of bingo at the real pace
    Bingo(bingo::Args),
    /// One bingo night in a big room, whose players all join at once
    #[command(alias = "classic_bingo")]
    ClassicBingo(classic_bingo::Args),
    /// Six-seat hold'em tables that move on a fixed schedule
    Poker(tables::Args),
    /// One big quiz, whose players all join at once and answer every question
    Quiz(quiz::Args),
    /// One hold'em tournament of bots, played to its end
    Tournament(tournament::Args),
}

pub async fn run(args: Args) -> Result<()> {
    match args.crowd {
        Crowd::Bingo(args) => bingo::run(&args, print).await,
        Crowd::ClassicBingo(args) => classic_bingo::run(&args).await.map(|report| print(&report)),
        Crowd::Poker(args) => {
            tables::run::<tables::Parlour>(&args).await.map(|report| print(&report))
        }
        Crowd::Quiz(args) => quiz::run(&args, print).await,
        Crowd::Tournament(args) => tournament::run(&args).await.map(|report| print(&report)),
    }
}

fn print(report: &impl serde::Serialize) {
    println!("{}", serde_json::to_string(report).expect("a report is plain data"));
}
