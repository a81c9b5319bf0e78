//! Builds the OpenAPI document from each handler's description, and adds what all routes have in
//! common.
//!
//! An operation needs a token unless its description says `security(())`.

use axum::http::StatusCode;
use parlour_rules::{
    room::RoomCommand,
    wire::{Envelope, Extras},
};
use parlour_service::{
    api::{Description, GameSchemas, Routes, named},
    auth::TOKEN_COOKIE,
};
use serde_json::{Map, Value, json};

/// Each error status, whether a GET can give it, and what it means.
const ERRORS: [(u16, bool, &str); 11] = [
    (400, true, "The request is invalid."),
    (401, true, "The token is missing, expired or not this hall's."),
    (402, false, "The wallet has too few coins."),
    (403, true, "The caller may not do that."),
    (404, true, "There is no such thing, or it has closed."),
    (408, false, "The body took too long to arrive."),
    (409, true, "It is the wrong moment, or it has been done already."),
    (413, false, "The body is too large."),
    (429, true, "A limit was reached. Wait for `Retry-After` seconds."),
    (500, true, "The hall has a fault."),
    (503, true, "Redis is away, and the outcome is unknown. Try again with the same key."),
];

fn view_message(game: &GameSchemas) -> Value {
    let tag = json!({ "type": "object", "properties": { "type": { "const": game.view_type } } });
    let mut parts = vec![schema("Envelope"), schema("Extras"), tag, schema(&game.view)];
    parts.extend(game.extras.as_deref().map(schema));
    json!({ "title": game.view_type, "allOf": parts })
}

fn new_room(game: &GameSchemas) -> Value {
    let properties = json!({ "game": { "const": game.kind }, "settings": schema(&game.settings) });
    json!({ "title": game.kind, "type": "object", "required": ["game"], "properties": properties })
}

fn schema(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

pub fn describe(routes: Routes, games: &[GameSchemas]) -> Description {
    let routes = routes
        .schemas(named::<Envelope>())
        .schemas(named::<Extras>())
        .schemas(named::<RoomCommand>());
    games.iter().fold(routes, |routes, game| routes.schemas(game.schemas.clone())).split().1
}

pub fn document(
    Description { paths, schemas, clashes }: Description,
    games: &[GameSchemas],
) -> Value {
    if !clashes.is_empty() {
        tracing::warn!(?clashes, "two types share a name in the OpenAPI document");
    }
    let mut paths = json!(paths);
    for item in paths.as_object_mut().into_iter().flat_map(Map::values_mut) {
        for (method, operation) in item.as_object_mut().into_iter().flatten() {
            complete(operation, method == "get");
        }
    }
    let mut schemas = json!(schemas);
    schemas["RoomView"] = json!({ "oneOf": Vec::from_iter(games.iter().map(view_message)) });
    schemas["NewRoom"] = json!({ "oneOf": Vec::from_iter(games.iter().map(new_room)) });
    schemas["RoomAction"] = room_action(games);
    schemas["Error"] = json!({
        "type": "object",
        "required": ["error", "message"],
        "properties": {
            "error": { "type": "string", "description": "A stable `snake_case` code." },
            "message": { "type": "string", "description": "A sentence to show to the player." },
        },
    });
    let responses =
        ERRORS.map(|(status, _, meaning)| (format!("Error{status}"), error(status, meaning)));
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Parlour",
            "version": env!("CARGO_PKG_VERSION"),
            "description": env!("CARGO_PKG_DESCRIPTION"),
            "license": { "name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE") },
        },
        "servers": [{ "url": "/" }],
        "security": [{ "token": [] }, { "cookie": [] }],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "responses": Map::from_iter(responses),
            "parameters": { "IdempotencyKey": {
                "name": "Idempotency-Key",
                "in": "header",
                "description": "Sent again with the same key, a move, a join, a new room or a \
                                payment happens once and gets its first answer.",
                "schema": { "type": "string", "pattern": "^[ -~]{1,128}$" },
            } },
            "securitySchemes": {
                "token": { "type": "http", "scheme": "bearer", "bearerFormat": "JWT" },
                "cookie": { "type": "apiKey", "in": "cookie", "name": TOKEN_COOKIE },
            },
        },
    })
}

