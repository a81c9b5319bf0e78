use super::{Poker, Round, Seat};
use crate::{
    PlayerId, SplitView,
    poker::{
        Night, OwnView, PlayerView, PublicView, SeatStatus, TIME_BANK_MS, Verb, View, hand::Player,
    },
    room::Lobby,
};

impl SplitView for Poker {
    type PublicView = PublicView;
    type OwnView = OwnView;

    fn public_view(&self, lobby: &Lobby) -> PublicView {
        PublicView {
            night: (self.night != Night::default()).then_some(self.night),
            tournament: self.directed.map(|it| it.tournament),
            ..PublicView::of(self.view_for(lobby, None))
        }
    }

    fn own_view(&self, _lobby: &Lobby, viewer: Option<&PlayerId>) -> OwnView {
        let own = self.own_view_for(viewer);
        let left_ms = own.options.map(|_| self.actor_bank_ms() - self.extra_ms);
        OwnView { time_bank_ms: left_ms.filter(|left_ms| *left_ms < TIME_BANK_MS), ..own }
    }
}

impl Poker {
    pub(super) fn own_view_for(&self, viewer: Option<&PlayerId>) -> OwnView {
        let own = |round: &Round| OwnView::of(&round.hand, round.record.deal.position_of(viewer));
        self.round.as_ref().map(own).unwrap_or_default()
    }

    pub(super) fn view_for(&self, lobby: &Lobby, viewer: Option<&PlayerId>) -> View {
        let stakes = self.live().map_or(self.settings.stakes, |round| round.record.deal.stakes);
        let mut view = View::empty(lobby.id, stakes);
        view.players.extend(self.seats.iter().map(|seat| self.player_view(seat)));
        view.turn = self.turn;
        view.clock_ms = self.clock_ends_ms().map(|ends_ms| (self.clock_started_ms, ends_ms));
        view.reveal = self.settings.reveal;
        view.next_commitment = (!lobby.has_ended()).then_some(self.next_commitment);
        if let Some(round) = &self.round {
            let (hand, deal) = (&round.hand, &round.record.deal);
            view.show_hand(hand, &deal.players, deal.position_of(viewer));
            // A tournament takes players away only after the showdown has been on view.
            if self.directed.is_none() {
                self.add_departed_from_showdown(&mut view, round);
            }
            view.hand_id = Some(deal.id);
            view.button = Some(deal.button);
            view.runout = (hand.runout > 0).then(|| (hand.runout, self.settings.clocks.pace_ms()));
            view.deck_commitment = Some(round.deck_commitment);
        }
        view
    }

    /// An all-in player who left has no seat once the hand is paid, but their cards explain the result.
    fn add_departed_from_showdown(&self, view: &mut View, round: &Round) {
        for (entrant, player) in round.record.deal.players.iter().zip(&round.hand.players) {
            let shown = PlayerView::new(&entrant.id, entrant.seat, player);
            let place = view.players.binary_search_by_key(&entrant.seat, |other| other.seat);
            if let (Err(place), Some(_), None) = (place, shown.shown, self.seat(&entrant.id)) {
                let (status, name) = (SeatStatus::Left, Some(entrant.name.clone()));
                view.players.insert(place, PlayerView { stack: 0, status, name, ..shown });
            }
        }
    }

    fn player_view(&self, seat: &Seat) -> PlayerView {
        let entrant = &seat.player;
        let round = self.round.as_ref().filter(|_| seat.hands > 0);
        let mut view = match round.and_then(|round| Some((round, round.position_of(&entrant.id)?)))
        {
            Some((round, position)) => {
                let view =
                    PlayerView::new(&entrant.id, entrant.seat, &round.hand.players[position]);
                match round.withdrawn(position) {
                    Some(_) => PlayerView { folded: true, last: Some(Verb::Fold), ..view },
                    None if round.showing.contains(&position) => {
                        PlayerView { shown: round.hand.players[position].known_cards(), ..view }
                    }
                    None => view,
                }
            }
            None => PlayerView {
                folded: self.round.is_some(),
                all_in: false,
                ..PlayerView::new(&entrant.id, entrant.seat, &Player::default())
            },
        };
        view.stack = self.stack(seat);
        view.name = seat.left.then(|| entrant.name.clone());
        view.status = match seat {
            Seat { left: true, .. } => SeatStatus::Left,
            Seat { sitting_out_since_ms: Some(_), .. } => SeatStatus::SittingOut,
            Seat { owes_blind: true, posting: false, .. } => SeatStatus::Waiting,
            Seat { ready: true, .. } => SeatStatus::Ready,
            _ => SeatStatus::Playing,
        };
        view
    }
}
