//! A user with 500 tools, and requests that each need one of them.

use std::collections::BTreeMap;
use std::{fmt, fs};

use serde_json::{Value, json};

use crate::{ModelServer, Sandbox, Say, peers, signatures};

pub const TUNING: &str = include_str!("../data/requests-tuning.txt");
pub const HELD_OUT: &str = include_str!("../data/requests-held-out.txt");
/// Requests that no rule takes, and that each need a built-in. Model-written and model-labelled.
pub const BUILT_IN: &str = include_str!("../data/requests-built-in.txt");

/// Gives the user the servers, and has them listed.
pub fn serve(user: &Sandbox) {
    let mut tools: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    for line in include_str!("../data/tools.txt").lines() {
        let (server, signature) = line.split_once('/').unwrap();
        tools.entry(server).or_default().push(signatures::described(signature));
    }
    let mut servers = json!({});
    for (at, (name, tools)) in tools.into_iter().enumerate() {
        servers[name] = peers::scripted(user, name, json!({"tools": tools}));
        // A few at a time: on a busy machine, all at once could miss the first listing's deadline.
        if at % 7 == 6 {
            user.use_servers(servers.clone());
            user.run(&["tools"]).exits(0);
        }
    }
    user.use_servers(servers);
    assert_eq!(user.run(&["tools", "--json"]).exits(0).json()["errors"], json!([]));
}

/// Has the embedding model fetched, as it is by the first `jipsa index`, and the tools embedded.
pub fn add_meaning(user: &mut Sandbox) {
    user.use_embedding_model();
    user.write("Notes/hello.txt", "Hello");
    user.run(&["index", "Notes"]).exits(0);
    // No turn waits for so many vectors, but each adds some for as long as any are missing.
    loop {
        let before = tool_vector_bytes(user);
        offered(user, "none | Tidy up whatever needs it");
        if tool_vector_bytes(user) == before {
            return;
        }
    }
}

fn tool_vector_bytes(user: &Sandbox) -> u64 {
    let files = fs::read_dir(user.path(".jipsa/tool-vectors")).into_iter().flatten();
    files.map(|file| file.unwrap().metadata().unwrap().len()).sum()
}

/// How often the planner was shown the tool that a request needs.
pub struct Offered {
    /// Each labelled line that no rule took, and whether its tool was shown.
    pub rows: Vec<(&'static str, bool)>,
    /// The size of the largest request.
    pub largest: usize,
}

pub fn offered(user: &mut Sandbox, labelled: &'static str) -> Offered {
    let model = ModelServer::start(|_| Say::json(json!({"steps": [], "say": "Seen."})));
    user.use_model(&model);
    let row = |line: &'static str| {
        let (tool, request) = line.split_once(" | ").unwrap();
        let before = model.heard().len();
        user.ask(request, &["--dry-run"]);
        model.heard().get(before).map(|it| (line, it.text().contains(&format!("\n{tool}("))))
    };
    let rows = labelled.lines().filter_map(row).collect();
    Offered { rows, largest: model.heard().iter().map(|request| request.bytes).max().unwrap() }
}

impl Offered {
    pub fn share(&self) -> f64 {
        self.rows.iter().filter(|(_, shown)| *shown).count() as f64 / self.rows.len() as f64
    }

    pub fn missed(&self) -> Vec<&'static str> {
        self.rows.iter().filter(|(_, shown)| !shown).map(|(line, _)| *line).collect()
    }
}

impl fmt::Display for Offered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (language, is_korean) in [("Korean", true), ("English", false)] {
            let rows = self
                .rows
                .iter()
                .filter(|(line, _)| line.contains(|c| ('가'..='힣').contains(&c)) == is_korean);
            let shown = rows.clone().filter(|(_, shown)| *shown).count();
            write!(f, "{language} {shown} of {}, ", rows.count())?;
        }
        write!(f, "largest request {} bytes", self.largest)
    }
}
