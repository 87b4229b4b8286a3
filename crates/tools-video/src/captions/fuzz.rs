//! Any caption file.

use jipsa_testkit::fuzz::Target;

use super::{Block, lines, merge, parse};

#[test]
fn captions() {
    let samples = [
        r#"<transcript><text start="1.5" dur="2">&lt;i&gt;It&amp;#39;s so.</text><text start="9">네</text></transcript>"#,
        r#"<timedtext><body><p t="1500" d="2000"><s>One</s><br/><s> two?</s></p><p t="9">a</p></body></timedtext>"#,
        r#"{"events":[{"tStartMs":0},{"tStartMs":1500,"dDurationMs":2000,"segs":[{"utf8":"Dr. Kim"},{"utf8":"\n왜요?"}]}]}"#,
        r#"<transcript><text start="-1" dur="1">early</text><text start="1e308" dur="1e308">late</text></transcript>"#,
    ];
    let words = r#"< > / " & ; &# &amp; <p </text> <![CDATA[ { } [ ] , - . 9 e306 NaN \ud800 한"#;
    Target { samples: &samples, words: &Vec::from_iter(words.split(' ')), property: file }
        .check(20_000);
}

/// Every word is kept, at a time that the cache can store and a player can go to.
fn file(text: &str) {
    let Some(cues) = parse(text) else { return };
    let blocks = merge(&cues);
    let spoken = cues.iter().flat_map(|cue| cue.text.split_whitespace());
    assert!(blocks.iter().flat_map(|block| block.text.split(' ')).eq(spoken));
    assert_eq!(lines(&blocks).lines().count(), blocks.len());
    for Block { start_s, duration_s, .. } in blocks {
        assert!([start_s, duration_s].iter().all(|time| time.is_finite() && *time >= 0.0));
    }
}
