//! The languages that pages speak, and which of them a request is for.

/// Each language's code, which names its catalogues, and its own name for itself.
const LANGUAGES: &[(&str, &str)] = &[
    ("en", "English"),
    ("nl", "Nederlands"),
    ("de", "Deutsch"),
    ("fr", "Français"),
    ("es", "Español"),
];

/// The query parameter with which a link chooses the language.
pub const CHOICE_PARAMETER: &str = "lang";

/// The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

impl Language {
    pub const COUNT: usize = LANGUAGES.len();

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The language of a tag such as `de` or `de-CH`, if pages speak it.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_']).next()?;
        Self::all().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].0
    }

    pub fn name(self) -> &'static str {
        LANGUAGES[self.0].1
    }

    /// Its place in [`all`](Self::all).
    pub fn index(self) -> usize {
        self.0
    }
}

#[cfg(feature = "server")]
tokio::task_local! {
    /// The language of the page that this task is serving. The API's routes have none.
    pub static OF_REQUEST: Language;
}
