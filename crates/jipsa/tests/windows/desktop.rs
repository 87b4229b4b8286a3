use std::path::PathBuf;
use std::process::Stdio;
use std::{env, fs};

use jipsa_platform::process::windowless;
use jipsa_testkit::{Owned, Sandbox, eventually};
use serde_json::{Value, json};
use windows::Win32::System::Com::{CLSCTX_ALL, CoCreateInstance, CoInitialize, IPersistFile};
use windows::Win32::UI::Shell::{IShellLinkW, ShellLink};
use windows::core::{HSTRING, Interface};

use crate::sandbox;

/// An entry of the real Start menu, until dropped.
struct Shortcut(PathBuf);

impl Shortcut {
    fn new(name: &str, system_program: &str, arguments: &str) -> Self {
        let menu = dirs::config_dir().unwrap().join(r"Microsoft\Windows\Start Menu\Programs");
        fs::create_dir_all(&menu).unwrap();
        let path = menu.join(name).with_added_extension("lnk");
        let target = format!(r"{}\System32\{system_program}", env::var("SYSTEMROOT").unwrap());
        // SAFETY: each text outlives its call.
        #[allow(unsafe_code)]
        unsafe {
            CoInitialize(None).unwrap();
            let link: IShellLinkW = CoCreateInstance(&ShellLink, None, CLSCTX_ALL).unwrap();
            link.SetPath(&HSTRING::from(target)).unwrap();
            link.SetArguments(&HSTRING::from(arguments)).unwrap();
            link.cast::<IPersistFile>().unwrap().Save(&HSTRING::from(&*path), true).unwrap();
        }
        Self(path)
    }
}

impl Drop for Shortcut {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}

fn call(user: &Sandbox, tool: &str, arguments: Value) -> Value {
    let run = user.run(&["call", "--json", tool, &arguments.to_string()]);
    run.exits(0).json()["structuredContent"].take()
}

fn is_running(user: &Sandbox, name: &str) -> bool {
    call(user, "list_programs", json!({"query": name}))["programs"][0]["running"] == true
}

#[test]
fn a_korean_shortcut_is_opened_and_closed_with_no_model() {
    let (user, _shortcut) = (sandbox(), Shortcut::new("버전 안내", "winver.exe", ""));
    let opened = user.ask("버전 안내 열어줘", &["-c", "desk"]).exits(0);
    assert_eq!(opened.calls(), [r#"launch_program {"program_name":"버전 안내"}"#]);
    eventually("it runs", || is_running(&user, "버전 안내"));

    // Until its window is up, it is left alone like a program in the tray.
    eventually("its window is asked to close", || {
        let closed = user.ask("그거 닫아줘", &["-c", "desk"]).exits(0);
        closed.events("result")[0]["result"]["state"] != "tray"
    });
    eventually("it is gone", || !is_running(&user, "버전 안내"));
    user.run(&["ask", "close winver"]).exits(1).says("is not running");
}

#[test]
fn a_program_with_no_window_ends_only_by_force() {
    let user = sandbox();
    let _shortcut = Shortcut::new("숨은 일꾼", "cmd.exe", &format!("/k rem {}", user.id()));
    let start = |remark: &str| {
        let mut shell = windowless("cmd");
        Owned::spawn(shell.args(["/k", "rem", remark]).stdin(Stdio::piped()).stdout(Stdio::null()))
    };
    let (mut ours, mut stranger) = (start(&user.id()), start("stranger"));
    eventually("it runs", || is_running(&user, "숨은 일꾼"));

    let close = |force| json!({"program_name": "숨은 일꾼", "force": force});
    assert_eq!(call(&user, "close_program", close(false))["state"], "tray");
    assert_eq!(ours.try_wait().unwrap(), None);
    assert_eq!(call(&user, "close_program", close(true))["state"], "closed");
    assert!(!ours.wait().unwrap().success());
    assert_eq!(stranger.try_wait().unwrap(), None);
}

#[test]
fn a_launched_program_sees_no_key() {
    let mut user = sandbox();
    user.set("OPENAI_API_KEY", "sk-private");
    user.set("ZZ_LAST", "harmless");
    let note = format!(r#"/c set > "{}""#, user.path("seen.txt").display());
    let _shortcut = Shortcut::new("환경 기록", "cmd.exe", &note);
    call(&user, "launch_program", json!({"program_name": "환경 기록"}));
    let seen = || fs::read(user.path("seen.txt")).unwrap_or_default().escape_ascii().to_string();
    eventually("it noted its environment", || seen().contains("harmless"));
    assert!(!seen().contains("sk-private"));
}

#[test]
fn a_program_under_app_paths_is_found_by_its_name() {
    let user = sandbox();
    let file = format!("{}.exe", user.id());
    let key = format!(r"HKCU\Software\Microsoft\Windows\CurrentVersion\App Paths\{file}");
    let reg = |arguments: &[&str]| windowless("reg").args(arguments).arg("/f").output().unwrap();
    user.write(&file, "");
    let path = format!(r"%TEMP%\{}\{file}", user.id());
    assert!(reg(&["add", &key, "/ve", "/t", "REG_EXPAND_SZ", "/d", &path]).status.success());
    let listed = call(&user, "list_programs", json!({"query": file}));
    reg(&["delete", &key]);
    assert_eq!(listed["programs"][0]["name"], user.id().to_lowercase());
}

#[test]
fn a_copied_text_outlives_the_command_until_it_is_cleared() {
    let user = sandbox();
    for text in ["안녕, \"Windows\" 100%", ""] {
        call(&user, "write_clipboard", json!({"text": text}));
        assert_eq!(call(&user, "read_clipboard", json!({}))["text"], text);
    }
}

#[test]
fn a_screenshot_is_a_new_picture() {
    let path = call(&sandbox(), "take_screenshot", json!({}))["path"].take();
    let picture = fs::read(path.as_str().unwrap()).unwrap();
    fs::remove_file(path.as_str().unwrap()).unwrap();
    let reader = png::Decoder::new(std::io::Cursor::new(picture)).read_info().unwrap();
    assert!(reader.info().width >= 640);
}

#[test]
fn the_status_has_a_disk_and_the_memory() {
    let status = call(&sandbox(), "get_system_status", json!({}));
    for space in [&status["disks"][0], &status["memory"]] {
        assert!(space["total_bytes"].as_u64() > space["free_bytes"].as_u64(), "{status}");
    }
}
