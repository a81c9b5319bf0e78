//! The routes of practice.

use axum::{Json, extract::State, http::StatusCode};
use parlour_rules::{
    quiz::{Media, Topic},
    sets::SetId,
};
use parlour_service::{
    Backend, Problem,
    api::{
        Reply, Routes,
        extract::{Body, Key, Player, Query},
    },
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{drill, knowledge::Knowledge, report::Report};
use crate::api::{Game, created};

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(knowledge, practise)).routes(routes!(report))
}

#[derive(Deserialize, IntoParams, ToSchema)]
#[into_params(parameter_in = Query)]
#[schema(as = QuizTopic)]
struct TopicChoice {
    /// Left out, the topic is the birds.
    set: Option<SetId>,
    /// Birds are learnt apart by their pictures, their sounds and their videos.
    media: Option<Media>,
    /// Of the birds' names.
    language: Option<String>,
}

impl TopicChoice {
    fn topic(&self) -> Topic {
        self.set.clone().map_or(Topic::Birds(self.media.unwrap_or_default()), Topic::Set)
    }
}

/// What the caller knows of the birds or of a set.
#[utoipa::path(get, path = "/api/quiz/practice", tag = "quiz", operation_id = "quiz_knowledge",
    params(TopicChoice), responses((status = OK, body = Knowledge)))]
async fn knowledge(
    State(backend): State<Backend>,
    Player(caller): Player,
    Query(choice): Query<TopicChoice>,
) -> Reply<Knowledge> {
    let language = choice.language.as_deref().unwrap_or("en");
    Ok(Json(Knowledge::of(&backend, Some(&caller.id), &choice.topic(), language).await?))
}

/// Create a solo quiz of up to ten of the caller's misses that are due; 409 if none is.
#[utoipa::path(post, path = "/api/quiz/practice", tag = "quiz", operation_id = "quiz_practise",
    request_body = TopicChoice, responses((status = CREATED, body = Game)))]
async fn practise(
    State(backend): State<Backend>,
    Player(caller): Player,
    Key(key): Key,
    Body(choice): Body<TopicChoice>,
) -> Result<(StatusCode, Json<Game>), Problem> {
    let (topic, language) = (choice.topic(), choice.language.unwrap_or_default());
    let room = drill::open(&backend, &caller, &key, topic, language).await?;
    created(backend, caller, room).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OwnSet {
    set: SetId,
}

/// For a set's owner: who has played it, and what was hardest.
#[utoipa::path(get, path = "/api/quiz/report", tag = "quiz", operation_id = "quiz_set_report",
    params(OwnSet), responses((status = OK, body = Report)))]
async fn report(
    State(backend): State<Backend>,
    Player(caller): Player,
    Query(OwnSet { set }): Query<OwnSet>,
) -> Reply<Report> {
    Ok(Json(Report::of(&backend, &caller, &set).await?))
}
