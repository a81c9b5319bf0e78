use std::{collections::BTreeMap, fmt};

use parlour_rules::{
    Coins, Game, Millis, PlayerId, Refusal, ReportsResults, SplitView,
    fair::Seed,
    room::{Closing, Lobby, Member, Step},
};
use serde::{Deserialize, Serialize};

pub const HIGHEST: u8 = 9;
const SEATS: usize = 8;

/// The whole state, secrets included.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lowest {
    picks: BTreeMap<PlayerId, u8>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema), schema(as = LowestCommand))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    Pick { number: u8 },
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Event {
    Picked(PlayerId, u8),
    Withdrew(PlayerId),
}

/// It has no field for anyone else's number, so none can leak.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema), schema(as = LowestView))]
pub struct View {
    #[serde(flatten)]
    pub public: Public,
    #[serde(flatten)]
    pub own: Own,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema), schema(as = LowestPublic))]
pub struct Public {
    pub picked: usize,
    pub winner: Option<PlayerId>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema), schema(as = LowestOwn))]
pub struct Own {
    pub your_pick: Option<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "game", rename = "example")]
pub struct Record {
    pub picks: BTreeMap<PlayerId, u8>,
    pub winner: Option<PlayerId>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Picked(pub u8);

fn winner(picks: &BTreeMap<PlayerId, u8>) -> Option<PlayerId> {
    let is_alone = |number: &u8| picks.values().filter(|other| *other == number).count() == 1;
    let lowest =
        picks.iter().filter(|(_, number)| is_alone(number)).min_by_key(|(_, number)| *number);
    lowest.map(|(player, _)| player.clone())
}

impl Game for Lowest {
    const KIND: &str = "example";
    const VIEW_TYPE: &str = "example/state";

    type Settings = ();
    type Command = Command;
    type Reply = ();
    type Event = Event;
    type View = View;
    type Page = Record;
    type Record = Record;

    fn open((): &(), _: Seed, _: Millis) -> Self {
        Self::default()
    }

    fn apply(&mut self, event: &Event, _: Millis) {
        match event {
            Event::Picked(player, number) => self.picks.insert(player.clone(), *number),
            Event::Withdrew(player) => self.picks.remove(player),
        };
    }

    fn admit(step: &mut Step<Self>, member: &Member, stake: Coins) -> Result<(), Refusal> {
        if member.bot || stake > 0 || step.lobby().members.len() > SEATS {
            return Err(Refusal::conflict("no_seat", "Up to eight people play, for no stake."));
        }
        Ok(())
    }

    fn dismiss(step: &mut Step<Self>, player: &PlayerId, _: bool) -> Result<(), Refusal> {
        step.emit(Event::Withdrew(player.clone()));
        Ok(())
    }

    fn decide(step: &mut Step<Self>, player: &PlayerId, command: Command) -> Result<(), Refusal> {
        let Command::Pick { number } = command;
        if step.lobby().has_ended() || !(1..=HIGHEST).contains(&number) {
            return Err(Refusal::invalid("invalid_pick", "Pick from 1 to 9, before the reveal."));
        }
        step.emit(Event::Picked(player.clone(), number));
        Ok(())
    }

    /// The host's one move is to reveal the numbers.
    fn start(step: &mut Step<Self>) -> Result<(), Refusal> {
        let picks = step.game().picks.clone();
        let winner = winner(&picks);
        for (player, number) in &picks {
            step.report_result(player, (winner.as_ref() == Some(player)).into(), Picked(*number));
        }
        step.archive(0, Record { picks, winner });
        step.end();
        Ok(())
    }

    fn close(step: &mut Step<Self>, _: Closing) {
        for player in step.game().picks.clone().into_keys() {
            step.emit(Event::Withdrew(player));
        }
        step.archive(0, Record { picks: BTreeMap::new(), winner: None });
    }

    fn view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> View {
        View { public: self.public_view(lobby), own: self.own_view(lobby, viewer) }
    }

    fn rematch(&self) -> Option<()> {
        Some(())
    }

    fn record(pages: &[Record], _: Option<&PlayerId>) -> Result<Record, Refusal> {
        pages.first().cloned().ok_or(Refusal::not_found("no_record", "The game has not ended."))
    }

    fn verify(record: &Record) -> Result<Vec<String>, String> {
        match winner(&record.picks) == record.winner {
            true => Ok(vec!["The winner follows from the picks.".into()]),
            false => Err("The winner does not follow from the picks.".into()),
        }
    }

    // The game has no clock, no stake and no public queue.
    fn deadline(&self, _: &Lobby) -> Option<Millis> {
        None
    }

    fn on_deadline(_: &mut Step<Self>) {}

    fn restart_clocks(&mut self, _: Millis) {}

    fn usual_stake(&self) -> Coins {
        0
    }

    fn vacancies(&self) -> usize {
        0
    }
}

impl SplitView for Lowest {
    type PublicView = Public;
    type OwnView = Own;

    fn public_view(&self, lobby: &Lobby) -> Public {
        Public {
            picked: self.picks.len(),
            winner: winner(&self.picks).filter(|_| lobby.has_ended()),
        }
    }

    fn own_view(&self, _: &Lobby, viewer: Option<&PlayerId>) -> Own {
        Own { your_pick: viewer.and_then(|viewer| self.picks.get(viewer).copied()) }
    }
}

impl ReportsResults for Lowest {
    type PlayerResult = Picked;
}

impl fmt::Display for Picked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picked {}", self.0)
    }
}
