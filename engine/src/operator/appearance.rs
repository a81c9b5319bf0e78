//! Changing the hall's settings, its logo and its notice.

use parlour_rules::{Name, Refusal, fair::Digest, text, wire::ChatLine};

use super::{Action, Operator};
use crate::{
    Hall, Result,
    store::{Call, keys},
};

const MAX_CONTACT_CHARS: usize = 80;
const MAX_NOTICE_CHARS: usize = 140;
const MAX_NOTICE_MINUTES: u64 = 24 * 60;
/// What WCAG asks of text. Buttons have white text on the accent colour.
const MIN_CONTRAST: f64 = 4.5;

/// `None` leaves a setting as it is, and an empty text restores its default.
#[derive(Default)]
pub struct SettingsChange {
    pub name: Option<String>,
    pub accent: Option<String>,
    pub contact: Option<String>,
    pub closed_games: Option<Vec<&'static str>>,
    pub allows_any_name: Option<bool>,
    pub takes_uploads: Option<bool>,
}

impl Operator {
    pub async fn change_settings(&self, change: SettingsChange) -> Result<()> {
        let SettingsChange { name, accent, contact, closed_games, allows_any_name, takes_uploads } =
            change;
        let name = unless_blank(name, |name| Ok(name.parse::<Name>()?.to_string()))?;
        let contact = unless_blank(contact, |text| one_line(text, "contact", MAX_CONTACT_CHARS))?;
        let fields = [
            ("name", name),
            ("accent", unless_blank(accent, parse_accent)?),
            ("contact", contact),
            ("closed_games", closed_games.map(|games| games.join(" "))),
            ("any_name", allows_any_name.map(|allows| if allows { "yes" } else { "" }.into())),
            ("no_uploads", takes_uploads.map(|takes| if takes { "" } else { "yes" }.into())),
        ];
        let fields = Vec::from_iter(fields.into_iter().filter_map(|(name, it)| Some((name, it?))));
        if fields.is_empty() {
            return Err(Refusal::invalid("no_settings", "Give a setting to change.").into());
        }
        self.hall.live_settings().write(Call::transaction(), &fields).await?;
        let said = Vec::from_iter(fields.iter().map(|(field, value)| format!("{field}={value:?}")));
        self.note(Action::Settings, None, said.join(" ")).await
    }

    /// An empty file removes the logo.
    pub async fn set_logo(&self, file: &[u8]) -> Result<()> {
        let (mut call, mut hash) = (Call::transaction(), String::new());
        if file.is_empty() {
            call.write("DEL", keys::hall("logo"), None::<&str>);
        } else {
            let message = "A logo is a PNG, JPEG or WebP picture.";
            media_type(file).ok_or_else(|| Refusal::invalid("invalid_logo", message))?;
            call.write("SET", keys::hall("logo"), file);
            hash = hex::encode(&Digest::of("logo", &[file]).0[..8]);
        }
        self.hall.live_settings().write(call, &[("logo", hash.clone())]).await?;
        self.note(Action::Logo, None, hash).await
    }

    /// Shows a notice on every screen for some minutes. An empty one takes it down.
    pub async fn post_notice(&self, text: String, minutes: u64) -> Result<()> {
        let text = unless_blank(Some(text), |text| one_line(text, "notice", MAX_NOTICE_CHARS))?;
        if !(1..=MAX_NOTICE_MINUTES).contains(&minutes) {
            let message = format!("A notice stays for 1 to {MAX_NOTICE_MINUTES} minutes.");
            return Err(Refusal::invalid("invalid_minutes", message)
                .with("most", MAX_NOTICE_MINUTES)
                .into());
        }
        let (text, until_ms) = (text.unwrap_or_default(), self.hall.now_ms() + minutes * 60_000);
        let fields = [("notice", text.clone()), ("notice_until_ms", until_ms.to_string())];
        self.hall.live_settings().write(Call::transaction(), &fields).await?;
        self.note(Action::Notice, None, text).await
    }
}

impl Hall {
    /// The logo's media type and bytes.
    pub async fn logo(&self) -> Result<Option<(&'static str, Vec<u8>)>> {
        let file: Option<Vec<u8>> =
            self.store().query(&redis::Cmd::get(keys::hall("logo"))).await?;
        Ok(file.and_then(|file| Some((media_type(&file)?, file))))
    }
}

/// SVG is left out, because it can hold script.
fn media_type(file: &[u8]) -> Option<&'static str> {
    match file {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xFF, 0xD8, 0xFF, ..] => Some("image/jpeg"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

fn unless_blank(
    given: Option<String>,
    parse: impl Fn(&str) -> Result<String, Refusal>,
) -> Result<Option<String>, Refusal> {
    given.map(|it| if text::is_blank(&it) { Ok(String::new()) } else { parse(&it) }).transpose()
}

fn one_line(text: &str, what: &str, max_chars: usize) -> Result<String, Refusal> {
    let too_long = || format!("The {what} has at most {max_chars} characters.");
    let line = ChatLine::clean(text).ok().filter(|line| line.chars().count() <= max_chars);
    line.ok_or_else(|| Refusal::invalid("too_long", too_long()).with("most", max_chars))
}

fn parse_accent(text: &str) -> Result<String, Refusal> {
    let refusal =
        |reason, message| Refusal::invalid("invalid_accent", message).with("reason", reason);
    let bytes = text.trim().strip_prefix('#').and_then(|digits| hex::decode(digits).ok());
    let Some(&[red, green, blue]) = bytes.as_deref() else {
        return Err(refusal("format", "An accent colour is written like #1259d6."));
    };
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    };
    let luminance = 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
    if 1.05 / (luminance + 0.05) < MIN_CONTRAST {
        let message = "White text is hard to read on that colour. Choose a darker one.";
        return Err(refusal("too_light", message));
    }
    Ok(format!("#{}", hex::encode([red, green, blue])))
}
