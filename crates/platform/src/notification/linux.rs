//! The freedesktop.org notification service.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use zbus::blocking::{Proxy, connection};
use zbus::zvariant::Value;

use super::{Notification, escaped};
use crate::process::spawn_detached;

const SERVICE: &str = "org.freedesktop.Notifications";
const SOUND: &str = "alarm-clock-elapsed";
const SNOOZE: &str = "snooze";
const NORMAL: u8 = 1;
const CRITICAL: u8 = 2;
const FOR_EVER: i32 = 0;
const AS_USUAL: i32 = -1;

pub(super) fn show(notification: Notification) -> zbus::Result<()> {
    let Notification { title, body, rings, snooze } = notification;
    let bus = connection::Builder::session()?.method_timeout(Duration::from_secs(3)).build()?;
    let service = Proxy::new(&bus, SERVICE, "/org/freedesktop/Notifications", SERVICE)?;
    let abilities: zbus::Result<Vec<String>> = service.call("GetCapabilities", &());
    let can = |ability: &str| abilities.iter().flatten().any(|it| it == ability);
    if rings && !can("sound") {
        play_sound();
    }

    let snooze = snooze.filter(|_| can("actions"));
    let actions: Vec<_> = snooze.iter().flat_map(|it| [SNOOZE, &it.label]).collect();
    let body = if can("body-markup") { escaped(&body) } else { body };
    let (urgency, stay) = if rings { (CRITICAL, FOR_EVER) } else { (NORMAL, AS_USUAL) };
    let mut hints = HashMap::from([("urgency", Value::from(urgency))]);
    hints.extend(rings.then(|| ("sound-name", Value::from(SOUND))));
    // Before it shows, so that no click is missed.
    let signals = service.receive_all_signals()?;
    let id: u32 =
        service.call("Notify", &("Jipsa", 0_u32, "alarm", title, body, actions, hints, stay))?;

    let Some(snooze) = snooze else { return Ok(()) };
    thread::Builder::new().name("notification".into()).spawn(move || {
        for signal in signals {
            let (header, body) = (signal.header(), signal.body());
            match header.member().map(|name| name.as_str()) {
                Some("ActionInvoked") if body.deserialize().ok() == Some((id, SNOOZE)) => {
                    return (snooze.on_click)();
                }
                Some("NotificationClosed")
                    if body.deserialize().is_ok_and(|(closed, _): (u32, u32)| closed == id) =>
                {
                    return;
                }
                _ => {}
            }
        }
    })?;
    Ok(())
}

/// Many notification services are silent.
fn play_sound() {
    let file = format!("/usr/share/sounds/freedesktop/stereo/{SOUND}.oga");
    let files = ["paplay", "pw-play"].into_iter().filter(|_| Path::new(&file).exists());
    let mut players = files
        .map(|player| (player, vec![&*file]))
        .chain([("canberra-gtk-play", vec!["-i", SOUND])]);
    players.any(|(player, arguments)| spawn_detached(Command::new(player).args(arguments)).is_ok());
}
