mod change;
mod client;
mod server;
