//! Services on the session bus: media players, the file manager and programs' own actions.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use zbus::Message;
use zbus::blocking::fdo::DBusProxy;
use zbus::blocking::{Connection, Proxy, connection};
use zbus::names::BusName;
use zbus::zvariant::{self, OwnedValue, Value};

use super::{Error, MediaCommand, Playback, Result, failed};

const MPRIS_NAME: &str = "org.mpris.MediaPlayer2.";
const MPRIS_PATH: &str = "/org/mpris/MediaPlayer2";
const PLAYER: &str = "org.mpris.MediaPlayer2.Player";

pub(super) fn control_player(command: MediaCommand) -> Result<Playback> {
    let bus = session().map_err(|_| Error::NoPlayer)?;
    let names = DBusProxy::new(&bus).map_err(failed)?.list_names().map_err(failed)?;
    let method = match command {
        MediaCommand::Play => "Play",
        MediaCommand::Pause => "Pause",
        MediaCommand::PlayPause => "PlayPause",
        MediaCommand::Next => "Next",
        MediaCommand::Previous => "Previous",
    };
    let (player, _) = names
        .iter()
        .map(|name| name.as_str())
        .filter(|name| name.starts_with(MPRIS_NAME))
        .filter_map(|name| Some((name, playback_status(&bus, name).ok()?)))
        .min_by_key(|(_, status)| (status != "Playing", status != "Paused"))
        .ok_or(Error::NoPlayer)?;
    let send = || bus.call_method(Some(player), MPRIS_PATH, Some(PLAYER), method, &());
    let is_playing = || Ok(playback_status(&bus, player).map_err(failed)? == "Playing");
    let response = command.deliver(|| send().map(drop).map_err(failed), is_playing)?;
    // What follows the name tells instances apart.
    Ok(Playback { player: player[MPRIS_NAME.len()..].split('.').next().map(Into::into), response })
}

/// A program that the bus starts on request.
pub(super) struct Application {
    bus: Connection,
    name: String,
}

impl Application {
    /// The program of that name, if it runs or the bus knows how to start it.
    pub(super) fn find(name: &str) -> Option<Self> {
        // A program may take its time to start, so this connection has no time limit.
        let bus = Connection::session().ok()?;
        let registry = DBusProxy::new(&bus).ok()?;
        let names = [registry.list_activatable_names().ok()?, registry.list_names().ok()?].concat();
        names.iter().any(|it| it.as_str() == name).then(|| Self { bus, name: name.to_owned() })
    }

    /// Returns once the program has answered.
    pub(super) fn activate(&self, file: Option<&Path>) -> Result<()> {
        let (name, path) = (self.name.as_str(), object_path(&self.name));
        let program =
            Proxy::new(&self.bus, name, path, "org.freedesktop.Application").map_err(failed)?;
        let context = HashMap::<&str, Value<'_>>::new();
        let reply = match file {
            Some(file) => program.call_method("Open", &(vec![uri(file)?], context)),
            None => program.call_method("Activate", &(context,)),
        };
        reply.map(drop).map_err(failed)
    }
}

pub(super) fn show_in_file_manager(path: &Path) -> Result<()> {
    const FILE_MANAGER: Option<&str> = Some("org.freedesktop.FileManager1");
    let items = (vec![uri(path)?], "");
    let bus = session().map_err(failed)?;
    bus.call_method(
        FILE_MANAGER,
        "/org/freedesktop/FileManager1",
        FILE_MANAGER,
        "ShowItems",
        &items,
    )
    .map(drop)
    .map_err(failed)
}

/// Chooses Quit in the menu of each GTK program among `pids`. Returns whether any had one.
pub(super) fn quit(pids: &[u32]) -> bool {
    let quit_all = || -> zbus::Result<usize> {
        let bus = session()?;
        let registry = DBusProxy::new(&bus)?;
        let is_theirs = |name: &BusName<'_>| {
            let owner = || registry.get_connection_unix_process_id(name.clone());
            matches!(name, BusName::WellKnown(_)) && owner().is_ok_and(|pid| pids.contains(&pid))
        };
        let names = registry.list_names()?;
        let theirs = names.iter().filter(|name| is_theirs(name));
        Ok(theirs.filter(|name| choose_quit(&bus, name.as_str()).is_ok()).count())
    };
    quit_all().is_ok_and(|count| count > 0)
}

fn choose_quit(bus: &Connection, application: &str) -> zbus::Result<()> {
    const ACTIONS: &str = "org.gtk.Actions";
    let actions = Proxy::new(bus, application, object_path(application), ACTIONS)?;
    if !actions.call::<_, _, Vec<String>>("List", &())?.iter().any(|action| action == "quit") {
        return Err(zbus::Error::Unsupported);
    }
    // No reply comes while the program asks about unsaved work.
    let (parameters, context) = (Vec::<Value<'_>>::new(), HashMap::<&str, Value<'_>>::new());
    actions.call_noreply("Activate", &("quit", parameters, context))
}

fn object_path(application: &str) -> String {
    format!("/{}", application.replace('.', "/").replace('-', "_"))
}

fn uri(path: &Path) -> Result<String> {
    url::Url::from_file_path(path).map(Into::into).map_err(|()| failed("not an absolute path"))
}

pub(super) fn session() -> zbus::Result<Connection> {
    connection::Builder::session()?.method_timeout(Duration::from_secs(3)).build()
}

fn playback_status(bus: &Connection, player: &str) -> zbus::Result<String> {
    property(bus, player, MPRIS_PATH, PLAYER, "PlaybackStatus")
}

pub(super) fn property<T: TryFrom<OwnedValue, Error = zvariant::Error>>(
    bus: &Connection,
    service: &str,
    path: &str,
    interface: &str,
    name: &str,
) -> zbus::Result<T> {
    let properties = Some("org.freedesktop.DBus.Properties");
    let reply = bus.call_method(Some(service), path, properties, "Get", &(interface, name))?;
    Ok(reply.body().deserialize::<OwnedValue>()?.try_into()?)
}

/// Calls a service on the path and interface of its own name, unless that would start it.
pub(super) fn call_own(bus: &Connection, service: &str, method: &str) -> zbus::Result<Message> {
    DBusProxy::new(bus)?.get_name_owner(service.try_into()?)?;
    bus.call_method(Some(service), object_path(service), Some(service), method, &())
}
