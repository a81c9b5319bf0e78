use parlour_rules::Game;
use utoipa::{PartialSchema, ToSchema};

use super::NamedSchemas;
use crate::game::GameService;

/// One game's schemas, for the OpenAPI description of the routes that serve any room.
pub struct GameSchemas {
    pub kind: &'static str,
    pub view_type: &'static str,
    /// The names of the game's view, command, settings and further view fields in `schemas`.
    pub view: String,
    pub command: String,
    pub settings: String,
    pub extras: Option<String>,
    pub schemas: NamedSchemas,
}

impl GameSchemas {
    pub(crate) fn of<S: GameService>() -> Self {
        let view = named::<<S::Rules as Game>::View>();
        let command = named::<<S::Rules as Game>::Command>();
        let settings = named::<S::Settings>();
        let (extras, reply) = (S::extras_schemas(), named::<<S::Rules as Game>::Reply>());
        Self {
            kind: S::Rules::KIND,
            view_type: S::Rules::VIEW_TYPE,
            view: view[0].0.clone(),
            command: command[0].0.clone(),
            settings: settings[0].0.clone(),
            extras: extras.first().map(|(name, _)| name.clone()),
            schemas: [view, command, settings, extras, reply].concat(),
        }
    }
}

/// The schema of `T`, and after it those that it refers to.
pub fn named<T: ToSchema>() -> NamedSchemas {
    let mut schemas = vec![(T::name().into(), <T as PartialSchema>::schema())];
    T::schemas(&mut schemas);
    schemas
}
