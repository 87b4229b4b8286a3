//! Top-level windows, through the window manager's EWMH properties.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, GetPropertyReply,
};
use x11rb::rust_connection::RustConnection;

use super::{Result, failed};

pub(super) struct Window {
    pub(super) id: u32,
    pub(super) pid: Option<u32>,
    pub(super) classes: Vec<String>,
}

pub(super) fn windows() -> Result<Vec<Window>> {
    Display::connect()?.windows().map_err(failed)
}

/// Does what a click on each window's close button does.
pub(super) fn close(windows: &[u32]) -> Result<()> {
    let display = Display::connect()?;
    windows.iter().try_for_each(|&window| display.close(window)).map_err(failed)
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

    fn windows(&self) -> Reply<Vec<Window>> {
        let list = self.property(self.root, self.atom("_NET_CLIENT_LIST")?)?;
        let pid = self.atom("_NET_WM_PID")?;
        let describe = |id| -> Reply<Window> {
            let classes = self.property(id, AtomEnum::WM_CLASS.into())?.value;
            let classes = String::from_utf8_lossy(&classes);
            Ok(Window {
                id,
                pid: self.property(id, pid)?.value32().and_then(|mut values| values.next()),
                classes: classes.split_terminator('\0').map(String::from).collect(),
            })
        };
        // A window can vanish between the listing and its description.
        Ok(list.value32().into_iter().flatten().filter_map(|id| describe(id).ok()).collect())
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

    fn property(&self, window: u32, name: u32) -> Reply<GetPropertyReply> {
        self.connection.get_property(false, window, name, AtomEnum::ANY, 0, 4096)?.reply()
    }
}
