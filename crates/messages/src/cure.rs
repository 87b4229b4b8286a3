use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Message, message};

/// What the user can do about a problem. A terminal shows it as a command, and the page as a button.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Cure {
    /// Add a model, or change it or its key.
    SetUpModel,
    /// Set up the provider whose key is in the environment.
    UseProvider {
        provider: String,
    },
    /// Look at a server, and try it again.
    TestServer {
        server: String,
    },
    SignIn {
        server: String,
    },
    EnableServer {
        server: String,
    },
    EditServer {
        server: String,
    },
    /// Let a server use a private address, or go without HTTPS.
    AllowPrivate {
        server: String,
    },
    SetClientId {
        server: String,
    },
    /// Read a server's new and changed tools, and accept them.
    AcceptTools {
        server: String,
    },
    /// Index a folder: this one, or one of the user's choice.
    AddFolder {
        path: Option<String>,
    },
    RemoveFolder {
        path: String,
    },
    /// Bring the index up to date.
    Index,
    /// Attach a file to the sentence.
    Attach,
    /// Do it again, and overwrite what has that name.
    Replace,
    Install {
        program: String,
    },
    RunDoctor,
    ChoosePort,
    GetToken,
    RotateToken,
    ListServers,
    ListTools,
    ListGrants,
    ListRoutines,
    ListFolders,
}

impl Cure {
    pub(crate) fn command(&self) -> Message {
        match self {
            Self::SetUpModel => message!("cure_set_up_model"),
            Self::UseProvider { provider } => message!("cure_use_provider", provider = provider),
            Self::TestServer { server } => message!("cure_test_server", server = server),
            Self::SignIn { server } => message!("cure_sign_in", server = server),
            Self::EnableServer { server } => message!("cure_enable_server", server = server),
            Self::EditServer { server } => message!("cure_edit_server", server = server),
            Self::AllowPrivate { server } => message!("cure_allow_private", server = server),
            Self::SetClientId { server } => message!("cure_set_client_id", server = server),
            Self::AcceptTools { server } => message!("cure_accept_tools", server = server),
            Self::AddFolder { path: Some(path) } => message!("cure_add_folder", path = path),
            Self::AddFolder { path: None } => message!("cure_add_some_folder"),
            Self::RemoveFolder { path } => message!("cure_remove_folder", path = path),
            Self::Index => message!("cure_index"),
            Self::Attach => message!("cure_attach"),
            Self::Replace => message!("cure_replace"),
            Self::Install { program } => message!("cure_install", program = program),
            Self::RunDoctor => message!("cure_run_doctor"),
            Self::ChoosePort => message!("cure_choose_port"),
            Self::GetToken => message!("cure_get_token"),
            Self::RotateToken => message!("cure_rotate_token"),
            Self::ListServers => message!("cure_list_servers"),
            Self::ListTools => message!("cure_list_tools"),
            Self::ListGrants => message!("cure_list_grants"),
            Self::ListRoutines => message!("cure_list_routines"),
            Self::ListFolders => message!("cure_list_folders"),
        }
    }
}
