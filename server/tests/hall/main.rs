//! Tests of the real binary against a real Redis. They share one test binary to link only once.

mod accounts;
mod backup;
mod bingo;
mod books;
mod operating;
mod packs;
mod poker;
mod private_redis;
mod quiz;
mod quiz_media;
mod quiz_socket;
mod races;
mod rooms;
mod sessions;
mod support;
