//! The table of routes. A handler can be added only together with its OpenAPI description.

use std::collections::{BTreeMap, BTreeSet};

use axum::{Router, routing::MethodRouter};
use utoipa::openapi::{Paths, RefOr, Schema};
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};

use crate::Backend;

pub type NamedSchemas = Vec<(String, RefOr<Schema>)>;

#[derive(Default)]
pub struct Routes {
    router: OpenApiRouter<Backend>,
    /// A list with repeats, so that two types with the same name can be detected. utoipa would
    /// silently drop one.
    schemas: NamedSchemas,
}

pub struct Description {
    pub paths: Paths,
    pub schemas: BTreeMap<String, RefOr<Schema>>,
    /// Names that two different types have.
    pub clashes: BTreeSet<String>,
}

impl Routes {
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes what `utoipa_axum::routes!` gives.
    pub fn routes(mut self, (schemas, paths, handlers): UtoipaMethodRouter<Backend>) -> Self {
        self.router = self.router.routes((Vec::new(), paths, handlers));
        self.schemas(schemas)
    }

    /// Adds an alias of a route that is described already, such as one with a trailing slash.
    pub fn route(self, path: &str, handlers: MethodRouter<Backend>) -> Self {
        Self { router: self.router.route(path, handlers), ..self }
    }

    pub fn schemas(mut self, schemas: NamedSchemas) -> Self {
        self.schemas.extend(schemas);
        self
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.router = self.router.merge(other.router);
        self.schemas(other.schemas)
    }

    pub fn split(self) -> (Router<Backend>, Description) {
        let (router, api) = self.router.split_for_parts();
        let (mut schemas, mut clashes) = (BTreeMap::new(), BTreeSet::new());
        for (name, schema) in self.schemas {
            if schemas.insert(name.clone(), schema.clone()).is_some_and(|other| other != schema) {
                clashes.insert(name);
            }
        }
        (router, Description { paths: api.paths, schemas, clashes })
    }
}
