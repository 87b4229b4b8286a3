use std::path::Path;

use anyhow::{Result, ensure};
use jipsa_testkit::{Sandbox, StdioClient};
use serde_json::json;

use super::times::Times;

const RUNS: usize = 50;

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let user = Sandbox::new(jipsa);
    let times = Times::of(0..RUNS, |_| {
        let mut client = StdioClient::start(&user, &[]);
        let listed = client.request("tools/list", json!({}));
        ensure!(listed["result"]["tools"].is_array(), "{listed}");
        Ok(client)
    })?;
    let (median, p95) = (times.median(), times.p95());
    println!("`jipsa mcp`, from its start to the tool list: median {median:.1?}, p95 {p95:.1?}");
    Ok(())
}
