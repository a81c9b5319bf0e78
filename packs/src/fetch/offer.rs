//! A media file that a search found, and the check of its licence.

pub(super) struct Offer {
    pub url: String,
    pub credit: String,
    pub licence: String,
    /// The page that shows it.
    pub source: String,
}

/// One page of a search.
pub(super) struct Offers {
    pub found: Vec<Offer>,
    pub has_more: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Licences {
    pub non_commercial: bool,
}

impl Licences {
    /// The accepted licences, in iNaturalist's spelling. "No derivatives" is left out, as it is not
    /// an open licence.
    pub fn codes(self) -> &'static [&'static str] {
        &["cc0", "cc-by", "cc-by-sa", "cc-by-nc", "cc-by-nc-sa"]
            [..if self.non_commercial { 5 } else { 3 }]
    }

    /// The display name of a licence such as `cc-by` or `cc-by-sa-3.0-de`, or `None` if it is not
    /// accepted.
    pub fn accept(self, code: &str) -> Option<String> {
        let code = code.to_lowercase();
        if code == "pd" {
            return Some("Public domain".into());
        }
        let terms =
            code.split('-').take_while(|part| !part.starts_with(|c: char| c.is_ascii_digit()));
        self.codes()
            .contains(&terms.collect::<Vec<_>>().join("-").as_str())
            .then(|| code.to_uppercase())
    }
}
