use std::process::Output;

use serde_json::Value;

/// A command that has ended.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let run = Self {
            status: output.status.code().expect("it was ended by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
        run
    }
}

impl Run {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that it printed this, on either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let Self { stdout, stderr, .. } = &self;
        assert!(
            stdout.contains(text) || stderr.contains(text),
            "no `{text}` in\n{stdout}\n{stderr}"
        );
        self
    }

    /// Its output as one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}: {self:?}"))
    }

    /// A turn's events of one type.
    pub fn events(&self, kind: &str) -> Vec<Value> {
        let events = self.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        events.filter(|event| event["type"] == kind).collect()
    }

    /// A turn's last event, which must be `done`.
    #[track_caller]
    pub fn done(&self) -> Value {
        let last = self.stdout.lines().last().unwrap_or_else(|| panic!("no events: {self:?}"));
        let done: Value = serde_json::from_str(last).unwrap();
        assert_eq!(done["type"], "done");
        done
    }

    /// The calls of a turn, each as its tool's name and its arguments: `open_url {"url":"…"}`.
    pub fn calls(&self) -> Vec<String> {
        let call = |event: &Value| format!("{} {}", event["tool"].as_str().unwrap(), event["args"]);
        self.events("call").iter().map(call).collect()
    }
}
