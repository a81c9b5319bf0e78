//! Sound effects, synthesised so that there is nothing to download, and a speaking voice.

use std::cell::OnceCell;

use leptos::prelude::{ArcRwSignal, Get, GetUntracked, Set};
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType, SpeechSynthesis, SpeechSynthesisUtterance};

use super::{call_optional, listen, set_page_data, storage, window};

/// The storage key of the switch that silences everything here.
pub const MUTED: &str = "muted";

thread_local! {
    static AUDIO: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
    static IS_MUTED: ArcRwSignal<bool> = ArcRwSignal::new(storage::is_on(MUTED));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// A mark, a card, a chip.
    Tap,
    /// Something new to look at.
    Pop,
    /// It is this player's turn. A phone also buzzes.
    Alert,
    Right,
    Wrong,
    Win,
}

impl Sound {
    /// The pitch of each note in hertz, and the time between notes in seconds.
    fn tune(self) -> (&'static [f32], f64) {
        match self {
            Self::Tap => (&[330.0], 0.05),
            Self::Pop => (&[523.0, 784.0], 0.06),
            Self::Alert => (&[880.0, 659.0, 880.0], 0.11),
            Self::Right => (&[659.0, 988.0], 0.1),
            Self::Wrong => (&[233.0, 196.0, 147.0], 0.15),
            Self::Win => (&[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0, 1319.0], 0.11),
        }
    }
}

/// Whether the player has switched sound off, in this tab or another. It is reactive. The server
/// cannot know it, so read it in an effect or a handler.
pub fn muted() -> bool {
    window().is_some() && IS_MUTED.with(Get::get)
}

/// Muting also cuts off whatever is being said.
pub fn set_muted(muted: bool) {
    storage::turn(MUTED, muted);
    IS_MUTED.with(|is_muted| is_muted.set(muted));
    if muted && let Some(voice) = voice() {
        voice.cancel();
    }
}

/// Browsers allow sound only after a gesture, and Safari only if it is set up inside one.
pub fn unlock_on_gesture() {
    storage::on_change(MUTED, || set_muted(storage::is_on(MUTED)));
    for gesture in ["click", "keydown"] {
        listen(gesture, |_| {
            let first = AUDIO.with(|audio| audio.get().is_none());
            let audio = AUDIO.with(|audio| audio.get_or_init(|| AudioContext::new().ok()).clone());
            _ = audio.map(|audio| audio.resume());
            if first {
                set_page_data("sound", "unlocked");
                say("");
            }
        });
    }
}

fn audible() -> Option<AudioContext> {
    AUDIO
        .with(|audio| audio.get().cloned())?
        .filter(|_| !IS_MUTED.with(GetUntracked::get_untracked))
}

fn voice() -> Option<SpeechSynthesis> {
    window()?.speech_synthesis().ok().filter(|voice| voice.is_object())
}

pub fn play(sound: Sound) {
    let (Some(window), Some(audio)) = (window(), audible()) else { return };
    let (pitches, step_s) = sound.tune();
    for (index, pitch) in pitches.iter().enumerate() {
        _ = note(&audio, *pitch, audio.current_time() + index as f64 * step_s, step_s * 2.5);
    }
    if sound == Sound::Alert {
        call_optional(&window.navigator(), "vibrate", &120.into());
    }
}

fn note(audio: &AudioContext, pitch: f32, at_s: f64, length_s: f64) -> Result<(), JsValue> {
    let (tone, volume) = (audio.create_oscillator()?, audio.create_gain()?);
    tone.set_type(OscillatorType::Triangle);
    tone.frequency().set_value(pitch);
    volume.gain().set_value_at_time(0.2, at_s)?;
    volume.gain().exponential_ramp_to_value_at_time(0.001, at_s + length_s)?;
    tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
    tone.start_with_when(at_s)?;
    tone.stop_with_when(at_s + length_s)
}

/// Speaks, cutting off whatever was being said.
pub fn say(text: &str) {
    let Some(voice) = audible().and(voice()) else { return };
    if let Ok(line) = SpeechSynthesisUtterance::new_with_text(text) {
        line.set_lang(crate::text!("locale.voice"));
        voice.cancel();
        voice.speak(&line);
    }
}
