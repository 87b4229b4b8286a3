//! The keys that raise the app's widget.

use jipsa_app::{App, Environment};
use jipsa_testkit::Sandbox;

use crate::sandbox;

fn hotkey(user: &Sandbox) -> Option<String> {
    let home = ("JIPSA_HOME".to_owned(), user.path(".jipsa").display().to_string());
    let variables = [home].into_iter().collect();
    App::open(Environment { variables, ..Environment::default() }).unwrap().hotkey()
}

#[test]
fn a_new_home_gets_free_keys_and_an_old_one_keeps_its_own() {
    let (new, old) = (sandbox(), sandbox());
    old.write(".jipsa/jipsa.db", include_bytes!("../../fixtures/home-3fc2415/jipsa.db"));
    for _ in 0..2 {
        assert_eq!(hotkey(&new).unwrap(), "Control+Alt+KeyJ");
        assert_eq!(hotkey(&old).unwrap(), "Control+Shift+Space");
        for user in [&new, &old] {
            user.ask("open youtube", &[]).exits(0);
        }
    }
    old.write(".jipsa/config.toml", "hotkey = 'none'");
    assert_eq!(hotkey(&old), None);
}
