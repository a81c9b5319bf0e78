//! Hand histories as the text that PokerStars writes, which most trackers import.

use super::{Action, Card, Hand, HandLog, Rank, hand::Holding};
use crate::{Coins, DAY_MS, Millis, RoomId};

/// What the first line of a tournament's hand says about it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TournamentLabel {
    pub id: RoomId,
    pub buy_in: Coins,
    /// Both counted from 1.
    pub level: usize,
    pub table: u16,
}

/// One finished hand of a cash table, with the blank lines that part it from the next.
pub fn write(log: &HandLog) -> String {
    write_labelled(log, None)
}

pub(crate) fn write_labelled(log: &HandLog, tournament: Option<TournamentLabel>) -> String {
    let Ok(hand) = Hand::new(&log.setup) else { return String::new() };
    let count = log.players.len();
    if count != hand.players.len() {
        return String::new();
    }
    let mut writer = Writer {
        log,
        names: names(log),
        hand,
        bets: vec![0; count],
        shown: Vec::new(),
        lines: heading(log, tournament),
    };
    writer.seats_and_blinds();
    for action in &log.actions {
        if writer.hand.apply(action).is_err() {
            return String::new();
        }
        writer.action(action);
    }
    writer.result();
    writer.lines.join("\n") + "\n\n\n\n"
}

fn heading(log: &HandLog, tournament: Option<TournamentLabel>) -> Vec<String> {
    let number = digits(log.table_id()) * 100_000 + u64::from(log.number());
    let blinds = format!("({}/{})", log.stakes.small_blind(), log.stakes.big_blind());
    let (game, table) = match tournament {
        None => {
            (format!(" Hold'em No Limit {blinds}"), format!("Parlour {}", digits(log.table_id())))
        }
        Some(TournamentLabel { id, buy_in, level, table }) => {
            let price = if buy_in == 0 { "Freeroll ".into() } else { format!("{buy_in}+0") };
            let (id, level) = (digits(id), roman(level));
            let game =
                format!("Tournament #{id}, {price} Hold'em No Limit - Level {level} {blinds}");
            (game, format!("{id} {table}"))
        }
    };
    let (seats, button) = (log.stakes.seats(), log.button + 1);
    vec![
        format!("PokerStars Hand #{number}: {game} - {} UTC", date_and_time(log.dealt_at_ms)),
        format!("Table '{table}' {seats}-max (Play Money) Seat #{button} is the button"),
    ]
}

/// Trackers want numbers for ids.
fn digits(room: RoomId) -> u64 {
    room.as_bytes()[..4].iter().fold(0, |number, byte| number << 8 | u64::from(*byte))
}

fn roman(mut number: usize) -> String {
    let numerals = [
        (100, "C"),
        (90, "XC"),
        (50, "L"),
        (40, "XL"),
        (10, "X"),
        (9, "IX"),
        (5, "V"),
        (4, "IV"),
        (1, "I"),
    ];
    let mut text = String::new();
    for (value, letters) in numerals {
        text += &letters.repeat(number / value);
        number %= value;
    }
    text
}

fn date_and_time(at_ms: Millis) -> String {
    let leap_day = |year: u64| {
        u64::from(year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)))
    };
    let (mut days, mut year, mut month) = (at_ms / DAY_MS, 1970, 1);
    while days >= 365 + leap_day(year) && year < 9999 {
        (days, year) = (days - 365 - leap_day(year), year + 1);
    }
    for length in [31, 28 + leap_day(year), 31, 30, 31, 30, 31, 31, 30, 31, 30] {
        if days < length {
            break;
        }
        (days, month) = (days - length, month + 1);
    }
    let seconds = at_ms % DAY_MS / 1000;
    let (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    format!("{year}/{month:02}/{:02} {hour}:{minute:02}:{second:02}", days + 1)
}

/// The format has no quoting, so whatever a reader could take for its own marks is replaced.
fn names(log: &HandLog) -> Vec<String> {
    let mut names = Vec::new();
    for player in &log.players {
        let name = player.name.as_str().replace([':', '(', ')', '[', ']', '*', '#'], "_");
        let mut name = name.replace("collected ", "collected_");
        while names.contains(&name) {
            name.push('_');
        }
        names.push(name);
    }
    names
}

fn codes<'a>(cards: impl IntoIterator<Item = &'a Option<Card>>) -> String {
    Vec::from_iter(cards.into_iter().flatten().map(|card| card.code())).join(" ")
}

struct Writer<'a> {
    log: &'a HandLog,
    /// By position, as are the bets.
    names: Vec<String>,
    hand: Hand,
    /// This street's. The hand clears its own as soon as the street's last move is made.
    bets: Vec<Coins>,
    /// Who showed or mucked, in order. The format has that after the board, even for an all-in.
    shown: Vec<usize>,
    lines: Vec<String>,
}

