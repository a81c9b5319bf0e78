use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Event, MessageEvent, WebSocket};

use super::window;

/// A WebSocket that only listens. Dropping it closes it and silences its handler.
pub struct Socket {
    socket: WebSocket,
    _on_message: Closure<dyn Fn(Event)>,
}

impl Socket {
    pub fn open(path: &str, on_text: impl Fn(String) + 'static) -> Option<Self> {
        let origin = window()?.location().origin().ok()?;
        let socket = WebSocket::new(&format!("ws{}{path}", origin.strip_prefix("http")?)).ok()?;
        let on_message = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            if let Some(text) = event.unchecked_into::<MessageEvent>().data().as_string() {
                on_text(text);
            }
        });
        socket.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        Some(Self { socket, _on_message: on_message })
    }

    pub fn has_closed(&self) -> bool {
        self.socket.ready_state() >= WebSocket::CLOSING
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.socket.set_onmessage(None);
        _ = self.socket.close();
    }
}
