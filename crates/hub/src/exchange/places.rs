//! Where other clients keep their servers.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Variables;
use crate::settings::variables::home;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Client {
    ClaudeDesktop,
    ClaudeCode,
    Cursor,
    Vscode,
    Codex,
    Gemini,
    Kiro,
    Windsurf,
    Zed,
}

impl Client {
    pub const ALL: [Self; 9] = [
        Self::ClaudeDesktop,
        Self::ClaudeCode,
        Self::Cursor,
        Self::Vscode,
        Self::Codex,
        Self::Gemini,
        Self::Kiro,
        Self::Windsurf,
        Self::Zed,
    ];

    /// Those of its files that exist: the user's own, then those of the project in `cwd`.
    pub fn files(self, variables: &Variables, cwd: &Path) -> Vec<PathBuf> {
        let own = self.own_files(variables).into_iter();
        let project = self.project_files().iter().map(|file| cwd.join(file));
        let mut files = Vec::new();
        for file in own.chain(project) {
            if file.is_file() && !files.contains(&file) {
                files.push(file);
            }
        }
        files
    }

    /// The client that keeps a project's servers in a file of this name, and that project.
    pub(super) fn of_project_file(path: &Path) -> Option<(Self, &Path)> {
        Self::ALL.into_iter().find_map(|client| {
            let file = client.project_files().iter().find(|file| path.ends_with(file))?;
            Some((client, path.ancestors().nth(file.split('/').count())?))
        })
    }

    /// Where the user's own servers go: the file that exists, or else the one usual here.
    pub(super) fn own_file(self, variables: &Variables) -> Option<PathBuf> {
        let mut files = self.own_files(variables);
        // VS Code no longer takes servers from its general settings.
        files.retain(|file| self != Self::Vscode || file.ends_with("mcp.json"));
        let native = match std::env::consts::OS {
            "windows" => variables.get("APPDATA").map(PathBuf::from),
            "macos" if self != Self::Zed => home(variables).map(|home| home.join("Library")),
            _ => None,
        };
        let is_native = |file: &&PathBuf| native.as_ref().is_some_and(|it| file.starts_with(it));
        let usual = files.iter().find(is_native).filter(|_| self != Self::Windsurf);
        files.iter().find(|file| file.is_file()).or(usual).or(files.first()).cloned()
    }

    fn own_files(self, variables: &Variables) -> Vec<PathBuf> {
        let under = |variable: &str, file: &str| {
            let folder = variables.get(variable).filter(|folder| !folder.is_empty())?;
            Some(Path::new(folder).join(file))
        };
        let home = |file: &str| Some(home(variables)?.join(file));
        // Looking in every system's folder is simpler than knowing which client follows which.
        let settings = |file: &str| {
            vec![
                under("XDG_CONFIG_HOME", file),
                home(&format!(".config/{file}")),
                home(&format!("Library/Application Support/{file}")),
                under("APPDATA", file),
            ]
        };
        let files = match self {
            Self::ClaudeDesktop => {
                let file = "Claude/claude_desktop_config.json";
                let packaged = format!("Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/{file}");
                [settings(file), vec![under("LOCALAPPDATA", &packaged)]].concat()
            }
            Self::ClaudeCode => {
                vec![under("CLAUDE_CONFIG_DIR", ".claude.json").or(home(".claude.json"))]
            }
            Self::Cursor => vec![home(".cursor/mcp.json")],
            Self::Vscode => {
                [settings("Code/User/mcp.json"), settings("Code/User/settings.json")].concat()
            }
            Self::Codex => vec![under("CODEX_HOME", "config.toml").or(home(".codex/config.toml"))],
            Self::Gemini => vec![home(".gemini/settings.json")],
            Self::Kiro => vec![home(".kiro/settings/mcp.json")],
            Self::Windsurf => {
                let older = home(".codeium/windsurf/mcp_config.json");
                [vec![older], settings("devin/mcp_config.json")].concat()
            }
            Self::Zed => settings("zed/settings.json"),
        };
        files.into_iter().flatten().collect()
    }

    fn project_files(self) -> &'static [&'static str] {
        match self {
            Self::ClaudeDesktop => &[],
            Self::ClaudeCode => &[".mcp.json"],
            Self::Cursor => &[".cursor/mcp.json"],
            Self::Vscode => &[".vscode/mcp.json", ".vscode/settings.json"],
            Self::Codex => &[".codex/config.toml"],
            Self::Gemini => &[".gemini/settings.json"],
            Self::Kiro => &[".kiro/settings/mcp.json"],
            Self::Windsurf => &[".devin/mcp_config.json"],
            Self::Zed => &[".zed/settings.json"],
        }
    }
}
