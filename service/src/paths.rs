//! The addresses of pages.

use parlour_rules::{RoomId, sets::SetId};

pub fn room_path(room: RoomId) -> String {
    format!("/room/{room}")
}

pub fn set_path(set: &SetId) -> String {
    format!("/sets/{set}")
}

/// Whether a browser that is sent to `path` stays in this hall. Browsers read `//host` and `/\host`
/// as other sites, and `/.//host` shortens to the first.
pub fn is_own_path(path: &str) -> bool {
    let plain = path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    let before_query = path.split('?').next().unwrap_or(path);
    plain && path.starts_with('/') && !before_query.contains("//")
}
