//! Tests of the real binary against a real Redis. They share one test binary to link only once.

mod accounts;
mod backup;
mod bingo;
mod books;
mod catalogues;
mod chaos;
mod cluster;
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
mod rooms;
mod run_script;
mod sample_rooms;
mod sessions;
mod storage;
mod support;
