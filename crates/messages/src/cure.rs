use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Message;

/// What the user can do about a problem. A terminal shows it as a command, and the page as a button.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Cure {
    SetUpModel,
    ChooseModel,
    EnterKey,
    UseProvider { provider: String },
    TestServer { server: String },
    SignIn { server: String },
    EnableServer { server: String },
    EditServer { server: String },
    AllowPrivate { server: String },
    SetClientId { server: String },
    AcceptTools { server: String },
    AddFolder { path: Option<String> },
    RemoveFolder { path: String },
    Index,
    Attach,
    Replace,
    Install { program: String },
    SetVariable { name: String },
    RunDoctor,
    RunDoctorOnline,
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
    /// The message `cure_TYPE`, with the fields as its arguments.
    pub(crate) fn command(&self) -> Message {
        let Value::Object(mut args) = json!(self) else { unreachable!("a cure is tagged") };
        let name = args.remove("type").unwrap_or_default();
        Message::of(format!("cure_{}", name.as_str().unwrap_or_default()), args)
    }
}
