//! A quiz as its REST routes and `/mpg` socket show it. All of it is made from a view.

use std::collections::HashSet;

use jiff::Timestamp;
use parlour_packs::country_name;
use parlour_rules::{
    Millis, Name, PlayerId, RoomCode, RoomId,
    quiz::{self, Credit, Level, Media, Prompt, Rank, Species, Stage, Standing, Verdict, View},
    room::Lobby,
};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
#[schema(as = QuizGame)]
pub struct Game {
    /// Also the id of its room.
    token: RoomId,
    multiplayer: bool,
    /// Only in a quiz on a set, whose `country` is `SET`.
    #[serde(skip_serializing_if = "Option::is_none")]
    set_title: Option<String>,
    country: Country,
    language: String,
    level: Level,
    length: u16,
    media: Media,
    tax_order: Option<String>,
    tax_family: Option<String>,
    include_rare: bool,
    include_escapes: bool,
    repeat: bool,
    /// Null once the room has closed, like `code` and `created`.
    host: Option<Host>,
    code: Option<RoomCode>,
    created: Option<String>,
    paused: bool,
    ended: bool,
    /// How many questions have been asked.
    progress: u16,
    scores: Vec<PlayerScore>,
}

#[derive(Serialize, ToSchema)]
struct Country {
    code: String,
    name: String,
}

#[derive(Serialize, ToSchema)]
struct Host {
    id: PlayerId,
    name: Name,
}

/// An answer counts here from its reveal.
#[derive(Clone, PartialEq, Serialize, ToSchema)]
pub struct PlayerScore {
    id: PlayerId,
    name: Name,
    language: String,
    score: u16,
    /// 1 is the leader.
    ranking: usize,
    is_host: bool,
    present: bool,
    /// Whether they have answered the open question.
    answered: bool,
    answers: Vec<Mark>,
}

#[derive(Clone, PartialEq, Serialize, ToSchema)]
#[schema(as = QuizMark)]
struct Mark {
    sequence: u16,
    correct: bool,
}

#[derive(Serialize, ToSchema)]
#[schema(as = QuizQuestion)]
pub struct Question {
    id: String,
    /// Counts from 1.
    sequence: u16,
    /// Which item of the media list to show. There is only one.
    number: u8,
    done: bool,
    game: GameToken,
    /// A set's question, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<String>,
    /// For a set's item that is only a label: its letters, in another order.
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<String>,
    /// Empty where the name is typed.
    options: Vec<Species>,
    images: Vec<MediaItem>,
    sounds: Vec<MediaItem>,
    videos: Vec<MediaItem>,
    /// By the hall's clock. Solo games have none.
    deadline_ms: Option<u64>,
}

#[derive(Serialize, ToSchema)]
struct GameToken {
    token: RoomId,
}

#[derive(Serialize, ToSchema)]
struct MediaItem {
    url: String,
}

#[derive(Serialize, ToSchema)]
pub struct CheckedAnswer {
    question_id: String,
    sequence: u16,
    game: GameToken,
    correct: bool,
    /// The right bird.
    species: Species,
    /// What the player said first. Null for a pass.
    answer: Option<GivenAnswer>,
    credit: Credit,
    created: String,
}

#[derive(Serialize, ToSchema)]
struct GivenAnswer {
    /// Null for a typed name that is not on the game's list.
    id: Option<u16>,
    name: String,
}

impl Game {
    pub fn new(token: RoomId, view: &View, lobby: Option<&Lobby>) -> Self {
        let (setup, set_title) = (view.setup.clone(), view.setup.set_title().map(String::from));
        let host = lobby.and_then(|lobby| lobby.member(lobby.host.as_ref()?));
        Self {
            token,
            multiplayer: setup.multiplayer,
            country: Country { name: country_name(&setup.country).into(), code: setup.country },
            language: setup.language,
            level: setup.level,
            length: setup.length,
            media: setup.media,
            tax_order: setup.tax_order,
            tax_family: setup.tax_family.filter(|_| set_title.is_none()),
            set_title,
            include_rare: setup.include_rare,
            include_escapes: setup.include_escapes,
            repeat: setup.repeat,
            host: host.map(|host| Host { id: host.id.clone(), name: host.name.clone() }),
            code: lobby.and_then(Lobby::code).cloned(),
            created: lobby.map(|lobby| timestamp(lobby.opened_at_ms)),
            paused: lobby.is_some_and(|lobby| lobby.paused_at_ms.is_some()),
            ended: view.stage == Stage::Over,
            progress: view.progress(),
            scores: scores(view, None, lobby),
        }
    }
}

/// The view's standings, and after them the viewer's if a crowd's view has left it out.
pub fn scores(view: &View, own: Option<&Rank>, lobby: Option<&Lobby>) -> Vec<PlayerScore> {
    let members = lobby.iter().flat_map(|lobby| &lobby.members);
    let present: HashSet<_> = members.filter(|it| it.is_present()).map(|it| &it.id).collect();
    let answered: HashSet<_> = view.question.iter().flat_map(|open| &open.answered).collect();
    let score = |(standing, ranking): (&Standing, usize)| {
        let id = &standing.player;
        let marks = standing.marks.chars().zip(1..).filter(|(mark, _)| *mark != Standing::MISSED);
        PlayerScore {
            id: id.clone(),
            name: standing.name.clone(),
            language: view.setup.language.clone(),
            score: standing.score,
            ranking,
            is_host: lobby.is_some_and(|lobby| lobby.is_host(id)),
            present: present.contains(id),
            answered: answered.contains(id),
            answers: marks
                .map(|(mark, sequence)| Mark { sequence, correct: mark == Standing::RIGHT })
                .collect(),
        }
    };
    let own = own.filter(|own| own.place > view.standings.len());
    view.standings
        .iter()
        .zip(1..)
        .chain(own.map(|own| (&own.standing, own.place)))
        .map(score)
        .collect()
}

impl Question {
    /// The open question, if there is one.
    pub fn new(token: RoomId, view: &View, prompts: &[Prompt]) -> Option<Self> {
        let quiz::Question { sequence, url, options, .. } = view.question.as_ref()?;
        let prompt = prompts.iter().find(|prompt| prompt.sequence == *sequence);
        let words = |is_scrambled| {
            let fitting =
                prompt.filter(|it| it.is_scrambled == is_scrambled && !it.text.is_empty());
            fitting.map(|prompt| prompt.text.clone())
        };
        let shown = crate::prompt::media_of(&view.setup, prompt);
        let items = |media| (shown == Some(media)).then(|| MediaItem { url: url.clone() });
        let [images, sounds, videos] = Media::ALL.map(|media| items(media).into_iter().collect());
        Some(Self {
            id: token.part(*sequence).to_string(),
            sequence: *sequence,
            number: 0,
            done: false,
            game: GameToken { token },
            question: words(false),
            letters: words(true),
            options: options.clone(),
            images,
            sounds,
            videos,
            deadline_ms: view.deadline_ms,
        })
    }
}

impl CheckedAnswer {
    pub fn new(token: RoomId, sequence: u16, Verdict { answer, species, credit }: Verdict) -> Self {
        let given = GivenAnswer { id: answer.species_id, name: answer.name };
        Self {
            question_id: token.part(sequence).to_string(),
            sequence,
            game: GameToken { token },
            correct: answer.correct,
            species,
            answer: Some(given).filter(|given| !given.name.is_empty()),
            credit,
            created: timestamp(answer.at_ms),
        }
    }
}

fn timestamp(at_ms: Millis) -> String {
    Timestamp::from_millisecond(at_ms as i64).unwrap_or_default().to_string()
}
