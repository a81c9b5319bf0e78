//! A room with its game's types erased, so that the engine can run it without knowing the game.

use std::{any::Any, sync::Arc};

use parlour_rules::{
    Coins, Millis, PlayerId, Refusal, ReportsResults, RoomId, SplitView,
    room::{Amendment, Effects, Event, Input, Letter, Lobby, Outcome, Room, RoomEvent},
    wire::{OwnPart, SharedView},
};
use serde::Deserialize;
use serde_json::{
    Value,
    value::{RawValue, to_raw_value},
};

use super::log::Entry;
use crate::{Error, Result, random};

/// Anything that a room can be asked to decide. A game's command is still JSON.
#[derive(Clone)]
pub(super) enum AnyInput {
    Input(Input<String>),
    Amendment(Amendment),
    Letter { from: RoomId, body: String },
}

impl From<Input<String>> for AnyInput {
    fn from(input: Input<String>) -> Self {
        Self::Input(input)
    }
}

impl From<Amendment> for AnyInput {
    fn from(amendment: Amendment) -> Self {
        Self::Amendment(amendment)
    }
}

/// A [`parlour_rules::room::Change`] with the game's own types turned into JSON.
pub(super) struct Decision {
    pub room: Arc<dyn AnyRoom>,
    pub at_ms: Millis,
    /// `None` if nothing happened.
    pub events: Option<Box<RawValue>>,
    /// Those of the events that move coins.
    pub coin_events: Vec<RoomEvent>,
    pub pages: Vec<(u16, String)>,
    /// Each with the game's `PlayerResult`, if it gave one.
    pub outcomes: Vec<(Outcome, Option<Value>)>,
    pub letters: Vec<Letter>,
    pub reply: String,
    /// Whether all the events are news that a crowded room may gather.
    pub can_wait: bool,
}

/// A [`Room`] of some game. Commands and views pass through as JSON.
pub(super) trait AnyRoom: Any + Send + Sync {
    fn kind(&self) -> &'static str;
    fn tracks_origin(&self) -> bool;
    fn runs_games(&self) -> bool;
    fn archives_settings(&self) -> bool;
    fn lobby(&self) -> &Lobby;
    fn deadline(&self) -> Option<Millis>;
    fn vacancies(&self) -> usize;
    fn holds_queue_place(&self, player: &PlayerId) -> bool;
    fn usual_stake(&self) -> Coins;
    fn coins_of(&self, player: &PlayerId) -> Coins;
    fn is_out(&self, player: &PlayerId) -> bool;
    fn rematch_settings(&self) -> Result<Option<Box<RawValue>>>;
    fn decide(&self, input: &AnyInput, now_ms: Millis) -> Result<Decision>;
    /// Returns the room after `entries`, and whether all their events can wait.
    fn replay(&self, entries: &[String]) -> Result<(Arc<dyn AnyRoom>, bool)>;
    fn shared_view(&self, seq: u64) -> Result<SharedView>;
    fn own_part(&self, viewer: Option<&PlayerId>, now_ms: Millis) -> Result<OwnPart>;
    fn to_snapshot(&self) -> Result<String>;
}

fn is_extra<G: SplitView>(command: &str) -> bool {
    #[derive(Deserialize)]
    struct Label {
        r#type: String,
    }
    serde_json::from_str(command).is_ok_and(|it: Label| G::EXTRA_COMMANDS.contains(&&*it.r#type))
}

impl<G: SplitView + ReportsResults> AnyRoom for Room<G> {
    fn kind(&self) -> &'static str {
        G::KIND
    }

    fn tracks_origin(&self) -> bool {
        G::TRACKS_ORIGIN
    }

    fn runs_games(&self) -> bool {
        G::RUNS_GAMES
    }

    fn archives_settings(&self) -> bool {
        self.archives_settings()
    }

    fn lobby(&self) -> &Lobby {
        self.lobby()
    }

    fn deadline(&self) -> Option<Millis> {
        self.deadline()
    }

    fn vacancies(&self) -> usize {
        self.vacancies()
    }

    fn holds_queue_place(&self, player: &PlayerId) -> bool {
        self.holds_queue_place(player)
    }

    fn coins_of(&self, player: &PlayerId) -> Coins {
        self.coins_of(player)
    }

    fn is_out(&self, player: &PlayerId) -> bool {
        self.is_out(player)
    }

    fn usual_stake(&self) -> Coins {
        self.usual_stake()
    }

    fn rematch_settings(&self) -> Result<Option<Box<RawValue>>> {
        Ok(self.rematch_settings().as_ref().map(to_raw_value).transpose()?)
    }

    fn decide(&self, input: &AnyInput, now_ms: Millis) -> Result<Decision> {
        let seeds = &mut random::seed;
        let mut effects = match input {
            AnyInput::Input(input) => {
                match (input.try_map(|json| serde_json::from_str(json)), input) {
                    (Ok(input), _) => self.step_with_effects(input, now_ms, seeds)?,
                    (_, Input::Play { player, command }) if is_extra::<G>(command) => {
                        self.step_extra(player, command, now_ms, seeds)?
                    }
                    (Err(cause), _) => return Err(Refusal::invalid_command(cause).into()),
                }
            }
            AnyInput::Amendment(amendment) => self.amend(amendment.clone(), now_ms, seeds)?.into(),
            AnyInput::Letter { from, body } => self.receive(*from, body, now_ms, seeds)?,
        };
        let results = effects.take_results();
        let Effects { change, letters, .. } = effects;
        let coin_events = change.events.iter().filter_map(|event| match event {
            Event::Room(event @ (RoomEvent::Staked { .. } | RoomEvent::Paid { .. })) => Some(event),
            _ => None,
        });
        let pages = change.pages.iter().map(|(n, page)| Ok((*n, serde_json::to_string(page)?)));
        let outcomes = change.outcomes.into_iter().zip(results);
        let outcomes = outcomes
            .map(|(outcome, result)| Ok((outcome, result.map(serde_json::to_value).transpose()?)));
        Ok(Decision {
            events: (!change.events.is_empty())
                .then(|| to_raw_value(&change.events))
                .transpose()?,
            coin_events: coin_events.cloned().collect(),
            pages: pages.collect::<Result<_>>()?,
            letters,
            reply: serde_json::to_string(&change.reply)?,
            outcomes: outcomes.collect::<Result<_>>()?,
            can_wait: change.events.iter().all(Event::can_wait::<G>),
            at_ms: change.at_ms,
            room: Arc::new(change.room),
        })
    }

    fn replay(&self, entries: &[String]) -> Result<(Arc<dyn AnyRoom>, bool)> {
        let (mut room, mut can_wait) = (self.clone(), true);
        for entry in entries {
            let entry: Entry<Vec<Event<G::Event>>> = serde_json::from_str(entry)?;
            for event in &entry.events {
                can_wait &= event.can_wait::<G>();
                room.try_apply(event, entry.at_ms).map_err(|refusal| {
                    Error::Internal(format!("its log does not replay: {}", refusal.message))
                })?;
            }
        }
        Ok((Arc::new(room), can_wait))
    }

    fn shared_view(&self, seq: u64) -> Result<SharedView> {
        Ok(SharedView::new(self, seq)?)
    }

    fn own_part(&self, viewer: Option<&PlayerId>, now_ms: Millis) -> Result<OwnPart> {
        Ok(OwnPart::new(self, viewer, now_ms)?)
    }

    fn to_snapshot(&self) -> Result<String> {
        Ok(serde_json::to_string(self)?)
    }
}
