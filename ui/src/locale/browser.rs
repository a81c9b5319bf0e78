//! The browser's side of `locale`. It uses the rules that the browser has, which weigh nothing.

use std::sync::LazyLock;

use js_sys::{Array, Date, Intl::PluralRules, Object, Reflect};
use parlour_rules::Millis;

use super::{Counting, Language};

/// The language that the server drew this page in.
pub fn language() -> Language {
    static LANGUAGE: LazyLock<Option<Language>> = LazyLock::new(|| {
        let html = crate::browser::window()?.document()?.document_element()?;
        Language::of_tag(&html.get_attribute("lang")?)
    });
    LANGUAGE.unwrap_or_default()
}

/// Unicode's name for the form that a number takes, such as "one" or "few".
pub fn plural_form(_: Language, counting: Counting, count: u64) -> String {
    thread_local! {
        static RULES: [PluralRules; 2] = ["cardinal", "ordinal"].map(|kind| {
            let options = Object::new();
            _ = Reflect::set(&options, &"type".into(), &kind.into());
            PluralRules::new(&Array::of1(&language().code().into()), &options)
        });
    }
    RULES.with(|rules| rules[counting as usize].select(count as f64).into())
}

pub(super) fn calendar_day(at_ms: Millis) -> (u32, usize, u32) {
    let day = Date::new(&(at_ms as f64).into());
    (day.get_utc_full_year(), day.get_utc_month() as usize + 1, day.get_utc_date())
}
