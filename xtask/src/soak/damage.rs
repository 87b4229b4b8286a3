//! Files that something other than Jipsa has spoiled.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::home::{DATABASE, Home, only};
use super::words;
use super::writes::WRITES;

const PAGE: usize = 4096;
/// Where in the database's header the last byte of its version is.
const VERSION: usize = 63;

type Harm = fn(&mut Vec<u8>);

const HARMS: [(&str, Harm); 4] = [
    ("emptied", Vec::clear),
    ("cut in half", |bytes| bytes.truncate(bytes.len() / 2)),
    ("overwritten", |bytes| fastrand::Rng::with_seed(0).fill(bytes)),
    ("with a bit flipped", |bytes| {
        let middle = bytes.len() / 2;
        bytes.iter_mut().skip(middle).take(1).for_each(|byte| *byte ^= 1);
    }),
];

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let home = Home::lived_in(jipsa)?;
    derived(&home)?;
    database(&home)?;
    newer(&home)
}

/// The index and the tool lists are made again, and the user misses nothing.
fn derived(home: &Home) -> Result<()> {
    home.restore()?;
    let (mut files, offered, sound) = (home.files()?, unaided(home)?, home.state()?);
    let is_derived = |name: &str| name.starts_with("derived-") || name == "tool-lists";
    files.retain(|path, _| path.iter().filter_map(|it| it.to_str()).any(is_derived));
    for (path, bytes) in &files {
        for (name, harm) in HARMS {
            home.restore()?;
            let mut bytes = bytes.clone();
            harm(&mut bytes);
            fs::write(path, bytes)?;
            let harmed = || format!("{} {name}", path.display());
            let (unaided, state) = (unaided(home).with_context(harmed)?, home.state());
            ensure!(unaided == offered, "{}: {unaided:#?}", harmed());
            ensure!(state.with_context(harmed)? == sound, "{}: the home differs", harmed());
        }
    }
    ensure!(!files.is_empty(), "nothing is derived");
    println!("Derived files: {} damaged in {} ways, all made again", files.len(), HARMS.len());
    Ok(())
}

/// The hits of a search and the tools of a server, with no `jipsa index` run before.
fn unaided(home: &Home) -> Result<[Vec<Value>; 2]> {
    let names = |line, list| -> Result<_> {
        // Not through `run`, which takes a panic for a failure even if it was caught.
        let ended = home.user.command(&words(line)).output()?;
        ensure!(ended.status.success(), "`{line}`: {}", String::from_utf8_lossy(&ended.stderr));
        let reply: Value = serde_json::from_slice(&ended.stdout)?;
        let mut names = only(&reply[list], &["name"]);
        names.sort_by_key(Value::to_string);
        ensure!(!names.is_empty(), "`{line}` gives nothing: {reply}");
        Ok(names)
    };
    Ok([names("search zebra --json", "hits")?, names("tools --json", "tools")?])
}

/// With any page overwritten, or the file cut short there, it is reported and kept, and work goes
/// on.
fn database(home: &Home) -> Result<()> {
    home.restore()?;
    let path = home.disk.join(DATABASE);
    let sound = fs::read(&path)?;
    let pages = (0..sound.len()).step_by(PAGE);
    let overwritten =
        pages.clone().map(|at| [&sound[..at], &[0xff; PAGE], &sound[at + PAGE..]].concat());
    let damaged: Vec<_> = overwritten.chain(pages.map(|at| sound[..at + 200].to_vec())).collect();
    for (number, bytes) in damaged.iter().enumerate() {
        home.restore()?;
        fs::write(&path, bytes)?;
        let report = home.user.run(&["doctor", "--json"]).stdout;
        ensure!(report.contains("database_damaged"), "damage {number} is not reported: {report}");
        home.user.run(&words("ask --servers files -c diary see to count_files")).exits(0);
        home.state()?;
        let is_kept = home.files()?.iter().any(|(kept, own)| *kept != path && own == bytes);
        ensure!(is_kept, "damage {number} is not kept aside");
    }
    println!("The database: damaged in {} ways, each reported and kept aside", damaged.len());
    Ok(())
}

fn newer(home: &Home) -> Result<()> {
    home.restore()?;
    let path = home.disk.join(DATABASE);
    let mut bytes = fs::read(&path)?;
    bytes[VERSION] += 1;
    fs::write(path, bytes)?;
    let before = home.files()?;
    for write in WRITES {
        let outcome = write.make(home, home.user.command(&[]))?;
        ensure!(outcome.status.code() == Some(1), "{} is not refused", write.name);
        ensure!(home.files()? == before, "{} changes a newer home", write.name);
    }
    println!("A newer home: {} kinds of write refused, and no file changed", WRITES.len());
    Ok(())
}
