//! Top-level windows, through the window manager's EWMH properties, and the screen's pixels.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, GetPropertyReply, ImageFormat,
    ImageOrder,
};
use x11rb::rust_connection::RustConnection;

use super::{Error, Result, failed};
use crate::desktop::{self, picture, soon};

/// Says that a request is the user's own wish, which a window manager doesn't second-guess.
const ON_THE_USERS_BEHALF: u32 = 2;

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
    let data = [x11rb::CURRENT_TIME, ON_THE_USERS_BEHALF];
    ids.try_for_each(|id| display.request("_NET_CLOSE_WINDOW", id, data)).map_err(failed)
}

/// Does what a click in the taskbar does, for the uppermost of these. Returns whether it worked.
pub(super) fn raise(windows: &[desktop::Window]) -> Result<bool> {
    let display = Display::connect()?;
    let ids: Vec<u32> = windows.iter().filter_map(|window| window.id.try_into().ok()).collect();
    display.raise(&ids).map_err(failed)?;
    soon(|| display.is_active(&ids).map_err(failed))
}

pub(super) fn screenshot() -> Result<Vec<u8>> {
    let Display { connection, root } = Display::connect().map_err(|_| Error::NoScreen)?;
    let size = connection.get_geometry(root).map_err(failed)?.reply().map_err(failed)?;
    if !matches!(size.depth, 24 | 32)
        || connection.setup().image_byte_order != ImageOrder::LSB_FIRST
    {
        return Err(failed(format!("X11: depth {}", size.depth)));
    }
    let image =
        connection.get_image(ImageFormat::Z_PIXMAP, root, 0, 0, size.width, size.height, !0);
    let pixels = image.map_err(failed)?.reply().map_err(failed)?.data;
    picture::png(size.width.into(), size.height.into(), &pixels)
}

/// Returns when the X server ends, and fails if there is none.
pub(super) fn await_end() -> Result<()> {
    let display = Display::connect()?;
    while display.connection.wait_for_event().is_ok() {}
    Ok(())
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

    fn raise(&self, ids: &[u32]) -> Reply<()> {
        const EVERY_WORKSPACE: u32 = u32::MAX;
        let stack = self.numbers(self.root, self.atom("_NET_CLIENT_LIST_STACKING")?)?;
        let Some(&window) = stack.iter().rfind(|id| ids.contains(id)).or(ids.first()) else {
            return Ok(());
        };
        let workspace = self.numbers(window, self.atom("_NET_WM_DESKTOP")?)?.pop();
        if let Some(workspace) = workspace.filter(|it| *it != EVERY_WORKSPACE) {
            self.request("_NET_CURRENT_DESKTOP", self.root, [workspace, x11rb::CURRENT_TIME])?;
        }
        self.request("_NET_ACTIVE_WINDOW", window, [ON_THE_USERS_BEHALF, x11rb::CURRENT_TIME])
    }

    /// A window's dialog takes the keyboard in its place.
    fn is_active(&self, ids: &[u32]) -> Reply<bool> {
        let active = self.numbers(self.root, self.atom("_NET_ACTIVE_WINDOW")?)?;
        let Some(&active) = active.first() else { return Ok(false) };
        let parent = self.numbers(active, AtomEnum::WM_TRANSIENT_FOR.into()).unwrap_or_default();
        Ok(ids.iter().any(|id| *id == active || parent.contains(id)))
    }

    /// Asks the window manager for something.
    fn request(&self, name: &str, window: u32, [first, second]: [u32; 2]) -> Reply<()> {
        let event = ClientMessageEvent::new(32, window, self.atom(name)?, [first, second, 0, 0, 0]);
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
