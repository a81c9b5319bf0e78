//! iNaturalist and Wikimedia Commons on loopback, with the caps and quirks of their documentation.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use axum::{
    Json, Router,
    extract::{Query, Request, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::Services;
use crate::testing::fixture;

const PLACE: &str = "7506";
/// Id, scientific name, English name, genus id and observation count. Further species are
/// generated, to test paging.
const BIRDS: [(usize, &str, &str, u64, u64); 5] = [
    (1, "Turdus merula", "Eurasian Blackbird", 20, 90_000),
    (2, "Coloeus monedula", "Eurasian Jackdaw", 30, 5_000),
    (3, "Turdus migratorius", "American Robin", 20, 4),
    (4, "Aix sponsa", "Wood Duck", 10, 4),
    (5, "Ardea cinerea", "Gray Heron", 15, 700),
];

type Params = HashMap<String, String>;
type Interceptor = Box<dyn FnMut(&str) -> Option<Response> + Send>;

pub struct Mock {
    base: String,
    species: usize,
    /// Each request's path and query, and when it came.
    pub log: Mutex<Vec<(String, Instant)>>,
    intercept: Mutex<Interceptor>,
}

impl Mock {
    pub async fn start(species: usize) -> Arc<Self> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let base = format!("http://{}", listener.local_addr().unwrap());
        let intercept = Mutex::new(Box::new(|_: &str| None) as Interceptor);
        let mock = Arc::new(Self { base, species, log: Mutex::default(), intercept });
        tokio::spawn(
            axum::serve(listener, Router::new().fallback(answer).with_state(mock.clone()))
                .into_future(),
        );
        mock
    }

    pub fn services(&self) -> Services {
        let (inaturalist, commons) =
            (format!("{}/v1", self.base), format!("{}/w/api.php", self.base));
        Services { inaturalist, commons, gap: Duration::ZERO }
    }

    /// Shows each later request to `intercept` first, which may answer it in place of the mock.
    pub fn intercept(&self, intercept: impl FnMut(&str) -> Option<Response> + Send + 'static) {
        *self.intercept.lock().unwrap() = Box::new(intercept);
    }

    pub fn requests(&self, containing: &str) -> Vec<Instant> {
        let log = self.log.lock().unwrap();
        log.iter().filter(|(request, _)| request.contains(containing)).map(|&(_, at)| at).collect()
    }

    fn counts(&self, query: &Params) -> Value {
        let count = |id: usize| {
            let count = BIRDS.get(id - 1).map_or(50, |bird| bird.4);
            json!({"count": count, "taxon": {"id": id, "name": taxon(id)["name"], "rank": "species"}})
        };
        let hybrid =
            json!({"count": 9, "taxon": {"id": 9000, "name": "Anas × Aix", "rank": "hybrid"}});
        let all = (1..=self.species).map(count).chain([hybrid]);
        page(
            all.filter(|_| query["place_id"] == PLACE && query["taxon_id"] == "3").collect(),
            query,
            500,
        )
    }

    /// Only the blackbird and the jackdaw have observations. As in the real API, the licence filter
    /// passes an observation if any one of its items matches.
    fn observations(&self, query: &Params) -> Value {
        let item = |licence: Value, file: &str| {
            let field = if file.contains("square") { "url" } else { "file_url" };
            json!({"license_code": licence, field: format!("{}/files/{file}?1", self.base), "flags": []})
        };
        let photo = |licence, file: &str| item(licence, &file.replace('.', "/square."));
        let seen = |id: u64, name: Value, photos: Vec<Value>, sounds: Vec<Value>| json!({"id": id, "user": {"login": "jo", "name": name}, "photos": photos, "sounds": sounds});
        let mut hidden = photo(json!("cc0"), "closed.jpg");
        hidden["hidden"] = json!(true);
        let mut all = match query["taxon_id"].as_str() {
            "1" => vec![
                seen(10, json!(null), vec![photo(json!("cc-by-nc"), "plain.gif")], vec![]),
                seen(
                    11,
                    json!(null),
                    vec![photo(json!("cc0"), "gone.jpg")],
                    vec![item(json!("cc0"), "README.md")],
                ),
                seen(
                    12,
                    json!("Zoë"),
                    vec![photo(json!(null), "closed.jpg"), photo(json!("cc-by"), "plain.jpg")],
                    vec![],
                ),
                seen(
                    13,
                    json!(""),
                    vec![photo(json!("cc-by-nd"), "closed.jpg"), photo(json!("cc0"), "plain.png")],
                    vec![item(json!("cc-by-sa"), "tagged.m4a")],
                ),
            ],
            "2" => {
                let last = seen(21, json!(null), vec![photo(json!("cc0"), "plain.webp")], vec![]);
                [vec![seen(20, json!(null), vec![hidden], vec![]); 25], vec![last]].concat()
            }
            _ => vec![],
        };
        let (items, filter) = if query.contains_key("photos") {
            ("photos", "photo_license")
        } else {
            ("sounds", "sound_license")
        };
        let fits = |item: &Value| query[filter].split(',').any(|code| item["license_code"] == code);
        all.retain(|seen| seen[items].as_array().unwrap().iter().any(fits));
        page(all, query, 200)
    }

    fn videos(&self, query: &Params) -> Value {
        if query["gsrsearch"] != "filetype:video \"Turdus merula\"" {
            return json!({"batchcomplete": true});
        }
        let video = |category: &str, licence: &str, duration: f64, file: &str| {
            let copy = |mime, height, file| json!({"src": format!("{}/files/{file}", self.base), "type": mime, "height": height});
            json!({"ns": 6, "title": "File:In the garden.ogv", "videoinfo": [{
                "descriptionurl": "https://commons.example/wiki/File:In_the_garden.ogv",
                "duration": duration,
                "extmetadata": {
                    "Categories": {"value": format!("Gardens|Videos of {category}")},
                    "License": {"value": licence},
                    "Artist": {"value": "<a href=\"//commons.example/User:Ann\">Ann</a> &amp; Bo"},
                },
                "derivatives": [
                    copy("video/ogg; codecs=\"theora, vorbis\"", 480, "closed.ogv"),
                    copy("video/webm; codecs=\"vp9, opus\"", 360, file),
                    copy("video/webm; codecs=\"vp9, opus\"", 1080, "closed.webm"),
                ],
            }]})
        };
        let mut all = vec![video("Cuculus canorus", "cc0", 9.0, "closed.webm"); 10];
        all.push(video("Turdus merula", "gfdl", 9.0, "closed.webm"));
        all.push(video("Turdus merula", "cc0", 900.0, "closed.webm"));
        all.push(video("Turdus merula", "cc-by-sa-4.0", 9.0, "tagged.webm"));
        let [offset, limit] =
            ["gsroffset", "gsrlimit"].map(|name| query[name].parse::<usize>().unwrap());
        let mut reply =
            json!({"query": {"pages": all.iter().skip(offset).take(limit).collect::<Vec<_>>()}});
        if offset + limit < all.len() {
            reply["continue"] = json!({"gsroffset": offset + limit, "continue": "gsroffset||"});
        }
        reply
    }
}

