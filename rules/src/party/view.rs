//! What a party shows. Nothing in it is secret.

use serde::{Deserialize, Serialize};

use super::{Board, Party, Played, Record, Standing};
use crate::{
    Millis, Name, PlayerId, RoomId, SplitView,
    room::{Contestant, Lobby, MAX_LISTED},
};

/// How many lines a table of more than 100 is cut to.
const LEADERS: usize = 20;
const WINNERS_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PartyView))]
pub struct View {
    #[serde(flatten)]
    pub public: PublicView,
    #[serde(flatten)]
    pub own: OwnView,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PartyPublic))]
#[non_exhaustive]
pub struct PublicView {
    /// The room of the game under way, where everyone belongs now.
    pub current: Option<RoomId>,
    pub current_game: Option<String>,
    /// Best first. Of more than 100, the first 20.
    pub standings: Vec<Standing>,
    /// How many lines the whole standings have.
    pub people: usize,
    /// How many the next game must seat.
    pub players: usize,
    /// The games that counted, in order.
    pub games: Vec<GameSummary>,
    /// Until when pages show the last game's own result.
    pub result_until_ms: Option<Millis>,
    pub locked: bool,
    /// Counts the evenings under this link, from 1.
    pub evening: u32,
    /// All evenings together, from the second on. It is cut like the standings.
    pub running_table: Vec<Standing>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PartyOwn))]
#[non_exhaustive]
pub struct OwnView {
    pub your_standing: Option<Standing>,
    pub sitting_out: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PartyGame))]
#[non_exhaustive]
pub struct GameSummary {
    pub room: RoomId,
    pub game: String,
    /// Up to three of those who came first. If everyone tied, nobody did.
    pub winners: Vec<Name>,
    pub winner_count: usize,
    /// Up to 100 of the winning paper cards.
    pub paper_wins: Vec<PaperWin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = PartyPaperWin))]
#[non_exhaustive]
pub struct PaperWin {
    pub card: String,
    /// Whom the host credited it to.
    pub player: Option<PlayerId>,
}

impl GameSummary {
    fn of(played: &Played, board: &Board) -> Self {
        let scores = played.scores_by_holder(&board.people);
        let best = scores.values().max();
        let is_won = scores.len() == 1 || best != scores.values().min();
        let first = scores.iter().filter(|(_, score)| is_won && Some(*score) == best);
        let players = Vec::from_iter(first.filter_map(|(contestant, _)| match contestant {
            Contestant::Player(player) => Some(player),
            _ => None,
        }));
        let name = |player: &&PlayerId| Some(board.person(player)?.name.clone());
        let paper_win = |card: &String| PaperWin {
            card: card.clone(),
            player: played.credits.get(card).cloned(),
        };
        Self {
            room: played.room,
            game: played.game.clone(),
            winners: players.iter().take(WINNERS_NAMED).filter_map(name).collect(),
            winner_count: players.len(),
            paper_wins: played.cards().take(MAX_LISTED).map(paper_win).collect(),
        }
    }
}

fn abridged(table: &[Standing]) -> Vec<Standing> {
    table[..if table.len() > MAX_LISTED { LEADERS } else { table.len() }].to_vec()
}

impl PublicView {
    fn of(board: &Board, standings: &[Standing], evening: u32) -> Self {
        let running = if evening > 1 { board.running_table(standings) } else { Vec::new() };
        Self {
            standings: abridged(standings),
            people: standings.len(),
            games: board.games.iter().map(|played| GameSummary::of(played, board)).collect(),
            evening,
            running_table: abridged(&running),
            ..Self::default()
        }
    }
}

fn line_of(standings: &[Standing], viewer: Option<&PlayerId>) -> Option<Standing> {
    standings.iter().find(|line| Some(&line.player) == viewer).cloned()
}

impl Record {
    /// The evening as its room last showed it.
    pub fn view(&self, viewer: Option<&PlayerId>) -> View {
        let own = OwnView { your_standing: line_of(&self.standings, viewer), sitting_out: false };
        View { public: PublicView::of(&self.board, &self.standings, self.evening), own }
    }
}

impl SplitView for Party {
    type PublicView = PublicView;
    type OwnView = OwnView;

    fn public_view(&self, lobby: &Lobby) -> PublicView {
        PublicView {
            current: self.current.as_ref().map(|current| current.room),
            current_game: self.current.as_ref().map(|current| current.game.clone()),
            players: self.players(lobby).count(),
            result_until_ms: self.scored_at_ms.map(|at_ms| at_ms + self.result_ms),
            locked: self.is_locked,
            ..PublicView::of(&self.board, self.standings(lobby), self.evening)
        }
    }

    fn own_view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> OwnView {
        OwnView {
            your_standing: line_of(self.standings(lobby), viewer),
            sitting_out: viewer.is_some_and(|viewer| self.sitting_out.contains(viewer)),
        }
    }
}
