use console::{Alignment, measure_text_width, pad_str};
use jipsa_app::App;
use jipsa_app::servers::ServerInfo;
use jipsa_messages::{Cure, Problem, message};
use serde_json::json;

use crate::output::{Exit, Output, note};

pub(super) fn run(app: &App, output: Output) -> Result<Exit, Problem> {
    let servers = app.servers()?;
    let data = json!({"servers": servers});
    if servers.is_empty() {
        return Ok(output.say(&data, &message!("servers_none")));
    }
    let state = |server: &ServerInfo| match (&server.error, server.tools) {
        _ if !server.enabled => message!("state_disabled"),
        (Some(error), _) if matches!(error.cure.as_deref(), Some(Cure::SignIn { .. })) => {
            message!("state_needs_login")
        }
        (Some(_), _) => message!("state_failed"),
        (None, Some(count)) => message!("state_tools", count = count),
        (None, None) => message!("state_untested"),
    };
    let names = column(servers.iter().map(|server| server.name.clone()).collect());
    let states = column(servers.iter().map(|server| state(server).render(output.lang)).collect());
    let line = |((name, state), server): ((_, _), &ServerInfo)| {
        format!("{name}  {state}  {}", server.target)
    };
    let exit = output.report(&data, names.zip(states).zip(&servers).map(line));
    let remarks = servers.iter().flat_map(|server| server.error.iter().chain(&server.warnings));
    remarks.for_each(|remark| note(remark));
    Ok(exit)
}

/// Each padded to the width of the widest.
pub(super) fn column(cells: Vec<String>) -> impl Iterator<Item = String> {
    let width = cells.iter().map(|cell| measure_text_width(cell)).max().unwrap_or(0);
    cells.into_iter().map(move |cell| pad_str(&cell, width, Alignment::Left, None).into_owned())
}