impl Writer<'_> {
    fn say(&mut self, position: usize, words: impl AsRef<str>) {
        self.lines.push(format!("{}: {}", self.names[position], words.as_ref()));
    }

    fn by_seat(&self) -> Vec<usize> {
        let mut positions = Vec::from_iter(0..self.names.len());
        positions.sort_by_key(|position| self.log.players[*position].seat);
        positions
    }

    fn seats_and_blinds(&mut self) {
        let (log, setup) = (self.log, &self.log.setup);
        for at in self.by_seat() {
            let (seat, name) = (log.players[at].seat + 1, &self.names[at]);
            self.lines.push(format!("Seat {seat}: {name} ({} in chips)", setup.stacks[at]));
        }
        self.bets = self.hand.players.iter().map(|player| player.bet).collect();
        let mut order = Vec::from_iter(0..self.names.len());
        for &at in &order {
            let ante = setup.stacks[at] - self.hand.players[at].stack - self.bets[at];
            if ante > 0 {
                self.say(at, format!("posts the ante {ante}{}", all_in(ante == setup.stacks[at])));
            }
        }
        // Heads-up, the last position has the small blind.
        if order.len() == 2 {
            order.reverse();
        }
        let mut blinds = order.iter().filter(|at| setup.blinds[**at] > 0);
        let small = blinds.next().copied().filter(|_| blinds.next().is_some());
        for at in order {
            if self.bets[at] > 0 {
                let size = if small == Some(at) { "small" } else { "big" };
                let rest = all_in(self.hand.players[at].stack == 0);
                self.say(at, format!("posts {size} blind {}{rest}", self.bets[at]));
            }
        }
        self.lines.push("*** HOLE CARDS ***".into());
    }

    /// Writes an action that the hand has just taken.
    fn action(&mut self, action: &Action) {
        let largest = self.bets.iter().copied().max().unwrap_or(0);
        let (position, words, total) = match *action {
            Action::Deal { position, cards: cards @ [Some(_), _] } => {
                let line = format!("Dealt to {} [{}]", self.names[position], codes(&cards));
                return self.lines.push(line);
            }
            Action::Deal { .. } => return,
            Action::Board { .. } => return self.street(),
            Action::Show { position, .. } | Action::Muck { position } => {
                return self.shown.push(position);
            }
            Action::Fold { position } | Action::Forfeit { position } => {
                return self.say(position, "folds");
            }
            Action::Check { position } => return self.say(position, "checks"),
            Action::Call { position, amount } => {
                (position, format!("calls {amount}"), self.bets[position] + amount)
            }
            Action::Bet { position, to } => (position, format!("bets {to}"), to),
            Action::Raise { position, to } => {
                (position, format!("raises {} to {to}", to - largest), to)
            }
        };
        self.bets[position] = total;
        let rest = all_in(self.hand.players[position].is_all_in());
        self.say(position, words + rest);
    }

    fn return_uncalled_bet(&mut self) {
        let mut bets = Vec::from_iter(self.bets.iter_mut().map(std::mem::take).zip(0..));
        bets.sort_unstable();
        if let [.., (called, _), (top, at)] = bets[..]
            && top > called
            && self.hand.players[at].holding != Holding::Folded
        {
            let name = &self.names[at];
            self.lines.push(format!("Uncalled bet ({}) returned to {name}", top - called));
        }
    }

    fn street(&mut self) {
        self.return_uncalled_bet();
        let board = &self.hand.board;
        self.lines.push(match board.len() {
            3 => format!("*** FLOP *** [{}]", codes(board)),
            4 => format!("*** TURN *** [{}] [{}]", codes(&board[..3]), codes(&board[3..])),
            _ => format!("*** RIVER *** [{}] [{}]", codes(&board[..4]), codes(&board[4..])),
        });
    }

    fn hand_name(&self, position: usize) -> String {
        let cards = self.hand.players[position].cards.iter().chain(&self.hand.board);
        Rank::of(&Vec::from_iter(cards.flatten().copied())).name()
    }

    fn result(&mut self) {
        self.return_uncalled_bet();
        if !self.shown.is_empty() {
            self.lines.push("*** SHOW DOWN ***".into());
        }
        let players = self.hand.players.clone();
        for at in self.shown.clone() {
            match players[at].holding {
                Holding::Shown => {
                    let (cards, name) = (codes(&players[at].cards), self.hand_name(at));
                    self.say(at, format!("shows [{cards}] ({name})"));
                }
                _ => self.say(at, "mucks hand"),
            }
        }
        for (name, player) in self.names.iter().zip(&players).filter(|(_, it)| it.won > 0) {
            self.lines.push(format!("{name} collected {} from pot", player.won));
        }
        let pot: Coins = players.iter().map(|player| player.won).sum();
        self.lines.extend(["*** SUMMARY ***".into(), format!("Total pot {pot} | Rake 0")]);
        if !self.hand.board.is_empty() {
            self.lines.push(format!("Board [{}]", codes(&self.hand.board)));
        }
        for at in self.by_seat() {
            let showed = || format!("showed [{}] and", codes(&players[at].cards));
            let fate = match (players[at].holding, players[at].won) {
                (Holding::Shown, 0) => format!("{} lost with {}", showed(), self.hand_name(at)),
                (Holding::Shown, won) => {
                    format!("{} won ({won}) with {}", showed(), self.hand_name(at))
                }
                (Holding::Folded, _) => "folded".into(),
                (_, 0) => "mucked".into(),
                (_, won) => format!("collected ({won})"),
            };
            let seat = self.log.players[at].seat + 1;
            self.lines.push(format!("Seat {seat}: {} {fate}", self.names[at]));
        }
    }
}

fn all_in(is_all_in: bool) -> &'static str {
    if is_all_in { " and is all-in" } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_and_levels_are_written_as_trackers_expect() {
        assert_eq!(date_and_time(0), "1970/01/01 0:00:00");
        assert_eq!(date_and_time(1_709_251_199_000), "2024/02/29 23:59:59");
        assert_eq!(date_and_time(1_735_689_599_000), "2024/12/31 23:59:59");
        assert_eq!([1, 4, 14, 49].map(roman), ["I", "IV", "XIV", "XLIX"]);
    }
}
