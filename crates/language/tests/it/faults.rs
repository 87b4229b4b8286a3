use jipsa_language::Grammar;

use crate::{grammar, section};

const ENGLISH: &str = "<thing> = box\n[tidy]\ntidy <thing>";

/// What is wrong with this Korean file, beside a sound English one.
fn fault(korean: &'static str) -> String {
    let fault = grammar([ENGLISH, korean], &["tidy"]).check().unwrap_err().to_string();
    fault.strip_prefix("locales/ko/files.rules:").unwrap_or_else(|| panic!("{fault}")).to_owned()
}

#[test]
fn the_common_patterns_are_sound() {
    Grammar::new([]).check().unwrap();
}

#[test]
fn an_unbalanced_bracket_is_reported_with_its_line() {
    assert_eq!(fault("[tidy]\n치워\n  | (정리 | 청소\n  | 정돈"), "3: `(` is not closed");
    assert_eq!(fault("# 설명\r\n\r\n[tidy]\r\n치워 줘)\r\n"), "4: `)` closes nothing");
    assert_eq!(fault("[tidy]\n<the 치워 <ending>"), "2: `<` is not closed");
    assert_eq!(fault("[tidy]\n{name 치워"), "2: `{` is not closed");
    assert_eq!(fault("[tidy]\n치워 [sure"), "2: `[` is not closed");
    assert_eq!(fault("[tidy]\nname} 치워"), "2: `}` closes nothing");
    assert_eq!(fault("\n[tidy\n치워"), "2: `[` is not closed");
}

#[test]
fn a_stray_operator_is_reported_with_its_line() {
    assert_eq!(fault("[tidy]\n치워 ? 줘"), "2: `?` follows no word");
    assert_eq!(fault("[tidy]\n(* 치워)"), "2: `*` follows no word");
    assert_eq!(fault("[tidy]\n치워?+"), "2: `+` follows no word");
    assert_eq!(fault("[tidy]\n치워 |\n  | 정리"), "3: `|` follows no word");
    assert_eq!(fault("[tidy]\n치워 |"), "2: a word is missing");
    assert_eq!(fault("[tidy]\n치워 \\"), "2: `\\` follows no word");
}

#[test]
fn a_class_of_another_language_is_not_defined() {
    assert_eq!(fault("[tidy]\n치워\n  | <thing> 치워"), "3: `<thing>` is not defined");
}

#[test]
fn a_class_of_another_section_is_out_of_reach() {
    let first = section(["en/a.rules", "ko/a.rules"], ["<thing> = box", "<thing> = 상자"], &[]);
    let second = section(["en/b.rules", "ko/b.rules"], ["\n<thing> = bag", ""], &[]);
    let fault = Grammar::new([first, second]).check().unwrap_err();
    assert_eq!(fault.to_string(), "en/b.rules:2: `<thing>` belongs to en/a.rules");
}

#[test]
fn a_class_may_hold_itself_but_not_start_with_itself() {
    assert_eq!(fault("[tidy]\n치워\n<a> = 가 | <a> 나"), "3: `<a>` starts with itself");
    assert_eq!(fault("<a> = (가)? <b>\n<b> = _<a>\n[tidy]\n치워"), "2: `<a>` starts with itself");
    assert_eq!(fault("[tidy]\n치워\n<number> = {number} 쌍"), "3: `<number>` starts with itself");
    let together = grammar(["<a> = <b>\n<b> = x", "<a> = 가\n<b> = <a>"], &[]).check();
    assert_eq!(
        together.unwrap_err().to_string(),
        "locales/ko/files.rules:2: `<a>` starts with itself"
    );

    let nested = grammar([r"<sum> = {number} | \( <sum> \+ <sum> \)", ""], &[]);
    assert!(nested.read("((one + 2) + 3)").unwrap().is("sum"));
}

#[test]
fn intents_and_patterns_must_have_each_other() {
    assert_eq!(fault("[tidy]\n치워\n[sweep]\n쓸어"), "3: no tool has the intent `sweep`");
    assert_eq!(fault("# 아직\n<thing> = 상자\n"), "2: the intent `tidy` has no pattern");
    assert_eq!(fault("치워"), "1: a pattern needs an `[intent]` above it");
}

#[test]
fn a_sentence_meets_only_the_faults_of_its_languages() {
    let grammar = grammar([ENGLISH, "[tidy]\n(치워"], &["tidy"]);
    assert_eq!(grammar.read("tidy box").unwrap().readings().len(), 1);
    for sentence in ["치워", "box 치워"] {
        let fault = grammar.read(sentence).err().unwrap();
        assert_eq!(fault.to_string(), "locales/ko/files.rules:2: `(` is not closed");
    }
}
