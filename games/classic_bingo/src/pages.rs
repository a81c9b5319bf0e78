//! What the hall's pages need from bingo night, and which screen a room shows.

use leptos::prelude::*;
use parlour_rules::classic_bingo::{ClassicBingo, PlayerResult, Status};
use parlour_ui::{
    browser::{self, storage},
    game::{Draw, GamePages},
    locale, plural,
    room::GameRoom,
    sets::SetOffer,
    text,
    widgets::Trouble,
};

use crate::{
    desk, entrance, fair, finish, lobby, night::Night, phone, sources::LEAST_ITEMS, tv, voice,
};

pub struct Pages;

impl GamePages for Pages {
    type Rules = ClassicBingo;

    const ENTRANCE: Option<Draw> = Some(entrance::page);
    const TILE: Option<Draw> = Some(entrance::tile);
    const HAS_LEADERBOARD: bool = false;
    const SET_OFFERS: &[SetOffer] = &[SetOffer {
        label: || text!("classic_bingo.play_set"),
        path: "/classic_bingo",
        is_for_owner: false,
        fits: |set| set.labels >= LEAST_ITEMS,
    }];
    const SEATS: usize = parlour_rules::classic_bingo::MAX_PLAYERS;

    fn title() -> &'static str {
        text!("classic_bingo.title")
    }

    fn pitch() -> &'static str {
        text!("classic_bingo.pitch")
    }

    fn leaving() -> &'static str {
        text!("classic_bingo.leaving")
    }

    fn help() -> AnyView {
        view! {
            <ol>
                <li>{text!("classic_bingo.help.mark")}</li>
                <li>{text!("classic_bingo.help.claim")}</li>
                <li>{text!("classic_bingo.help.share")}</li>
                <li>{text!("classic_bingo.help.slip")}</li>
            </ol>
        }
        .into_any()
    }

    fn settings() -> AnyView {
        entrance::for_party()
    }

    fn room(room: GameRoom<ClassicBingo>) -> AnyView {
        let (night, speaks) = (Night::new(room), storage::switch("night-voice"));
        let seen = fair::take_part(night);
        voice::announce(night, speaks.into());
        let role = Memo::new(move |_| (night.status.get(), room.is_host(), room.is_member()));
        Effect::watch(move || night.status.track(), |_, _, _| browser::scroll_to_top(), false);
        let screen = move || {
            let role = role.get();
            untrack(|| match role {
                (Status::Waiting, true, _) => lobby::for_host(night),
                (Status::Waiting, false, _) => lobby::for_guest(night),
                (Status::Calling, true, _) => desk::screen(night, speaks),
                (Status::Calling, false, true) => phone::screen(night, speaks),
                (Status::Calling, false, false) => phone::for_spectator(night),
                (Status::Finished, ..) => finish::live(night, seen),
            })
        };
        screen.into_any()
    }

    fn tv(room: GameRoom<ClassicBingo>) -> AnyView {
        tv::screen(Night::new(room))
    }

    fn archive(record: &str) -> AnyView {
        serde_json::from_str(record).map(finish::archived).unwrap_or_else(|_| {
            view! { <Trouble status=500 message=text!("room.page.unreadable") /> }.into_any()
        })
    }

    fn history_line(result: &PlayerResult) -> String {
        let (prizes, coins) = (result.prizes, locale::number(result.coins));
        match (prizes, result.coins) {
            (0, _) => text!("classic_bingo.history.nothing").into(),
            (_, 0) => plural!("classic_bingo.history.won", count = prizes),
            _ => plural!("classic_bingo.history.won_coins", count = prizes, coins = coins),
        }
    }
}
