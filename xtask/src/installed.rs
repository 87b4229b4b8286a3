//! What any install of the command must do, away from the checkout and as a new user.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use jipsa_testkit::{Sandbox, Served, eventually};

pub(crate) fn check(jipsa: &Path) -> Result<()> {
    let user = Sandbox::new(std::path::absolute(jipsa)?);
    user.install_stand_in("Calculator", "");
    user.ask("계산기 열어줘", &["--no-model"]).exits(0);
    eventually("the program starts", || user.opened() == ["Calculator"]);

    user.write("Documents/lease.txt", "고양이를 키워도 됩니다.");
    user.run(&["index", "Documents", "--words-only"]).exits(0);
    user.run(&["search", "고양이"]).exits(0).says("lease.txt");

    let service = Served::start(&user);
    let get = |path: &str| -> Result<String> {
        Ok(minreq::get(format!("{}{path}", service.url)).send()?.as_str()?.to_owned())
    };
    let page = get("/")?;
    let script = page.split('"').find(|part| part.ends_with(".js")).context("no script")?;
    ensure!(get(script)?.contains("/api/"), "{script} is not the page's");
    println!("{} ran a command, found a file and served the page.", jipsa.display());
    Ok(())
}
