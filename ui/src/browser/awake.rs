use js_sys::{Promise, Reflect};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use super::{call_optional, is_hidden, listen, window};

/// A screen wake lock, released when dropped.
struct Lock(JsValue);

impl Lock {
    async fn request() -> Option<Self> {
        let locks = Reflect::get(&window()?.navigator(), &"wakeLock".into()).ok()?;
        let granted = call_optional(&locks, "request", &"screen".into())?;
        JsFuture::from(granted.unchecked_into::<Promise>()).await.ok().map(Self)
    }

    /// The browser takes a lock back when the page is hidden or the battery runs low.
    fn is_held(&self) -> bool {
        Reflect::get(&self.0, &"released".into()).is_ok_and(|released| !released.is_truthy())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        call_optional(&self.0, "release", &JsValue::UNDEFINED);
    }
}

/// Stops the screen dimming while `wanted`, as players may watch for a long time without a touch.
/// Browsers allow it only over https.
pub fn keep_awake(wanted: Memo<bool>) {
    if window().is_none() {
        return;
    }
    let lock = StoredValue::new_local(None::<Lock>);
    let update = move || {
        if !wanted.get_untracked() {
            lock.set_value(None);
        } else if !is_hidden() && !lock.read_value().as_ref().is_some_and(Lock::is_held) {
            spawn_local(async move {
                if let Some(granted) = Lock::request().await {
                    lock.try_set_value(Some(granted));
                }
            });
        }
    };
    // WebKit refuses the lock until the player has touched the page, so every tap tries again.
    for event in ["visibilitychange", "pointerup", "keydown"] {
        listen(event, move |_| update());
    }
    Effect::new(move || {
        wanted.track();
        update();
    });
}
