//! Tells each ball and each win to screen readers, and aloud where that is wanted.

use leptos::prelude::*;
use parlour_rules::classic_bingo::Style;
use parlour_ui::{
    browser::sound::{self, Sound},
    text,
};

use crate::{call, night::Night, words};

pub(crate) fn announce(night: Night, speaks: Signal<bool>) {
    let say = move |sentence: String, chime: Sound| {
        if speaks.get_untracked() {
            sound::play(chime);
            sound::say(&sentence);
        }
        night.notices.announce(sentence);
    };
    let progress = move || (night.calls.get(), night.open_prize.get());
    let on_call = move |now: &(usize, usize), before: Option<&(usize, usize)>, _| {
        let Some(before) = before else { return };
        let sentence = untrack(|| call(night, *before, *now));
        match night.faces.read_value().style() {
            // A voice would drown the call.
            Some(Style::NameSounds) => night.notices.announce(sentence),
            _ => say(sentence, Sound::Pop),
        }
    };
    Effect::watch(progress, on_call, false);
    // A latecomer changes what a prize is worth, which is no reason to announce its winners again.
    let winners = Memo::new(move |_| night.open_win.read().as_ref().map(words::winners));
    let on_win = move |winners: &Option<String>, _: Option<&Option<String>>, _| {
        if let Some(winners) = winners {
            say(text!("classic_bingo.voice.bingo", winners = winners), Sound::Win);
        }
    };
    Effect::watch(move || winners.get(), on_win, false);
}

/// What the caller says. Each pair is how many balls have been called, and the open prize.
fn call(night: Night, before: (usize, usize), now: (usize, usize)) -> String {
    if now.0 < before.0 {
        return text!("classic_bingo.voice.undone").to_owned();
    }
    let (settings, mut sentences) = (night.settings.read(), Vec::new());
    if now.1 != before.1 {
        sentences
            .push(text!("classic_bingo.voice.new_prize", prize = words::pattern(night.pattern())));
    }
    if settings.items.is_some() {
        sentences.extend(call::previous(night).filter(|_| night.is_secret()));
        sentences.extend((now.0 > before.0).then(|| call::headline(night)));
    } else if let Some(&number) = night.called.read().last().filter(|_| now.0 > before.0) {
        let ball = match words::letter(number, settings.balls) {
            Some(letter) => text!("classic_bingo.voice.lettered", letter = letter, number = number),
            None => number.to_string(),
        };
        sentences.push(match settings.traditional_calls {
            true => text!(
                "classic_bingo.voice.traditional",
                call = words::traditional_call(number),
                ball = ball
            ),
            false => ball,
        });
    }
    sentences.join(" ")
}