async fn answer(
    State(mock): State<Arc<Mock>>,
    Query(query): Query<Params>,
    request: Request,
) -> Response {
    let uri = request.uri().to_string();
    mock.log.lock().unwrap().push((uri.clone(), Instant::now()));
    let agent = request.headers().get(header::USER_AGENT).and_then(|agent| agent.to_str().ok());
    if !agent.is_some_and(|agent| agent.starts_with("Parlour/") && agent.contains("jo@example.org"))
    {
        return StatusCode::FORBIDDEN.into_response();
    }
    if let Some(reply) = mock.intercept.lock().unwrap()(&uri) {
        return reply;
    }
    let reply = match request.uri().path().split('/').collect::<Vec<_>>()[1..] {
        ["v1", "places", "autocomplete"] => {
            let places = [
                (1, "Netherlands", None),
                (2, "Caribbean Netherlands", Some(0)),
                (7506, "Netherlands", Some(0)),
            ];
            let found = places.iter().filter(|place| place.1.contains(&query["q"]));
            page(
                found
                    .map(|(id, name, level)| json!({"id": id, "name": name, "admin_level": level}))
                    .collect(),
                &query,
                20,
            )
        }
        ["v1", "observations", "species_counts"] => mock.counts(&query),
        ["v1", "taxa", ids] if ids.split(',').count() > 30 => {
            return StatusCode::UNPROCESSABLE_ENTITY.into_response();
        }
        ["v1", "taxa", ids] => {
            page(ids.split(',').map(|id| taxon(id.parse().unwrap())).collect(), &query, 30)
        }
        ["v1", "observations"] => mock.observations(&query),
        ["w", "api.php"] => mock.videos(&query),
        ["files", "plain", size] if size.starts_with("large.") => {
            return fixture(&size.replace("large", "plain")).into_response();
        }
        ["files", file] if !file.starts_with("closed") => return fixture(file).into_response(),
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    Json(reply).into_response()
}

fn page(all: Vec<Value>, query: &Params, cap: usize) -> Value {
    let number =
        |name: &str, default| query.get(name).map_or(default, |text| text.parse().unwrap());
    let (page, per_page): (usize, usize) = (number("page", 1), number("per_page", 30).min(cap));
    let results: Vec<_> = all.iter().skip((page - 1) * per_page).take(per_page).collect();
    json!({"total_results": all.len(), "page": page, "per_page": per_page, "results": results})
}

fn taxon(id: usize) -> Value {
    let filler = format!("Avis n{id}");
    let (_, name, english, genus, _) =
        BIRDS.get(id - 1).copied().unwrap_or((id, &filler, &filler, 99, 0));
    let called = |name, locale, position, is_valid| json!({"name": name, "locale": locale, "position": position, "is_valid": is_valid});
    let mut names = vec![called(name, "sci", 0, true), called(english, "en", 1, true)];
    match id {
        1 => names.extend([
            called("Gieteling", "nl", 3, true),
            called("merel", "nl", 2, true),
            called("koltrast", "sv", 4, true),
        ]),
        2 => names.push(called("Corvus monedula", "sci", 2, false)),
        _ => {}
    }
    if matches!(id, 1 | 3) {
        names.push(called("Thrush", "en", 9, true));
    }
    let mut taxon = json!({
        "id": id, "name": name, "rank": "species", "preferred_common_name": english, "names": names,
        "ancestor_ids": [3, genus],
        "ancestors": [{"rank": "class", "name": "Aves"}, {"rank": "order", "name": "Passeriformes"}, {"rank": "family", "name": format!("Family{genus}")}],
    });
    if id == 4 {
        taxon["preferred_establishment_means"] = json!("introduced");
    }
    taxon
}
