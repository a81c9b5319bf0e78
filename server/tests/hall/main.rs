//! Tests of the real binary against a real Redis. They share one test binary to link only once.

mod accounts;
mod backup;
mod bingo;
mod books;
mod catalogues;
mod chaos;
mod cookies;
mod failing_storage;
mod fuzz;
mod limits;
mod operating;
mod packs;
mod poker;
mod private_redis;
mod proxies;
mod quiz;
mod quiz_media;
mod quiz_socket;
mod races;
mod rig;
mod rooms;
mod run_script;
mod scene;
mod sessions;
mod storage;
mod support;
