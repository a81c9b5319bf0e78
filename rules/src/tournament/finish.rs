//! The end of a tournament: closing its tables, paying the prizes and archiving the result.

use super::{Ending, Page, PlayerResult, Tournament, director, places, state::Event};
use crate::room::Step;

pub fn end(step: &mut Step<Tournament>, ending: Ending) {
    step.emit(Event::Finished(ending));
    for table in Vec::from_iter(step.game().tables.iter().map(|table| table.number)) {
        step.emit(Event::TableClosed { table });
        director::send_orders(step, table);
    }
    let game = step.game();
    let (options, hands) = (game.options().clone(), game.hands);
    let places = places::places(&options, &game.field, ending);
    let entrants = game.field.iter().map(|it| it.player.clone()).collect();
    for it in &places {
        if ending == Ending::Refunded {
            step.pay(&it.player, it.prize, "refund");
            continue;
        }
        step.pay(&it.player, it.prize, "pot");
        let net = it.prize as i64 - options.buy_in as i64 * i64::from(it.entries);
        let result = PlayerResult::Placed { place: it.place, players: places.len() };
        step.report_result(&it.player, net, result);
    }
    let tournament = step.lobby().id;
    step.archive(0, Page::Result { tournament, options, ending, entrants, places, hands });
    step.end();
}
