//! Wikimedia Commons, which has the videos.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::{
    client::Client,
    offer::{Licences, Offer, Offers},
};
use crate::{Error, text::fold};

const FILES_PER_PAGE: usize = 10;
const MAX_HEIGHT: u32 = 480;
const MAX_DURATION_S: f64 = 120.0;

/// A client for Commons. It holds the URL of `api.php`.
pub(super) struct Commons<'a>(pub &'a str);

#[derive(Deserialize)]
#[serde(try_from = "RawReply")]
struct Reply(RawReply);

#[derive(Deserialize)]
struct RawReply {
    error: Option<Value>,
    #[serde(rename = "continue")]
    more: Option<IgnoredAny>,
    /// Absent when nothing was found.
    #[serde(default)]
    query: Query,
}

impl TryFrom<RawReply> for Reply {
    type Error = String;

    fn try_from(reply: RawReply) -> Result<Self, String> {
        match &reply.error {
            Some(error) => Err(format!("error {}", error["code"])),
            None => Ok(Self(reply)),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Query {
    pages: Vec<File>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    /// Its rank in the search.
    index: u32,
    title: String,
    videoinfo: Vec<Video>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Video {
    user: String,
    descriptionurl: String,
    duration: f64,
    extmetadata: Value,
    derivatives: Vec<Derivative>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Derivative {
    src: String,
    #[serde(rename = "type")]
    mime: String,
    height: u32,
}

impl Commons<'_> {
    /// Short videos of a species. Pages count from 0.
    pub async fn offers(
        &self,
        client: &mut Client,
        scientific_name: &str,
        licences: Licences,
        page: usize,
    ) -> Result<Offers, Error> {
        let query = [
            ("action", "query"),
            ("format", "json"),
            ("formatversion", "2"),
            ("generator", "search"),
            ("gsrnamespace", "6"),
            ("gsrsearch", &format!("filetype:video \"{scientific_name}\"")),
            ("gsrlimit", &FILES_PER_PAGE.to_string()),
            ("gsroffset", &(page * FILES_PER_PAGE).to_string()),
            ("prop", "videoinfo"),
            ("viprop", "user|url|size|mime|extmetadata|derivatives"),
        ];
        let Reply(mut reply) = client.json(self.0, &query).await?;
        reply.query.pages.sort_by_key(|file| file.index);
        let found =
            reply.query.pages.iter().filter_map(|file| offer(file, scientific_name, licences));
        Ok(Offers { found: found.collect(), has_more: reply.more.is_some() })
    }
}

fn offer(file: &File, scientific_name: &str, licences: Licences) -> Option<Offer> {
    let video = file.videoinfo.first().filter(|video| video.duration <= MAX_DURATION_S)?;
    let field = |name: &str| video.extmetadata[name]["value"].as_str().unwrap_or_default();
    // Require the name in the title or a category. The search also matches descriptions, such as
    // that of a cuckoo which mentions its host species.
    let mut labels = field("Categories").split('|').chain([file.title.as_str()]);
    labels.find(|label| fold(label).contains(&fold(scientific_name)))?;

    let webm = video.derivatives.iter().filter(|copy| copy.mime.starts_with("video/webm"));
    let copy = webm.filter(|copy| copy.height <= MAX_HEIGHT).max_by_key(|copy| copy.height)?;
    let mut credits =
        [field("Attribution"), field("Artist"), &video.user].into_iter().map(plain_text);
    Some(Offer {
        url: copy.src.strip_prefix("//").map_or(copy.src.clone(), |rest| format!("https://{rest}")),
        credit: credits.find(|credit| !credit.trim().is_empty()).unwrap_or_default(),
        licence: licences.accept(field("License"))?,
        source: video.descriptionurl.clone(),
    })
}

fn plain_text(html: &str) -> String {
    let mut parts = html.split('<');
    let first = parts.next().into_iter();
    let text: String =
        first.chain(parts.filter_map(|part| Some(part.split_once('>')?.1))).collect();
    html_escape::decode_html_entities(&text).into_owned()
}
