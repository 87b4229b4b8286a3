//! The user's MCP servers.

use jipsa_hub::Hub;
use jipsa_messages::Problem;
use jipsa_store::{Home, Settings};
use jipsa_toolbox::Toolbox;

use crate::{App, Environment};

pub(crate) fn open_hub(
    home: &Home,
    environment: &Environment,
    settings: &Settings,
    toolboxes: Vec<Toolbox>,
) -> Result<Hub, Problem> {
    Hub::open(home, environment.variables.clone(), toolboxes, &settings.permissions)
}

impl App {
    /// The names of the user's enabled servers.
    pub fn servers(&self) -> Vec<String> {
        let servers = self.hub.servers().into_iter().filter(|server| !server.is_built_in());
        servers.map(|server| server.name().to_owned()).collect()
    }
}
