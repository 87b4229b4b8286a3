//! YouTube's three caption formats, told apart by their content.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::Value;

use super::Cue;

/// In seconds. No video is longer.
const LONGEST: f64 = 1e8;

/// The cues that have words, in order. `None` if this is no caption file.
pub(crate) fn parse(file: &str) -> Option<Vec<Cue>> {
    let file = file.trim_start_matches('\u{feff}').trim();
    let mut cues = if file.starts_with('{') { json3(file)? } else { xml(file)? };
    cues.retain(|cue| !cue.text.trim().is_empty());
    for cue in &mut cues {
        (cue.start, cue.duration) = (cue.start.clamp(0.0, LONGEST), cue.duration.min(LONGEST));
    }
    cues.sort_by(|a, b| a.start.total_cmp(&b.start));
    Some(cues)
}

fn json3(file: &str) -> Option<Vec<Cue>> {
    let file: Value = serde_json::from_str(file).ok()?;
    let cue = |event: &Value| {
        let seconds = |name: &str| event[name].as_f64().unwrap_or_default() / 1000.0;
        let text = event["segs"].as_array()?.iter().filter_map(|it| it["utf8"].as_str()).collect();
        Some(Cue { start: seconds("tStartMs"), duration: seconds("dDurationMs"), text })
    };
    Some(file["events"].as_array()?.iter().filter_map(cue).collect())
}

/// `<text start dur>` in seconds, or srv3's `<p t d>` in milliseconds.
fn xml(file: &str) -> Option<Vec<Cue>> {
    let mut reader = Reader::from_str(file);
    let (mut cues, mut open, mut is_captions) = (Vec::new(), None, false);
    loop {
        match (reader.read_event().ok()?, &mut open) {
            (Event::Start(tag), None) => match tag.local_name().into_inner() {
                "transcript" | "timedtext" => is_captions = true,
                "text" => open = Some(timed(&tag, ["start", "dur"], 1.0)?),
                "p" => open = Some(timed(&tag, ["t", "d"], 1000.0)?),
                _ => {}
            },
            (Event::Text(text), Some(cue)) => cue.text += &text,
            (Event::GeneralRef(name), Some(cue)) => {
                cue.text += &unescape(&format!("&{};", &*name)).ok()?;
            }
            (Event::Empty(_), Some(cue)) => cue.text.push(' '),
            (Event::End(tag), Some(cue)) => match tag.local_name().into_inner() {
                "text" => {
                    cue.text = plain(&cue.text);
                    cues.extend(open.take());
                }
                "p" => cues.extend(open.take()),
                _ => {}
            },
            (Event::Eof, open) => return (is_captions && open.is_none()).then_some(cues),
            _ => {}
        }
    }
}

fn timed(tag: &BytesStart<'_>, [start, duration]: [&str; 2], per_second: f64) -> Option<Cue> {
    let seconds = |name: &str| {
        let value = tag.try_get_attribute(name).ok()??;
        let number: f64 = value.normalized_value(XmlVersion::Implicit1_0).ok()?.parse().ok()?;
        number.is_finite().then_some(number / per_second)
    };
    let duration = seconds(duration).unwrap_or_default();
    Some(Cue { start: seconds(start)?, duration, text: String::new() })
}

/// The oldest format holds HTML, so what is left after reading the XML has tags and entities.
fn plain(html: &str) -> String {
    let text = crate::pattern!(r"</?(?:font|[biu])\b[^<>]*>").replace_all(html, "");
    unescape(&text).map_or_else(|_| text.to_string(), String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_formats_read_alike() {
        let cue = Cue { start: 1.5, duration: 2.0, text: "It's 1 < 2".into() };
        for file in [
            r#"<transcript><text start="1.5" dur="2">&lt;i&gt;It&amp;#39;s&lt;/i&gt; 1 &amp;lt; 2</text></transcript>"#,
            r#"<timedtext><body><p t="9" a="1"> </p><p t="1500" d="2000"><s>It&#39;s</s><s> 1 &lt; 2</s></p></body></timedtext>"#,
            r#"{"events":[{"tStartMs":0},{"tStartMs":1500,"dDurationMs":2000,"segs":[{"utf8":"It's"},{"utf8":" 1 < 2"}]}]}"#,
        ] {
            assert_eq!(parse(file), Some(vec![cue.clone()]), "{file}");
        }
    }

    #[test]
    fn anything_else_is_no_caption_file() {
        for file in ["{}", "<html><b>Hello</b></html>", "Hello", r#"<transcript><text start="1">a"#]
        {
            assert_eq!(parse(file), None, "{file}");
        }
    }
}
