use crate::grammar;

/// Each command of the first reading, as its intent and its `thing`.
fn read(sentence: &str) -> String {
    let english = "<kind> = pdfs?\n[open]\nopen {thing}\n[mute]\nmute\n[find]\nfind <kind>";
    let korean =
        "<kind> = 사진\n[open]\n{thing} <unfold>\n[mute]\n음소거\n[find]\n<kind> <look-up>";
    let grammar = grammar([english, korean], &["mute", "find", "open"]);
    let readings = grammar.read(sentence).unwrap().readings();
    let commands = readings.first().into_iter().flatten();
    let words = commands.flat_map(|it| [it.intent].into_iter().chain(it.slots.get("thing")));
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_sentence_may_borrow_words_of_another_language() {
    assert_eq!(read("pdf 찾아줘"), "find");
    assert_eq!(read("find 사진"), "find");
    assert_eq!(read("open 카카오톡"), "open 카카오톡");
    assert_eq!(read("please 크롬 열어줘"), "open 크롬");
    assert_eq!(read("크롬 열고 mute"), "open 크롬 mute");
}

#[test]
fn only_a_whole_sentence_has_a_reading() {
    assert_eq!(read("Mute, then find PDFs!"), "mute find");
    for sentence in
        ["don't mute", "mute later", "commute", "크롬 연 다음에", "mute and do it again"]
    {
        assert_eq!(read(sentence), "", "{sentence}");
    }
}
