//! The room on a big screen.

use leptos::prelude::*;
use parlour_rules::classic_bingo::Status;
use parlour_ui::room::{TvJoin, TvLobby};

use crate::{board::board, finish, lobby, night::Night, prizes, stage::stage, voice};

pub(crate) fn screen(night: Night) -> AnyView {
    voice::announce(night, true.into());
    let screen = move || {
        let status = night.status.get();
        untrack(|| {
            match status {
            Status::Waiting => {
                view! { <div class="night-tv-lobby"><TvLobby /> {lobby::about_items(night)} {prizes::list(night)}</div> }
                    .into_any()
            }
            Status::Calling => calling(night),
            Status::Finished => {
                view! { <div class="night-tv-finish">{finish::summary(night)}</div> }.into_any()
            }
        }
        })
    };
    screen.into_any()
}

/// While a prize is being claimed, the board shrinks to make room for the winning cards.
fn calling(night: Night) -> AnyView {
    let winners = move || prizes::open_winners(night);
    view! {
        <div class="night-tv">
            <div class="night-tv-side">{stage(night, true.into())} <TvJoin /></div>
            <div class="night-tv-main">{winners} {board(night)}</div>
        </div>
    }
    .into_any()
}
