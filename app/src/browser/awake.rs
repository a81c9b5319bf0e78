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
}

impl Drop for Lock {
    fn drop(&mut self) {
        call_optional(&self.0, "release", &JsValue::UNDEFINED);
    }
}

/// Stops the screen dimming while `wanted`, as players may watch for a long time without a touch.
/// Browsers allow it only over https.
pub(crate) fn keep_awake(wanted: Memo<bool>) {
    if window().is_none() {
        return;
    }
    let (lock, shown) = (StoredValue::new_local(None), Trigger::new());
    // A hidden page loses its lock.
    listen("visibilitychange", move |_| shown.notify());
    Effect::new(move || {
        shown.track();
        lock.set_value(None);
        if wanted.get() && !is_hidden() {
            spawn_local(async move { _ = lock.try_set_value(Lock::request().await) });
        }
    });
}
