//! A screenshot on Wayland, which only the desktop itself may take.

use std::collections::HashMap;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use url::Url;
use zbus::blocking::{Connection, MessageIterator};
use zbus::zvariant::{OwnedObjectPath, OwnedValue, Value};

use super::{Error, Result, bus, failed};

const RESPONSES: &str =
    "type='signal',interface='org.freedesktop.portal.Request',member='Response'";
/// The first time, the desktop asks the user.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) fn screenshot() -> Result<Vec<u8>> {
    let bus = bus::session().map_err(|_| Error::NoScreenshotPortal)?;
    let (listener, (answer, answered)) = (bus.clone(), mpsc::channel());
    thread::spawn(move || answer.send(request(&listener)));
    let uri = answered.recv_timeout(PATIENCE);
    // That ends the thread, and takes back a question that still stands.
    bus.close().ok();
    let uri = uri.map_err(|_| Error::ScreenshotRefused)??;
    let file = Url::parse(&uri).ok().and_then(|uri| uri.to_file_path().ok());
    let file = file.ok_or_else(|| failed(uri))?;
    let png = fs::read(&file).map_err(failed)?;
    // The desktop made it for us, often in Pictures, where it would be a second copy.
    fs::remove_file(file).ok();
    Ok(png)
}

/// The address of the picture.
fn request(bus: &Connection) -> Result<String> {
    // The response may come before the reply that names it.
    let responses = MessageIterator::for_match_rule(RESPONSES, bus, None).map_err(failed)?;
    let reply = bus.call_method(
        Some("org.freedesktop.portal.Desktop"),
        "/org/freedesktop/portal/desktop",
        Some("org.freedesktop.portal.Screenshot"),
        "Screenshot",
        &("", HashMap::from([("interactive", Value::from(false))])),
    );
    let reply = reply.map_err(|_| Error::NoScreenshotPortal)?;
    let request: OwnedObjectPath = reply.body().deserialize().map_err(failed)?;
    let is_ours = |signal: &zbus::Message| {
        let header = signal.header();
        header.path() == Some(&request) && header.sender() == reply.header().sender()
    };
    let response = responses.map_while(zbus::Result::ok).find(is_ours);
    let (code, mut results): (u32, HashMap<String, OwnedValue>) =
        response.ok_or(Error::ScreenshotRefused)?.body().deserialize().map_err(failed)?;
    let uri = results.remove("uri").filter(|_| code == 0).ok_or(Error::ScreenshotRefused)?;
    uri.try_into().map_err(failed)
}
