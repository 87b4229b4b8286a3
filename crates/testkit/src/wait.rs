use std::ops::{Deref, DerefMut};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Generous, since it only decides how long a failing test takes.
const PATIENCE: Duration = Duration::from_secs(60);

/// Waits until `holds` does. `what` names it if it never does.
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        sleep(Duration::from_millis(25));
    }
}

/// A process that ends with the test that started it.
pub struct Owned(Child);

impl Owned {
    pub fn spawn(command: &mut Command) -> Self {
        let program = command.get_program().display().to_string();
        let missing = |cause| panic!("can't start {program} ({cause}); run `cargo xtask prepare`");
        Self(command.spawn().unwrap_or_else(missing))
    }
}

impl Deref for Owned {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.0
    }
}

impl DerefMut for Owned {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.0
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // It may have ended already.
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}
