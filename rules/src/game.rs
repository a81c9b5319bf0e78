//! The traits that a game implements.

use std::fmt::Display;

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Coins, Millis, Name, PlayerId, Refusal, RoomId,
    fair::Seed,
    room::{Closing, Contestant, Lobby, Member, Outcome, Scores, Step},
};

/// Plain data that can be stored, sent and shared between threads.
pub trait Data: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static> Data for T {}

/// The rules of one game. `Self` is its whole state, secrets included.
///
/// The functions that take a [`Step`] decide: they read the state and emit events, each of which is
/// applied at once. If one returns a refusal, the step is dropped and nothing has happened.
/// Members, presence, the host, pausing and rematches are the [`Room`](crate::room::Room)'s job.
pub trait Game: Data {
    /// Names the game in stored logs, records and URLs.
    const KIND: &'static str;
    /// The `type` of the socket message that carries [`Game::View`].
    const VIEW_TYPE: &'static str;
    /// Whether each move is stored with the device and address it came from.
    const TRACKS_ORIGIN: bool = false;
    /// Whether this is a party, whose room runs other games and hears their
    /// [`Report`](crate::room::Report)s. A host who [is out](Game::is_out) presents those games.
    const RUNS_GAMES: bool = false;
    /// The `type`s of moves that were added after [`Game::Command`] was released, and so could not
    /// become part of it. They go to [`Game::decide_extra`].
    const EXTRA_COMMANDS: &'static [&'static str] = &[];
    /// How long a host may be away before another player takes over, if not the room's usual wait.
    const HOST_AWAY_MS: Option<Millis> = None;

    /// Fixed when the room opens, clocks included. A stored format.
    type Settings: Data;
    /// A player's move: a JSON object whose `type` is none of the room's own commands.
    /// [`check_commands`](crate::wire::check_commands) checks that.
    type Command: Data;
    /// The answer to an accepted move or join, for its sender alone.
    type Reply: Data + Default;
    /// A fact in the room's log. A stored format.
    type Event: Data;
    /// What one viewer may see: a JSON object without the keys of [`crate::wire::Envelope`].
    type View: Data;
    /// A piece of the archive, which is kept after the room has gone and may hold secrets. Page 0 is
    /// written as the room ends. A stored format.
    type Page: Data;
    /// A finished game as one viewer may download it: a JSON object with `"game": KIND`.
    type Record: Data;

    fn open(settings: &Self::Settings, seed: Seed, now_ms: Millis) -> Self;

    /// The only way the state changes. It must accept every event that was ever stored.
    fn apply(&mut self, event: &Self::Event, at_ms: Millis);

    /// Like [`Game::apply`], but fails if the event does not fit the state, which means that the
    /// log is damaged or was written under other rules. After a failure the state must be dropped.
    ///
    /// A game whose `apply` can skip an event overrides this, and returns [`Refusal::bad_event`].
    fn try_apply(&mut self, event: &Self::Event, at_ms: Millis) -> Result<(), Refusal> {
        self.apply(event, at_ms);
        Ok(())
    }

    /// Follows each of the room's own events, for a game whose state depends on who is in the
    /// room. Like [`Game::apply`], it also runs when a log is replayed.
    fn lobby_changed(&mut self, _lobby: &Lobby) {}

    /// Gives every running clock its full time again, after a pause or an outage.
    fn restart_clocks(&mut self, now_ms: Millis);

    /// A member has a new name. A game that keeps its own copy of names updates it here.
    fn rename(&mut self, _player: &PlayerId, _name: &Name) {}

    /// Seats a newcomer. The room has already added them to the lobby and taken their stake.
    fn admit(step: &mut Step<Self>, member: &Member, stake: Coins) -> Result<Self::Reply, Refusal>;

    /// Like [`Game::admit`], for a party's host who runs the game without playing. By default they
    /// are a member without a seat.
    fn admit_presenter(_step: &mut Step<Self>, _member: &Member) -> Result<(), Refusal> {
        Ok(())
    }

    /// Takes more coins from a member.
    fn rebuy(_step: &mut Step<Self>, _player: &PlayerId, _stake: Coins) -> Result<(), Refusal> {
        Err(Refusal::conflict("no_rebuy", "This game has no rebuys."))
    }

    /// Settles up with a member who has just left the lobby or was removed by the host.
    fn dismiss(step: &mut Step<Self>, player: &PlayerId, by_host: bool) -> Result<(), Refusal>;

    /// The host asks to begin.
    fn start(step: &mut Step<Self>) -> Result<(), Refusal>;

    /// A member's move. It is also asked once the room has ended, so that it can say why not.
    fn decide(
        step: &mut Step<Self>,
        player: &PlayerId,
        command: Self::Command,
    ) -> Result<Self::Reply, Refusal>;

    /// A member's move of one of the [`Game::EXTRA_COMMANDS`]. It is also asked during a pause.
    fn decide_extra(
        _step: &mut Step<Self>,
        _player: &PlayerId,
        _json: &str,
    ) -> Result<(), Refusal> {
        Err(Refusal::invalid_command("this game has no such move"))
    }

    /// The JSON of a [`Letter`](crate::room::Letter) from another room. It is also asked during a
    /// pause. A letter that is refused is dropped.
    fn receive(_step: &mut Step<Self>, _from: RoomId, _body: &str) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether the room is in use although none of its members is connected to it, as when they
    /// are playing in a room that it runs. It is then closed only for being idle or too old.
    fn is_attended_elsewhere(&self) -> bool {
        false
    }

    /// Whether [`Game::decide`] gets this move during a pause. The room refuses any other.
    fn is_allowed_while_paused(_command: &Self::Command) -> bool {
        false
    }

    /// Runs after every accepted input of a live, unpaused room, to do what waits on players and
    /// not on time: everyone is ready, or the last one who had not answered went away.
    fn settle(_step: &mut Step<Self>) {}

    /// When [`Game::on_deadline`] next has work: a timeout, a call, a bot's move.
    fn deadline(&self, lobby: &Lobby) -> Option<Millis>;

    /// Does the work that is due. It must change [`Game::deadline`], or it is called again at once.
    fn on_deadline(step: &mut Step<Self>);

    /// Stops early: pays back what is owed and archives page 0. The room then ends, and the house
    /// keeps what is left.
    fn close(step: &mut Step<Self>, why: Closing);

    /// `None` is a spectator.
    fn view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> Self::View;

    /// The fields in which this viewer's view differs from a spectator's, if they are next to each
    /// other in the JSON.
    #[deprecated(note = "implement `SplitView`")]
    #[allow(deprecated)]
    fn own_fields(&self, _viewer: &PlayerId) -> Option<crate::room::OwnFields> {
        None
    }

    /// Whether an event is only news of one player, such as that they have answered. A crowded room
    /// gathers such news, and sends it a few times a second. Any other event goes out at once.
    fn can_wait(_event: &Self::Event) -> bool {
        false
    }

    /// How many more players matchmaking should send here.
    fn vacancies(&self) -> usize;

    /// Whether this member's seat stops them joining the same queue again.
    fn holds_queue_place(&self, _player: &PlayerId) -> bool {
        true
    }

    /// The coins that a member has in this room: their stack, or their stake.
    fn coins_of(&self, _player: &PlayerId) -> Coins {
        0
    }

    /// Whether a member can only watch the rest of the game, as after a false claim.
    fn is_out(&self, _player: &PlayerId) -> bool {
        false
    }

    /// What a newcomer pays unless they name an amount. Bots always pay this.
    fn usual_stake(&self) -> Coins;

    /// What the rules leave to the house now that the game is over, such as a pot that nobody
    /// claimed. Any other coin that a room holds at its end was owed to somebody.
    fn forfeited(&self) -> Coins {
        0
    }

    /// How everyone placed, for a party's scoreboard. It is asked as the room ends, with the results
    /// that the last step reported, and by default goes by their scores. A game that gives none does
    /// not count.
    fn placings(&self, outcomes: &[Outcome]) -> Scores {
        outcomes.iter().map(|it| (Contestant::Player(it.player.clone()), it.score)).collect()
    }

    /// Whether the room's settings must be kept for as long as its archive, because the game leaves
    /// out a page that can be made from them.
    fn archives_settings(&self) -> bool {
        false
    }

    /// The settings for a rematch, if the game has them.
    fn rematch(&self) -> Option<Self::Settings>;

    /// Builds the record from all archived pages, in order from page 0.
    fn record(pages: &[Self::Page], viewer: Option<&PlayerId>) -> Result<Self::Record, Refusal>;

    /// Checks a record on its own. Returns a sentence for each thing it proved.
    fn verify(record: &Self::Record) -> Result<Vec<String>, String>;
}

/// A game whose view is a public part and the viewer's own part, so that the public part is
/// serialised once for a whole room. [`SharedView`](crate::wire::SharedView) puts them together.
///
/// Both parts are JSON objects. They share no key, and together they have exactly the fields of
/// [`Game::View`]. A field that holds anything of the viewer's own belongs to the own part.
///
/// With more than [`MAX_LISTED`](crate::room::MAX_LISTED) players, the parts cut their lists short,
/// and may have further fields for counts and for the viewer's own line.
pub trait SplitView: Game {
    type PublicView: Data;
    type OwnView: Data;

    /// It is given no viewer, so it cannot differ between viewers.
    fn public_view(&self, lobby: &Lobby) -> Self::PublicView;

    /// `None` is a spectator.
    fn own_view(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> Self::OwnView;
}

/// A game that reports each player's result as a value, with [`Step::report_result`]. An engine
/// gets the values from [`Room::step_with_results`](crate::room::Room::step_with_results).
pub trait ReportsResults: Game {
    /// How the game went for one player. Its `Display` is the English summary. A stored format.
    type PlayerResult: Data + Display;
}
