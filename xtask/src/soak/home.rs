//! A home with something of every kind in it, which can be put back as it was.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jipsa_testkit::{ModelServer, Remote, Sandbox, Say, peers, studio};
use minreq::Method;
use serde_json::{Value, json};

use super::service::{Service, api_token};
use super::words;
use crate::shell::{command, output};

pub(super) const DATABASE: &str = "jipsa/jipsa.db";

/// All that the user would miss, by kind, without what differs from run to run.
pub(super) type State = BTreeMap<&'static str, Value>;

pub(super) struct Home {
    pub(super) user: Sandbox,
    /// Holds everything that Jipsa writes, and nothing else.
    pub(super) disk: PathBuf,
    pub(super) api_token: String,
    mcp_token: String,
    _peers: (ModelServer, ModelServer, Remote),
}

impl Home {
    pub(super) fn lived_in(jipsa: &Path) -> Result<Self> {
        let mut user = Sandbox::new(jipsa);
        let disk = user.path("disk");
        user.set("HOME", &disk);
        user.set("JIPSA_HOME", disk.join("jipsa"));
        user.set("JIPSA_IMAGE_DIR", disk.join("images"));
        // A sentence's last word names the tool.
        let model = ModelServer::start(|heard| {
            let text = heard.text();
            let tool = text.trim_end().trim_end_matches('"').rsplit(' ').next();
            Say::plan(&[(tool.unwrap_or_default(), json!({}))])
        });
        user.use_model(&model);
        let (studio, remote) =
            (studio::start(&mut user, studio::usual()), Remote::protected(&user));

        let tools = json!({"tools": [{"name": "first"}, {"name": "second"}]});
        let mut protected = remote.entry();
        protected["oauth"] = json!({"clientId": "machine", "clientSecret": "s3cret +/="});
        let servers = json!({"s": peers::scripted(&user, "s", tools), "protected": protected});
        user.write("disk/jipsa/mcp.json", format!("// Mine\n{}", json!({"mcpServers": servers})));
        user.write("disk/jipsa/config.toml", "# Mine\nembedding_model = 'none'\n");
        user.write("disk/.cursor/mcp.json", r#"{"mcpServers": {"own": {"command": "own"}}}"#);
        for (folder, number) in ["Old", "New"].into_iter().flat_map(|it| [(it, 1), (it, 2)]) {
            user.write(format!("{folder}/{folder}-{number}.txt"), "A zebra");
        }
        for line in [
            "index Old --words-only",
            "ask --servers files -c diary see to count_files",
            "ask --servers files -c diary see to list_folders",
            "ask --servers files -c plans see to count_files",
            "routines save morning -c diary",
        ] {
            user.run(&words(line)).exits(0);
        }
        let mcp_token = user.run(&["token"]).exits(0).stdout;
        let api_token = api_token(&user);
        let home = Self { user, disk, api_token, mcp_token, _peers: (model, studio, remote) };

        let service = home.serve()?;
        let order = json!({"text": "see to s/first", "servers": ["s"]});
        service.turn(&order, |_, event| service.answer(event, "always"))?;
        service.stop()?;
        output(command("cp").arg("-a").args([&home.disk, &home.user.path("saved")]))?;
        let is_empty = |part: &Value| part.is_null() || *part == json!([]);
        let state = home.state()?;
        ensure!(state.iter().all(|(kind, it)| *kind == "images" || !is_empty(it)), "{state:#?}");
        Ok(home)
    }

    pub(super) fn restore(&self) -> Result<()> {
        output(command("find").arg(&self.disk).args(["-mindepth", "1", "-delete"]))?;
        output(command("cp").arg("-a").args([&self.user.path("saved/."), &self.disk])).map(drop)
    }

    /// Every file on the disk, with its contents.
    pub(super) fn files(&self) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
        let paths = output(command("find").arg(&self.disk).args(["-type", "f"]))?;
        paths.lines().map(|path| Ok((path.into(), fs::read(path)?))).collect()
    }

    /// Fails if any of it can't be had.
    pub(super) fn state(&self) -> Result<State> {
        let run = |line| output(&mut self.user.command(&words(line)));
        // It fails, rightly, when no folder is listed.
        let is_indexed = self.user.run(&words("index --words-only")).status == 0;
        let (token, service) = (run("token")?, self.serve()?);
        ensure!(service.admits_to_mcp(token.trim())?, "the token is refused");
        let is_old = token == self.mcp_token;
        ensure!(is_old || !service.admits_to_mcp(self.mcp_token.trim())?, "two tokens are valid");

        let list = |path: &str, key: &str, fields: &[&str]| {
            anyhow::Ok(only(&service.get(path)?[key], fields))
        };
        let mut conversations = BTreeMap::new();
        for listed in list("/conversations", "conversations", &["name"])? {
            let name = listed[0].as_str().unwrap_or_default().to_owned();
            let turns =
                list(&format!("/conversations/{name}"), "turns", &["text", "status", "reply"])?;
            conversations.insert(name, turns);
        }
        let hits = service.send(Method::Post, "/search", &json!({"query": "zebra"}));
        let hits = hits.map(|found| only(&found["hits"], &["name"])).ok();
        let text = |path: &str| self.user.read(self.disk.join(path));
        let mut secrets: BTreeMap<String, Value> =
            serde_json::from_str(&text("jipsa/secrets.json"))?;
        secrets
            .iter_mut()
            .filter(|(name, _)| *name != "compatible")
            .for_each(|it| *it.1 = json!(0));
        let is_shown = |path: &Path| path.extension().is_some_and(|it| it == "png");
        let images = self.files()?.into_iter().filter(|(path, _)| is_shown(path));
        Ok(State::from([
            ("conversations", json!(conversations)),
            ("routines", service.get("/routines")?["routines"].take()),
            ("grants", json!(list("/grants", "grants", &["server", "tool"])?)),
            ("log", json!(list("/log", "entries", &["tool"])?)),
            ("index", json!([is_indexed, list("/folders", "folders", &["path"])?, hits])),
            ("settings", json!(text("jipsa/config.toml"))),
            ("servers", json!(text("jipsa/mcp.json"))),
            ("client", json!(text(".cursor/mcp.json"))),
            ("secrets", json!(secrets)),
            ("token", json!(is_old)),
            ("images", images.map(|(_, bytes)| bytes == studio::PNG).collect()),
        ]))
    }

    fn serve(&self) -> Result<Service> {
        Service::start(self.user.command(&[]), &self.api_token)
    }
}

/// These fields of each element of a list.
pub(super) fn only(list: &Value, fields: &[&str]) -> Vec<Value> {
    let pick = |element: &Value| fields.iter().map(|field| element[field].clone()).collect();
    list.as_array().into_iter().flatten().map(pick).collect()
}
