//! Top-level windows, through the window manager's EWMH properties.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, GetPropertyReply,
};
use x11rb::rust_connection::RustConnection;

use super::{Result, failed};
use crate::desktop;

/// A window that the user sees as a program: no dialog, splash screen, panel or desktop.
pub(super) struct Window {
    pub(super) id: u32,
    pub(super) pid: Option<u32>,
    /// Its role, instance and class. The first tells most about whose it is, and may be empty.
    pub(super) names: Vec<String>,
}

/// It fails without a window manager too, since nothing then lists the windows.
pub(super) fn windows() -> Result<Vec<Window>> {
    Display::connect()?.windows().map_err(failed)?.ok_or_else(|| failed("no window manager"))
}

/// Does what a click on each window's close button does.
pub(super) fn close(windows: &[desktop::Window]) -> Result<()> {
    let display = Display::connect()?;
    let mut ids = windows.iter().filter_map(|window| window.id.try_into().ok());
    ids.try_for_each(|id| display.close(id)).map_err(failed)
}

struct Display {
    connection: RustConnection,
    root: u32,
}

type Reply<T> = std::result::Result<T, ReplyError>;

impl Display {
    fn connect() -> Result<Self> {
        let (connection, screen) = RustConnection::connect(None).map_err(failed)?;
        let root = connection.setup().roots[screen].root;
        Ok(Self { connection, root })
    }

    fn windows(&self) -> Reply<Option<Vec<Window>>> {
        let list = self.property(self.root, self.atom("_NET_CLIENT_LIST")?)?;
        let Some(ids) = list.value32().map(Vec::from_iter) else {
            let manager = self.numbers(self.root, self.atom("_NET_SUPPORTING_WM_CHECK")?)?;
            return Ok((!manager.is_empty()).then(Vec::new));
        };
        let (kind, role) = (self.atom("_NET_WM_WINDOW_TYPE")?, self.atom("WM_WINDOW_ROLE")?);
        let furniture = ["DESKTOP", "DOCK", "SPLASH"]
            .map(|kind| self.atom(&format!("_NET_WM_WINDOW_TYPE_{kind}")));
        let furniture = furniture.into_iter().collect::<Reply<Vec<_>>>()?;
        let describe = |id| -> Reply<Option<Window>> {
            let parent = self.numbers(id, AtomEnum::WM_TRANSIENT_FOR.into())?;
            let is_dialog = parent.iter().any(|parent| ids.contains(parent));
            if is_dialog || self.numbers(id, kind)?.iter().any(|kind| furniture.contains(kind)) {
                return Ok(None);
            }
            let (role, classes) = (self.text(id, role)?, self.text(id, AtomEnum::WM_CLASS.into())?);
            let names = [role].into_iter().chain(classes.split_terminator('\0').map(String::from));
            Ok(Some(Window { id, pid: self.pid(id), names: names.collect() }))
        };
        // A window can vanish between the listing and its description.
        Ok(Some(ids.iter().filter_map(|&id| describe(id).ok()?).collect()))
    }

    /// The server knows best: an old program tells no pid, and a sandboxed one that of its sandbox.
    fn pid(&self, window: u32) -> Option<u32> {
        let by_server = || {
            let client = [ClientIdSpec { client: window, mask: ClientIdMask::LOCAL_CLIENT_PID }];
            let reply = self.connection.res_query_client_ids(&client).ok()?.reply().ok()?;
            reply.ids.first()?.value.first().copied()
        };
        by_server().or_else(|| self.numbers(window, self.atom("_NET_WM_PID").ok()?).ok()?.pop())
    }

    fn close(&self, window: u32) -> Reply<()> {
        const ON_THE_USERS_BEHALF: u32 = 2;
        let data = [x11rb::CURRENT_TIME, ON_THE_USERS_BEHALF, 0, 0, 0];
        let event = ClientMessageEvent::new(32, window, self.atom("_NET_CLOSE_WINDOW")?, data);
        let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection.send_event(false, self.root, mask, event)?.check()
    }

    fn atom(&self, name: &str) -> Reply<u32> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    fn numbers(&self, window: u32, name: u32) -> Reply<Vec<u32>> {
        Ok(self.property(window, name)?.value32().into_iter().flatten().collect())
    }

    fn text(&self, window: u32, name: u32) -> Reply<String> {
        Ok(String::from_utf8_lossy(&self.property(window, name)?.value).into_owned())
    }

    fn property(&self, window: u32, name: u32) -> Reply<GetPropertyReply> {
        self.connection.get_property(false, window, name, AtomEnum::ANY, 0, 4096)?.reply()
    }
}
