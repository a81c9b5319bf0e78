//! The front page's forms.

use leptos::prelude::*;
use parlour_service::Problem;
#[cfg(feature = "ssr")]
use parlour_service::room_path;
#[cfg(feature = "ssr")]
use parlour_ui::server::{backend, form, session};

#[server(endpoint = "page/hall/name")]
pub(super) async fn set_name(name: String) -> Result<String, Problem> {
    let name: parlour_rules::Name = name.parse()?;
    let caller = session::player_or_new_guest(Some(name.clone())).await?;
    if caller.name != name {
        backend().hall.accounts().rename(&caller, &name).await?;
    }
    form::go("/")
}

/// Takes a room's code in any case, or a link to the room.
#[server(endpoint = "page/hall/find")]
pub(super) async fn find_room(code: String) -> Result<String, Problem> {
    let name = room_name(&code);
    let room = match name.parse() {
        Ok(room) => room,
        Err(_) => {
            backend().hall.rooms().room_by_code(&name.replace([' ', '-'], "").parse()?).await?
        }
    };
    form::go(room_path(room))
}

/// The part of a pasted link that names the room, or else the whole text.
#[cfg(feature = "ssr")]
fn room_name(text: &str) -> &str {
    let lower = text.to_ascii_lowercase();
    let after = |marker: &str| Some(&text[lower.find(marker)? + marker.len()..]);
    match ["/join/", "/room/", "/tv/"].into_iter().find_map(after) {
        Some(rest) => {
            rest.split(|c: char| c != '-' && !c.is_ascii_alphanumeric()).next().unwrap_or(rest)
        }
        None => text.trim(),
    }
}

#[cfg(all(test, feature = "ssr"))]
mod tests {
    use super::room_name;

    #[test]
    fn a_room_is_found_in_whatever_people_paste() {
        for (pasted, name) in [
            (" k7pq2\n", "k7pq2"),
            ("http://192.168.1.4:3000/join/K7PQ2", "K7PQ2"),
            ("HTTPS://HALL.EXAMPLE/JOIN/K7PQ2/?from=chat", "K7PQ2"),
            ("Zoë says: join hall.example/join/K7PQ2. See you!", "K7PQ2"),
            ("https://hall.example/room/0b1c-77/tv", "0b1c-77"),
        ] {
            assert_eq!(room_name(pasted), name);
        }
    }
}
