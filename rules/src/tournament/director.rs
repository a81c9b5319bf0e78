//! The tournament director's work: seating, breaking and balancing tables, and letting them deal.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    Ending, Page, Tournament, finish, places,
    state::{Event, Occupant, Table},
};
use crate::{
    Refusal, RoomId,
    fair::Dice,
    poker::{
        self, Entrant, Poker, Reveal,
        orders::{self, Orders, Report, Sitter},
    },
    room::{Child, Step},
};

/// Keeps the record within what `parlour verify` reads.
const MAX_HANDS: u16 = 8_000;

/// Takes a table's report. One from a table that has been closed meanwhile is of no interest.
pub fn hear(step: &mut Step<Tournament>, from: RoomId, report: Report) -> Result<(), Refusal> {
    let (game, id) = (step.game(), step.lobby().id);
    let Some(table) = game.tables.iter().find(|table| id.child(table.number) == from) else {
        return Ok(());
    };
    let Report::Played { hand, big_blind, habits, attended } = report else {
        finish::end(step, Ending::Refunded);
        return Ok(());
    };
    let (log, number) = (hand.log(None), table.number);
    if !table.is_playing || log.number() != table.cleared {
        return Ok(());
    }
    let stack = |(entrant, chips): (&Entrant, &u64)| {
        let (_, habits) = habits.iter().find(|(player, _)| *player == entrant.id)?;
        Some((game.index_of(&entrant.id)?, *chips, *habits))
    };
    let stacks = log.players.iter().zip(log.finishing_stacks.iter().flatten()).map(stack);
    let stacks = stacks.collect::<Option<_>>();
    let stacks = stacks.ok_or_else(|| Refusal::bad_event("A stranger played the hand."))?;
    let (level, buy_in) = (table.level, game.options().buy_in);
    step.emit(Event::Played { table: number, big_blind, attended, stacks });
    let round = step.game().round;
    step.archive(step.game().hands, Page::Hand { table: number, level, round, buy_in, hand });
    match step.game().players_left() {
        1 => finish::end(step, Ending::Won),
        _ if step.game().hands >= MAX_HANDS => finish::end(step, Ending::Stopped),
        _ => direct(step, [number].into()),
    }
    Ok(())
}

/// Does all that can be done now, and sends orders to each table that it changed or that is in
/// `changed` already.
pub fn direct(step: &mut Step<Tournament>, changed: BTreeSet<u16>) {
    if !step.game().has_started() || step.game().ending.is_some() {
        return;
    }
    let dice = step.fresh_seed().dice("tournament/seats", &[]);
    let mut director = Director { step, dice, changed };
    director.seat_newcomers();
    director.break_tables();
    director.balance_tables();
    director.clear_tables();
    for number in director.changed {
        send_orders(director.step, number);
    }
}

struct Director<'a, 'b> {
    step: &'a mut Step<'b, Tournament>,
    dice: Dice,
    changed: BTreeSet<u16>,
}

impl Director<'_, '_> {
    fn seat_newcomers(&mut self) {
        let game = self.step.game();
        let (left, seats) = (game.players_left(), game.options().seats);
        if game.tables.iter().map(Table::count).sum::<usize>() == left {
            return;
        }
        let is_waiting = |who: &usize| game.field[*who].chips > 0 && game.table_of(*who).is_none();
        let waiting = (0..game.field.len()).filter(is_waiting).collect();
        for _ in game.tables.len()..left.div_ceil(seats) {
            self.step.emit(Event::TableOpened);
        }
        self.draw_seats(waiting);
    }

    /// Gives each player a random free seat at the table that has the fewest.
    fn draw_seats(&mut self, mut players: Vec<usize>) {
        self.dice.shuffle(&mut players);
        for who in players {
            let Some(table) = self.step.game().shortest_table() else { return };
            let mut free = Vec::from_iter(free_seats(table));
            self.dice.shuffle(&mut free);
            let Some(&seat) = free.first() else { return };
            self.seat(who, table.number, seat);
        }
    }

    fn seat(&mut self, who: usize, table: u16, seat: usize) {
        self.step.emit(Event::Seated { who, table, seat });
        self.changed.insert(table);
    }

