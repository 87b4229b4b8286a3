//! Locking, sleeping, restarting and shutting down, with a stand-in logind on the test's own bus.

use std::sync::{Arc, Mutex};

use jipsa_testkit::{Desktop, ModelServer, Sandbox, Say, StdioClient};
use serde_json::json;
use zbus::blocking::Connection;

use super::on_the_bus;
use crate::sandbox;

#[derive(Clone, Default)]
struct Orders(Arc<Mutex<Vec<&'static str>>>);

struct Manager(Orders);

struct Session {
    orders: Orders,
    has_locker: bool,
}

struct ScreenSaver(bool);

impl Orders {
    fn note(&self, order: &'static str) {
        self.0.lock().unwrap().push(order);
    }

    fn all(&self) -> Vec<&'static str> {
        self.0.lock().unwrap().clone()
    }
}

#[zbus::interface(name = "org.freedesktop.login1.Manager")]
impl Manager {
    fn suspend(&self, _interactive: bool) {
        self.0.note("Suspend");
    }

    fn reboot(&self, _interactive: bool) {
        self.0.note("Reboot");
    }

    fn power_off(&self, _interactive: bool) -> zbus::fdo::Result<()> {
        self.0.note("PowerOff");
        Err(zbus::fdo::Error::AccessDenied("another user is logged in".into()))
    }
}

#[zbus::interface(name = "org.freedesktop.login1.Session")]
impl Session {
    fn lock(&self) {
        self.orders.note("Lock");
    }

    #[zbus(property)]
    fn locked_hint(&self) -> bool {
        self.has_locker && self.orders.all().contains(&"Lock")
    }
}

#[zbus::interface(name = "org.xfce.ScreenSaver")]
impl ScreenSaver {
    fn lock(&mut self) {
        self.0 = true;
    }

    fn get_active(&self) -> bool {
        self.0
    }
}

fn with_logind(has_locker: bool) -> (Sandbox, Orders, (Connection, Desktop)) {
    let mut user = sandbox();
    let desktop = Desktop::start(&mut user);
    let private = desktop.observe(&user, "printenv", &["DBUS_SESSION_BUS_ADDRESS"]);
    user.set("DBUS_SYSTEM_BUS_ADDRESS", private);
    let orders = Orders::default();
    let session = Session { orders: orders.clone(), has_locker };
    let logind = on_the_bus(&user, &desktop, "org.freedesktop.login1")
        .serve_at("/org/freedesktop/login1", Manager(orders.clone()))
        .and_then(|it| it.serve_at("/org/freedesktop/login1/session/auto", session)?.build());
    (user, orders, (logind.unwrap(), desktop))
}

#[test]
fn a_sandbox_has_no_way_to_the_real_system_bus() {
    let user = sandbox();
    let address = user.program("printenv").arg("DBUS_SYSTEM_BUS_ADDRESS").output().unwrap().stdout;
    let address = String::from_utf8(address).unwrap();
    assert!(address.starts_with(&format!("unix:path={}", user.path("").display())), "{address}");
    user.run(&["ask", "put the computer to sleep"]).exits(1).says("Nothing on this computer");
}

#[test]
fn locking_and_sleeping_need_no_question() {
    let (user, orders, _parts) = with_logind(true);
    user.run(&["ask", "화면 잠가줘"]).exits(0).says("화면을 잠갔습니다");
    let slept = StdioClient::start(&user, &[]).call("control_power", json!({"action": "sleep"}));
    assert_eq!(slept["structuredContent"], json!({"action": "sleep"}));
    assert_eq!(orders.all(), ["Lock", "Suspend"]);
}

#[test]
fn a_lock_is_reported_only_once_it_is_seen() {
    let (mut user, orders, (_logind, desktop)) = with_logind(false);
    user.run(&["ask", "lock the screen"]).exits(1).says("did not see it lock");
    assert_eq!(orders.all(), ["Lock"]);

    // A system without logind may still have a screen saver.
    user.set("DBUS_SYSTEM_BUS_ADDRESS", format!("unix:path={}", user.path("none").display()));
    let saver = on_the_bus(&user, &desktop, "org.xfce.ScreenSaver");
    let _saver =
        saver.serve_at("/org/xfce/ScreenSaver", ScreenSaver(false)).unwrap().build().unwrap();
    user.run(&["ask", "lock the screen"]).exits(0).says("Locked");
}

#[test]
fn a_restart_or_a_shutdown_is_asked_about_whoever_calls_and_whatever_is_allowed() {
    let (mut user, orders, _parts) = with_logind(true);
    user.write(".jipsa/config.toml", "[permissions]\ncontrol_power = 'allow'");
    for (sentence, action) in [("재부팅해줘", "restart"), ("turn off my computer", "shut_down")]
    {
        let asked = user.ask(sentence, &[]).exits(3).events("confirm");
        assert_eq!((asked.len(), &asked[0]["calls"][0]["action"]), (1, &json!(action)));
        let arguments = json!({"action": action});
        user.run(&["call", "control_power", &arguments.to_string()]).exits(3).says("unsaved work");
        let lent = StdioClient::start(&user, &[]).call("control_power", arguments);
        assert!(lent.to_string().contains("needs the user's approval"), "{lent}");
    }
    let model =
        ModelServer::script([Say::plan(&[("control_power", json!({"action": "restart"}))])]);
    user.use_model(&model);
    user.ask("everything is slow, give it a fresh start", &[]).exits(3);
    assert_eq!(orders.all(), [""; 0]);

    user.run(&["ask", "--yes", "restart the computer"]).exits(0).says("to restart");
    user.run(&["ask", "--yes", "컴퓨터 꺼줘"]).exits(1).says("another user is logged in");
    assert_eq!(orders.all(), ["Reboot", "PowerOff"]);
}
