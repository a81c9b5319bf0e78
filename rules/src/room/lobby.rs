use serde::{Deserialize, Serialize};

use super::{PartyLink, RoomEvent, names::FoldedNames};
use crate::{Coins, Millis, Name, PlayerId, RoomCode, RoomId};

/// A view's lists are complete for up to this many people. Past it they are cut short, so that what a
/// socket receives does not grow with the room.
pub const MAX_LISTED: usize = 100;

const MINUTE_MS: Millis = 60_000;
/// Long enough for a host to switch apps and send the link to friends.
const HANDOVER_MS: Millis = MINUTE_MS;
/// Only the host can offer a rematch, so after the game an absent host gets just time to reload.
const HANDOVER_AFTER_END_MS: Millis = 5_000;
const MAX_PAUSE_MS: Millis = 30 * MINUTE_MS;
const DESERTED_MS: Millis = 10 * MINUTE_MS;
const IDLE_MS: Millis = 120 * MINUTE_MS;
const MAX_AGE_MS: Millis = 48 * 60 * MINUTE_MS;

/// How players find a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    /// By matchmaking. There is no host.
    Matched { queue: String },
    /// By code or link.
    Private { code: RoomCode },
    /// Opened for one player, alone or with bots.
    Solo,
}

/// Why a room stops before its game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    /// Everyone left, or nothing happened for too long.
    Abandoned,
    /// The operator called the game off.
    Voided,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub joined_at_ms: Millis,
    pub away_since_ms: Option<Millis>,
}

impl Member {
    pub fn is_present(&self) -> bool {
        self.away_since_ms.is_none()
    }
}

/// Who is in a room, and what it holds. Nothing in here is secret.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lobby {
    pub id: RoomId,
    pub access: Access,
    pub host: Option<PlayerId>,
    /// In order of arrival.
    pub members: Vec<Member>,
    pub held: Coins,
    /// How many payments the room has made. Each is numbered, so that a retry cannot pay twice.
    pub payments: u32,
    pub bots_added: u32,
    pub opened_at_ms: Millis,
    pub changed_at_ms: Millis,
    pub clocks_restarted_at_ms: Millis,
    pub paused_at_ms: Option<Millis>,
    pub ended_at_ms: Option<Millis>,
    pub rematch: Option<RoomId>,
    removed: Vec<PlayerId>,
    /// The names of those who left or were renamed, the latest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) former_names: Vec<(PlayerId, Name)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) party: Option<PartyLink>,
    #[serde(skip)]
    pub(super) folded_names: FoldedNames,
}

impl Lobby {
    pub(super) fn new(id: RoomId, access: Access, now_ms: Millis) -> Self {
        Self {
            id,
            access,
            host: None,
            members: Vec::new(),
            held: 0,
            payments: 0,
            bots_added: 0,
            opened_at_ms: now_ms,
            changed_at_ms: now_ms,
            clocks_restarted_at_ms: now_ms,
            paused_at_ms: None,
            ended_at_ms: None,
            rematch: None,
            removed: Vec::new(),
            former_names: Vec::new(),
            party: None,
            folded_names: FoldedNames::default(),
        }
    }