    /// Breaks a table that is between hands whenever the others have seats for everyone.
    fn break_tables(&mut self) {
        loop {
            let game = self.step.game();
            let needed = game.players_left().div_ceil(game.options().seats);
            let smallest = game.idle_tables().min_by_key(|it| (it.count(), Reverse(it.number)));
            let Some(table) = smallest.filter(|_| game.tables.len() > needed) else { return };
            let players = table.seats.iter().flatten().map(|occupant| occupant.who).collect();
            let table = table.number;
            self.step.emit(Event::TableClosed { table });
            self.changed.insert(table);
            self.draw_seats(players);
        }
    }

    /// Moves whoever is due the big blind to the seat that the big blind reaches first.
    fn balance_tables(&mut self) {
        loop {
            let game = self.step.game();
            let longest = game.idle_tables().max_by_key(|table| table.count());
            let Some((from, to)) = longest.zip(game.shortest_table()) else { return };
            let due = from.seats_from_big_blind().find_map(|seat| from.seats[seat]);
            let is_uneven = from.count() > to.count() + 1;
            let Some((due, seat)) = due.zip(free_seats(to).next()).filter(|_| is_uneven) else {
                return;
            };
            self.changed.insert(from.number);
            self.seat(due.who, to.number, seat);
        }
    }

    fn clear_tables(&mut self) {
        let game = self.step.game();
        if game.on_break || game.paused_at_ms.is_some() {
            return;
        }
        let paid = places::prizes(game.options(), &game.field).len();
        let on_bubble = game.tables.len() > 1 && game.players_left() == paid + 1;
        if on_bubble || game.hand_for_hand {
            if game.tables.iter().any(|table| table.is_playing) {
                return;
            }
            self.step.emit(Event::RoundBegan { hand_for_hand: on_bubble });
        }
        let game = self.step.game();
        // A table that is two short waits for the player whom another will send after its hand.
        let fewest = game.tables.iter().map(Table::count).max().unwrap_or(0).max(3) - 1;
        let ready = game.idle_tables().filter(|table| table.count() >= fewest);
        for table in Vec::from_iter(ready.map(|table| table.number)) {
            self.step.emit(Event::Cleared { table });
            self.changed.insert(table);
        }
    }
}

fn free_seats(table: &Table) -> impl Iterator<Item = usize> {
    table.seats_from_big_blind().filter(|seat| table.seats[*seat].is_none())
}

impl Tournament {
    fn idle_tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().filter(|table| !table.is_playing)
    }

    fn shortest_table(&self) -> Option<&Table> {
        self.tables.iter().min_by_key(|table| table.count())
    }
}

/// A table that the tournament no longer has is told to close.
pub fn send_orders(step: &mut Step<Tournament>, number: u16) {
    let (game, table) = (step.game(), step.game().table(number));
    let level =
        game.schedule.as_ref().and_then(|it| it.level(table.map_or(game.level, |it| it.level)));
    let Some(Ok(stakes)) = level.map(|level| level.stakes(game.options().seats)) else { return };
    let sitter = |(seat, occupant): (usize, &Option<Occupant>)| {
        let Occupant { who, ticket } = (*occupant)?;
        let it = &game.field[who];
        let player = Entrant { id: it.player.clone(), name: it.name.clone(), bot: it.bot, seat };
        let has_left = step.lobby().member(&it.player).is_none();
        Some(Sitter { ticket, player, chips: it.chips, habits: game.habits[who], has_left })
    };
    let seats = table.into_iter().flat_map(|table| table.seats.iter().enumerate());
    let orders = Orders {
        version: game.version,
        cleared: table.map_or(0, |table| table.cleared),
        stakes,
        easy_bots: game.options().easy_bots,
        sitters: seats.filter_map(sitter).collect(),
        closed: table.is_none(),
    };
    let settings =
        poker::Settings { stakes, reveal: Reveal::TableClose, clocks: game.settings.clocks() };
    step.send_to_child(number, Child::of::<Poker>(orders::table_access(), &settings), &orders);
}
