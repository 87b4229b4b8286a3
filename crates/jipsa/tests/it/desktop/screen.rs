//! Screenshots, and bringing a window to the front.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use jipsa_testkit::{Desktop, Run, StdioClient, eventually, studio};
use serde_json::json;
use zbus::zvariant::{ObjectPath, OwnedObjectPath, OwnedValue, Value};

use super::{await_title, await_windows, on_the_bus, own_copy, start, with_editor};
use crate::sandbox;

/// The desktop's side of a screenshot. With no file, the user refuses.
struct Portal(Option<PathBuf>);

#[zbus::interface(name = "org.freedesktop.portal.Screenshot")]
impl Portal {
    async fn screenshot(
        &mut self,
        _parent: &str,
        _options: HashMap<String, OwnedValue>,
        #[zbus(connection)] bus: &zbus::Connection,
    ) -> OwnedObjectPath {
        let request = ObjectPath::try_from("/org/freedesktop/portal/desktop/request/1/t").unwrap();
        let uri =
            self.0.take().map(|file| ("uri", Value::from(format!("file://{}", file.display()))));
        let response = (u32::from(uri.is_none()), HashMap::<_, _>::from_iter(uri));
        let interface = "org.freedesktop.portal.Request";
        bus.emit_signal(None::<&str>, &request, interface, "Response", &response).await.unwrap();
        request.into()
    }
}

fn saved(run: Run) -> PathBuf {
    run.exits(0).events("result")[0]["result"]["path"].as_str().unwrap().into()
}

fn colour_at_the_centre(picture: &Path) -> Vec<u8> {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(picture).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    pixels[frame.line_size * (frame.height as usize / 2) + frame.line_size / 2..][..3].to_vec()
}

#[test]
fn a_screenshot_shows_the_screen_replaces_no_file_and_can_be_opened() {
    let mut user = sandbox();
    user.run(&["ask", "take a screenshot"]).exits(1).says("can't see the screen");
    let desktop = Desktop::start(&mut user);
    let _orange = start(user.program("xterm").args(["-bg", "#ff8010", "-maximized"]));
    await_windows(&user, &desktop, 1);
    let mut first = PathBuf::new();
    eventually("the window is in the picture", || {
        first = saved(user.ask("screenshot", &[]));
        colour_at_the_centre(&first) == [0xff, 0x80, 0x10]
    });
    assert_eq!(first.parent().unwrap(), user.path("Pictures"));

    fs::create_dir(user.path("Pictures/스크린샷")).unwrap();
    let thrice = user.ask("스샷 찍고 스샷 찍고 스샷 찍어줘", &["-c", "desk"]).exits(0);
    assert_eq!(fs::read_dir(user.path("Pictures/스크린샷")).unwrap().count(), 3);
    let last = &thrice.events("result")[2]["result"]["path"];
    assert_eq!(&thrice.done()["parts"][2]["pictures"][0]["path"], last);

    let handlers = user.read(".config/mimeapps.list") + "image/png=noter.desktop\n";
    user.write(".config/mimeapps.list", handlers);
    user.ask("open it", &["-c", "desk"]).exits(0);
    eventually("it is opened", || json!(user.opened()) == json!([last]));

    let lent = StdioClient::start(&user, &[]).call("take_screenshot", json!({}));
    assert!(lent.to_string().contains("needs the user's approval"), "{lent}");
}

#[test]
fn on_wayland_the_desktop_takes_the_screenshot_or_refuses() {
    let mut user = sandbox();
    let mut desktop = Desktop::start(&mut user);
    desktop.start_wayland(&mut user);
    user.run(&["ask", "take a screenshot"]).exits(1).says("xdg-desktop-portal");

    let made = user.write("Pictures/Screenshot.png", studio::PNG);
    let portal = on_the_bus(&user, &desktop, "org.freedesktop.portal.Desktop");
    let portal = portal.serve_at("/org/freedesktop/portal/desktop", Portal(Some(made.clone())));
    let _portal = portal.unwrap().build().unwrap();
    assert_eq!(fs::read(saved(user.ask("take a screenshot", &[]))).unwrap(), studio::PNG);
    assert!(!made.exists());
    user.run(&["ask", "take a screenshot"]).exits(3).says("did not allow");
}

#[test]
fn switching_starts_a_program_once_and_then_raises_it_from_wherever_it_is() {
    let (user, desktop) = with_editor();
    user.install("XTerm", &format!("Exec={} -T Shell -e sleep 600", own_copy(&user, "xterm")));
    let active = || desktop.observe(&user, "xdotool", &["getactivewindow", "getwindowname"]);
    let switch = |sentence| user.ask(sentence, &[]).exits(0).events("result")[0]["result"].take();
    assert_eq!(switch("switch to mousepad"), json!({"program": "Mousepad", "started": true}));
    await_title(&user, &desktop, "Mousepad");
    switch("switch to xterm");
    eventually("the terminal is in front", || active() == "Shell");

    for hiding in
        [&["-m"][..], &["-r", "Mousepad", "-b", "add,hidden"], &["-r", "Mousepad", "-t", "1"]]
    {
        desktop.observe(&user, "wmctrl", hiding);
        assert_eq!(switch("메모장 창 보여줘")["started"], false);
        assert!(active().contains("Mousepad"), "{hiding:?}");
        switch("bring xterm to the front");
        assert_eq!(active(), "Shell");
    }
    await_windows(&user, &desktop, 2);
}