    pub fn member(&self, player: &PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == *player)
    }

    /// Whether there are more members than a view lists.
    pub fn is_big(&self) -> bool {
        self.members.len() > MAX_LISTED
    }

    pub fn humans(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.bot)
    }

    pub fn is_present(&self, player: &PlayerId) -> bool {
        self.member(player).is_some_and(Member::is_present)
    }

    /// Goes by the id and not the members, so that coins owed to a bot that has left still go to the
    /// house.
    pub fn is_bot(&self, player: &PlayerId) -> bool {
        RoomId::parse_part(player.as_str()).is_some_and(|(room, _)| room == self.id)
    }

    /// A bot's id is made with [`RoomId::part`]. Hands and questions take part numbers from 1 up, so
    /// bots take them from the top down to avoid a collision.
    pub(super) fn next_bot_id(&self) -> PlayerId {
        self.id.part(u16::MAX - self.bots_added as u16).into()
    }

    /// The people whom the host removed, and who cannot join again.
    pub fn removed(&self) -> impl Iterator<Item = &PlayerId> {
        self.removed.iter().filter(|player| !self.is_bot(player))
    }

    pub fn has_removed(&self, player: &PlayerId) -> bool {
        self.removed.contains(player)
    }

    pub fn is_host(&self, player: &PlayerId) -> bool {
        self.host.as_ref() == Some(player)
    }

    /// Whether the player has a game to come back to here.
    pub fn is_seated(&self, player: &PlayerId) -> bool {
        !self.has_ended() && self.member(player).is_some()
    }

    pub fn is_matched(&self) -> bool {
        matches!(self.access, Access::Matched { .. })
    }

    pub fn code(&self) -> Option<&RoomCode> {
        match &self.access {
            Access::Private { code } => Some(code),
            _ => None,
        }
    }

    /// Set if a party runs this room.
    pub fn party(&self) -> Option<&PartyLink> {
        self.party.as_ref()
    }

    /// Whether results count for the leaderboards.
    pub fn is_ranked(&self) -> bool {
        self.code().is_none() && self.bots_added == 0
    }

    pub fn has_ended(&self) -> bool {
        self.ended_at_ms.is_some()
    }

    pub(super) fn is_running(&self) -> bool {
        !self.has_ended() && self.paused_at_ms.is_none()
    }

    /// The next host: whoever has been here longest, preferring those who are present.
    pub(super) fn next_host(&self) -> Option<&Member> {
        self.humans().find(|member| member.is_present()).or_else(|| self.humans().next())
    }

    pub(super) fn handover_at(&self, games_wait_ms: Option<Millis>) -> Option<Millis> {
        let away_since_ms = self.member(self.host.as_ref()?)?.away_since_ms?;
        let wait_ms = if self.has_ended() { HANDOVER_AFTER_END_MS } else { HANDOVER_MS };
        // A host who has offered a rematch is away because they are waiting in it. A party chooses
        // the host of its games.
        (self.rematch.is_none() && self.party.is_none() && self.next_host()?.is_present())
            .then_some(away_since_ms + games_wait_ms.unwrap_or(wait_ms))
    }

    pub(super) fn resume_at(&self) -> Option<Millis> {
        self.paused_at_ms.map(|paused_at_ms| paused_at_ms + MAX_PAUSE_MS)
    }

    pub(super) fn abandoned_at(&self, is_attended: bool) -> Option<Millis> {
        if self.has_ended() {
            return None;
        }
        let quiet_until_ms = if is_attended || self.humans().any(Member::is_present) {
            self.changed_at_ms + IDLE_MS
        } else {
            let last_seen_ms = self.humans().filter_map(|member| member.away_since_ms).max();
            let deserted_at_ms = last_seen_ms.unwrap_or(self.clocks_restarted_at_ms) + DESERTED_MS;
            deserted_at_ms.max(self.resume_at().unwrap_or(0))
        };
        Some(quiet_until_ms.min(self.opened_at_ms + MAX_AGE_MS))
    }

    pub(super) fn apply(&mut self, event: &RoomEvent, at_ms: Millis) {
        match event {
            RoomEvent::Joined { player, name, .. } if self.member(player).is_some() => {
                self.remember_name(player);
                for member in self.members.iter_mut().filter(|member| member.id == *player) {
                    member.name = name.clone();
                }
            }
            RoomEvent::Joined { player, name, bot } => {
                self.bots_added += u32::from(*bot);
                self.members.push(Member {
                    id: player.clone(),
                    name: name.clone(),
                    bot: *bot,
                    joined_at_ms: at_ms,
                    away_since_ms: None,
                });
            }
            RoomEvent::Left { player, by_host } => {
                self.remember_name(player);
                self.members.retain(|member| member.id != *player);
                self.host.take_if(|host| host == player);
                self.removed.extend(by_host.then(|| player.clone()));
            }
            RoomEvent::Away { player, since_ms } => self.set_away(player, Some(*since_ms)),
            RoomEvent::Back { player } => self.set_away(player, None),
            RoomEvent::HostChanged { player } => self.host = Some(player.clone()),
            RoomEvent::Staked { amount, .. } => self.held += amount,
            RoomEvent::Paid { amount, .. } => {
                self.held = self.held.saturating_sub(*amount);
                self.payments += 1;
            }
            RoomEvent::Paused => self.paused_at_ms = Some(at_ms),
            RoomEvent::Resumed => {
                self.paused_at_ms = None;
                self.restart_clocks(at_ms);
            }
            RoomEvent::ClocksRestarted => self.restart_clocks(at_ms),
            RoomEvent::Ended => {
                self.paused_at_ms = None;
                self.ended_at_ms = Some(at_ms);
            }
            RoomEvent::RematchOffered { room } => self.rematch = Some(*room),
        }
    }

    fn set_away(&mut self, player: &PlayerId, since_ms: Option<Millis>) {
        if let Some(member) = self.members.iter_mut().find(|member| member.id == *player) {
            member.away_since_ms = since_ms;
        }
    }

    fn restart_clocks(&mut self, now_ms: Millis) {
        self.clocks_restarted_at_ms = now_ms;
        // If the clock was set back, these times lie in the future and would delay their deadlines.
        self.paused_at_ms = self.paused_at_ms.map(|at_ms| at_ms.min(now_ms));
        for member in &mut self.members {
            member.joined_at_ms = member.joined_at_ms.min(now_ms);
            member.away_since_ms = member.away_since_ms.map(|_| now_ms);
        }
    }
}
