//! Locking the screen, sleeping, restarting and shutting down.

use std::time::Duration;

use zbus::blocking::{Connection, connection};

use super::{Error, PowerAction, Result, bus, failed};
use crate::desktop::soon;

const LOGIND: &str = "org.freedesktop.login1";
const MANAGER: (&str, &str) = ("/org/freedesktop/login1", "org.freedesktop.login1.Manager");
/// The caller's session, or else the one on its user's screen.
const SESSION: (&str, &str) =
    ("/org/freedesktop/login1/session/auto", "org.freedesktop.login1.Session");
/// Each has a path and an interface of its own name.
const SCREEN_SAVERS: [&str; 5] = [
    "org.freedesktop.ScreenSaver",
    "org.gnome.ScreenSaver",
    "org.cinnamon.ScreenSaver",
    "org.mate.ScreenSaver",
    "org.xfce.ScreenSaver",
];
/// The system may ask the user for a password first.
const PATIENCE: Duration = Duration::from_secs(120);

pub(super) fn control(action: PowerAction) -> Result<()> {
    const MAY_ASK_FOR_A_PASSWORD: bool = true;
    let method = match action {
        PowerAction::Lock => return lock(),
        PowerAction::Sleep => "Suspend",
        PowerAction::Restart => "Reboot",
        PowerAction::ShutDown => "PowerOff",
    };
    let (system, (path, manager)) = (system().map_err(|_| Error::NoPowerManager)?, MANAGER);
    match system.call_method(Some(LOGIND), path, Some(manager), method, &MAY_ASK_FOR_A_PASSWORD) {
        Err(zbus::Error::MethodError(name, ..)) if name.ends_with(".ServiceUnknown") => {
            Err(Error::NoPowerManager)
        }
        outcome => outcome.map(drop).map_err(failed),
    }
}

/// logind only announces the wish, and succeeds even if no locker listens.
fn lock() -> Result<()> {
    let (system, session, (path, interface)) = (system().ok(), bus::session().ok(), SESSION);
    let savers = |method| {
        let ask = move |bus, name| bus::call_own(bus, name, method).ok();
        session.iter().flat_map(move |bus| SCREEN_SAVERS.iter().filter_map(move |it| ask(bus, it)))
    };
    let is_locked = || {
        let hint = |bus| bus::property(bus, LOGIND, path, interface, "LockedHint").ok();
        let mut activity = savers("GetActive").map(|reply| reply.body().deserialize::<bool>());
        Ok(system.as_ref().and_then(hint) == Some(true) || activity.any(|it| it == Ok(true)))
    };
    let announce = |bus: &Connection| {
        bus.call_method(Some(LOGIND), path, Some(interface), "Lock", &()).is_ok()
    };
    let is_seen = system.as_ref().is_some_and(announce) && soon(is_locked)?
        || savers("Lock").next().is_some() && soon(is_locked)?;
    is_seen.then_some(()).ok_or(Error::LockUnseen)
}

fn system() -> zbus::Result<Connection> {
    connection::Builder::system()?.method_timeout(PATIENCE).build()
}