fn room_action(games: &[GameSchemas]) -> Value {
    let chat = json!({
        "title": "Chat",
        "type": "object",
        "required": ["type", "text"],
        "properties": { "type": { "const": "chat" }, "text": { "type": "string" } },
    });
    let commands = games.iter().map(|game| schema(&game.command));
    json!({
        "type": "object",
        "properties": { "actionId": { "type": "string", "description": "The idempotency key." } },
        "anyOf": Vec::from_iter([schema("RoomCommand"), chat].into_iter().chain(commands)),
    })
}

fn error(status: u16, meaning: &str) -> Value {
    let content = json!({ "application/json": { "schema": schema("Error") } });
    let mut response = json!({ "description": meaning, "content": content });
    if matches!(status, 429 | 503) {
        response["headers"] = json!({ "Retry-After": { "schema": { "type": "integer" } } });
    }
    response
}

fn complete(operation: &mut Value, is_get: bool) {
    // Prefix the id with its tag, because two games may have handlers of the same name.
    if let (Some(tag), Some(id)) =
        (operation["tags"][0].as_str(), operation["operationId"].as_str())
        && !id.contains(tag)
    {
        operation["operationId"] = format!("{tag}_{id}").into();
    }
    if let Some(Value::Array(ways)) = operation.get_mut("security") {
        *ways = vec![json!({}), json!({ "token": [] }), json!({ "cookie": [] })];
    }
    if !is_get {
        let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
        parameters.push(json!({ "$ref": "#/components/parameters/IdempotencyKey" }));
        operation["parameters"] = parameters.into();
    }
    let Some(responses) = operation["responses"].as_object_mut() else { return };
    for (status, response) in responses.iter_mut() {
        if response["description"].as_str().is_none_or(str::is_empty) {
            let status = status.parse::<StatusCode>().ok();
            response["description"] = status.and_then(|it| it.canonical_reason()).into();
        }
    }
    for (status, ..) in ERRORS.into_iter().filter(|(_, by_get, _)| *by_get || !is_get) {
        let shared = json!({ "$ref": format!("#/components/responses/Error{status}") });
        let response = responses.entry(status.to_string()).or_insert(shared);
        // A route with an error body of its own, such as that of a false bingo claim, can also
        // return the standard one.
        if let Some(own) = response.pointer_mut("/content/application~1json/schema") {
            *own = json!({ "anyOf": [own.take(), schema("Error")] });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{
        config::Config,
        routes::{all, game_schemas, router},
    };

    #[test]
    fn every_route_is_described_and_every_name_means_one_thing() {
        let games = Config::load(None).unwrap().games;
        let description = describe(all(&games), &game_schemas(&games));
        assert_eq!(description.clashes, BTreeSet::new(), "rename these with `schema(as = ..)`");
        for added in ["Error", "NewRoom", "RoomView", "RoomAction"] {
            assert!(!description.schemas.contains_key(added), "{added}");
        }
        let document = document(description, &game_schemas(&games));
        let paths = document["paths"].as_object().unwrap();

        // Read the routes from the `Debug` output, because Axum has no API that lists them.
        let listing = format!("{:?}", router(&games));
        let served = listing.split('"').filter(|text| text.starts_with('/'));
        let served = served.filter(|path| !path.contains("axum") && *path != "/");
        let plain = |path: &str| path.trim_end_matches('/').to_owned();
        assert_eq!(
            served.map(plain).collect::<BTreeSet<_>>(),
            paths.keys().map(|path| plain(path)).collect()
        );

        let mut ids = BTreeSet::new();
        for operation in paths.values().flat_map(|item| item.as_object().unwrap().values()) {
            assert!(ids.insert(operation["operationId"].to_string()), "{operation}");
            assert!(operation["summary"].is_string(), "{operation}");
        }
    }
}
