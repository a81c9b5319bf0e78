//! The standings that a page knows of: all of them, or in a crowd the leaders' and the viewer's.

use parlour_rules::{
    PlayerId,
    quiz::{Extras, Line, Night, Standing, TeamStanding, View},
};

pub(crate) struct Ranking<'a> {
    /// From first place down, without a gap.
    pub leaders: &'a [Standing],
    /// The viewer's place, counted from 1, and their standing.
    pub own: Option<(usize, &'a Standing)>,
    pub players: usize,
    extras: &'a Extras,
}

impl<'a> Ranking<'a> {
    pub fn new(view: &'a View, extras: &'a Extras, you: Option<&PlayerId>) -> Self {
        let listed = (1..).zip(&view.standings).find(|(_, it)| Some(&it.player) == you);
        Self {
            leaders: &view.standings,
            own: listed.or(extras.your_rank.as_ref().map(|rank| (rank.place, &rank.standing))),
            players: extras.crowd.map_or(view.standings.len(), |crowd| crowd.players),
            extras,
        }
    }

    /// The first `limit` places, and the viewer's if it is further down.
    pub fn rows(&self, limit: usize) -> Vec<(usize, &'a Standing)> {
        let mut rows: Vec<_> = (1..).zip(self.leaders).take(limit).collect();
        rows.extend(self.own.filter(|(place, _)| *place > rows.len()));
        rows
    }

    pub fn night(&self) -> Night {
        self.extras.night.as_ref().map(|night| night.settings).unwrap_or_default()
    }

    /// The points and the team of one of the [`Self::rows`].
    pub fn line(&self, place: usize) -> Line {
        let listed = self.extras.night.as_ref().and_then(|night| night.lines.get(place - 1));
        listed
            .or(self.extras.your_rank.as_ref().map(|rank| &rank.line))
            .copied()
            .unwrap_or_default()
    }

    /// What that row is ranked by.
    pub fn score(&self, place: usize, standing: &Standing) -> u32 {
        if self.night().speed_points { self.line(place).points } else { standing.score.into() }
    }

    /// Best first.
    pub fn teams(&self) -> &'a [TeamStanding] {
        self.extras.night.as_ref().map_or(&[], |night| &night.teams)
    }

    pub fn own_team(&self) -> Option<u8> {
        self.line(self.own?.0).team
    }

    pub fn is_own(&self, place: usize) -> bool {
        self.own.is_some_and(|(own, _)| own == place)
    }
}
