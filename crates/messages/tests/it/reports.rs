use jipsa_messages::{Cure, Kind, Lang, Message, Problem, Report, problem};
use serde_json::json;

#[test]
fn a_hint_is_the_advice_and_then_the_cure_as_a_command() {
    let cure = Cure::SignIn { server: "my notes".into() };
    let problem = problem!("server_needs_login", server = "my notes").with_cure(cure.clone());
    let report = problem.report(Lang::En);
    let advice = "If it takes a key instead, give that as a header.";
    let command = "To sign in, run `jipsa servers login \"my notes\"`.";
    assert_eq!(report.hint.unwrap(), format!("{advice} {command}"));
    assert_eq!((report.advice.unwrap(), *report.cure.unwrap()), (advice.into(), cure));
    assert_eq!(serde_json::from_value::<Problem>(json!(problem)).unwrap(), problem);
}

#[cfg(unix)]
#[test]
fn a_shell_reads_a_cure_s_path_as_it_is() {
    for path in ["/a b", "/it's", "/$HOME/`id`", "/a\"b'c", "/a\\b!", "2026"] {
        let problem =
            problem!("folders_none").with_cure(Cure::AddFolder { path: Some(path.into()) });
        let hint = problem.report(Lang::En).hint.unwrap();
        let word = hint.split_once("`jipsa index ").unwrap().1.strip_suffix("`.").unwrap();
        let mut shell = jipsa_platform::process::command("sh");
        let echoed = shell.args(["-c", &format!("printf %s {word}")]).output().unwrap();
        assert_eq!(String::from_utf8(echoed.stdout).unwrap(), path);
    }
}

#[test]
fn a_program_s_output_is_told_from_the_sentence() {
    let quote = |problem: Problem, lang| problem.report(lang).quote;
    for lang in Lang::ALL {
        let stopped = problem!("server_stopped", server = "s", cause = "closed\nTraceback\n  here");
        let quote = quote(stopped, lang).unwrap();
        assert!(quote.sentence.ends_with(": closed"), "{quote:?}");
        assert_eq!(quote.output, "Traceback\n  here");
    }
    assert_eq!(quote(problem!("several_folders", name = "a", paths = "/a\n/b/a"), Lang::En), None);
}

#[test]
fn a_report_of_an_earlier_release_is_read() {
    let stored = json!({"code": "tool_failed", "message": "It failed.", "hint": "Try again."});
    let report: Report = serde_json::from_value(stored).unwrap();
    assert_eq!((report.kind, report.to_string()), (Kind::Failed, "It failed.\nTry again.".into()));
}

#[test]
fn a_lacking_argument_shows_as_an_ellipsis() {
    let said = |lang| Message::new("not_indexed").render(lang);
    assert_eq!(said(Lang::En), "… is outside the indexed folders.");
    assert!(said(Lang::Ko).starts_with('…') && !said(Lang::Ko).contains('{'));
}
