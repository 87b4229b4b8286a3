//! Recorded replies of YouTube, with the values that their `SOURCE.md` expects.

use std::fs;

use jipsa_testkit::youtube::{self, YouTube};
use jipsa_testkit::{Sandbox, Say, public_data};
use serde_json::{Value, json};

use super::{column, fails, gives, whole_transcript, with_youtube};

/// Answers a request that starts with these words from the file whose name starts with those.
fn replaying(routes: &[(&'static str, &str)]) -> (Sandbox, YouTube) {
    let files: Vec<_> = fs::read_dir(public_data("youtube")).unwrap().flatten().collect();
    let read = |&(request, name): &(&'static str, &str)| {
        let file = files.iter().find(|file| file.file_name().to_string_lossy().starts_with(name));
        (request, fs::read(file.unwrap().path()).unwrap())
    };
    let routes: Vec<_> = routes.iter().map(read).collect();
    with_youtube(move |request| match routes.iter().find(|(start, _)| request.starts_with(start)) {
        Some((_, body)) => Say::raw(200, "text/plain", body.clone()),
        None if request.starts_with("player") => youtube::usual(request),
        None => Say::raw(404, "text/plain", "not recorded"),
    })
}

/// Asserts some of an object's fields.
#[track_caller]
fn has(object: &Value, fields: Value) {
    for (name, value) in fields.as_object().unwrap() {
        assert_eq!(&object[name], value, "{name} of {object}");
    }
}

fn search(user: &Sandbox, limit: usize) -> Value {
    gives(user, "search_videos", json!({"query": "swift", "limit": limit}))["videos"].take()
}

fn list(user: &Sandbox, channel: &str) -> Value {
    gives(user, "list_channel_videos", json!({"channel": channel}))
}

#[jipsa_testkit::needs_data("youtube")]
#[test]
fn search_results() {
    let routes = [("search", "search_mixed"), ("more TOKEN_1", "search_continuation_2026")];
    let (user, youtube) = replaying(&routes);
    let videos = search(&user, 20);
    assert_eq!(
        column(&videos, "id"),
        json!([
            "u2rYp8AMuSg",
            "vsPX4s8HqUs",
            "yyEWFcHRykA",
            "M6UCjoNU9EA",
            "gSm-eTRl9JE",
            "XCZWyN9ZbEQ"
        ])
    );
    let title = "WWDC25: Embracing Swift concurrency | Apple";
    has(&videos[0], json!({"title": title, "channel": "Apple Developer", "duration_s": 1681}));
    assert_eq!(
        [&videos[3]["duration_s"], &videos[4]["views"], &videos[5]["duration_s"]],
        [85, 13_789_108, 5696]
    );
    assert!(videos[4]["title"].as_str().unwrap().contains("코르티스"));
    assert_eq!(youtube.asked(), ["search swift", "more TOKEN_1"]);

    let (user, youtube) = replaying(&[("search", "search_continuation_2021")]);
    let videos = search(&user, 50);
    assert_eq!(videos.as_array().unwrap().len(), 29);
    has(
        &videos[0],
        json!({"id": "cvl8e2se8Q4", "channel": "NoCopyrightSounds", "duration_s": 266}),
    );
    assert_eq!(youtube.asked()[1], "more TOKEN_1");

    let (user, _youtube) = replaying(&[("", "search_playlists_only")]);
    assert_eq!(search(&user, 20), json!([]));
}

#[jipsa_testkit::needs_data("youtube")]
#[test]
fn a_channels_videos_tab() {
    let routes = [
        ("resolve", "resolve_url"),
        ("channels", "search_channels"),
        ("browse", "channel_videos_lockup"),
        ("more TOKEN_1", "channel_videos_continuation"),
    ];
    let (user, youtube) = replaying(&routes);
    let listing = list(&user, "@RickAstleyYT");
    assert_eq!(
        listing["channel"],
        json!({"id": "UCuAXFkgsw1L7xaCfnd5JJOw", "title": "Rick Astley"})
    );
    let videos = &listing["videos"];
    assert_eq!(
        column(videos, "id"),
        json!([
            "PXC_PYeB6F8",
            "LaOUkDBDjW8",
            "LjmOX9jGoR4",
            "7dyMnwKPTAg",
            "-2BFZsiVejU",
            "qWNQUvIk954"
        ])
    );
    has(&videos[0], json!({"duration_s": 231, "views": 121_000, "age_s": 4 * 30 * 86_400}));
    has(&videos[3], json!({"duration_s": 213, "channel": "Rick Astley"}));
    assert_eq!(youtube.asked()[1..], ["browse UCuAXFkgsw1L7xaCfnd5JJOw", "more TOKEN_1"]);

    let id = |name| list(&user, name)["channel"]["id"].take();
    assert_eq!(id("veritasium"), "UCHnyfMqiRRG1u-2MsSQLbXA");
    assert_ne!(id("2veritasium"), "UCHnyfMqiRRG1u-2MsSQLbXA");
}

#[jipsa_testkit::needs_data("youtube")]
#[test]
fn a_channel_without_a_videos_tab() {
    let (id, home) = ("UC_x5XG1OV2P6uZZ5FSM9Ttw", ("browse UC", "channel_home"));
    let (user, youtube) = replaying(&[home]);
    let listing = list(&user, id);
    assert_eq!(listing["channel"], json!({"id": id, "title": "Google for Developers"}));
    assert_eq!(listing["videos"].as_array().unwrap().len(), 12);
    has(&listing["videos"][0], json!({"id": "q_Jq4IgYImk", "duration_s": 2659, "views": 59_000}));
    assert_eq!(youtube.asked()[1..], ["browse VLUU_x5XG1OV2P6uZZ5FSM9Ttw"]);

    let (user, youtube) = replaying(&[home, ("browse VLUU", "playlist_lockup")]);
    let videos = list(&user, id)["videos"].take();
    assert_eq!(videos.as_array().unwrap().len(), 4);
    has(&videos[0], json!({"id": "QXeEoD0pB3E", "duration_s": 66}));
    assert_eq!(youtube.asked()[2], "more TOKEN_1");
}

#[jipsa_testkit::needs_data("youtube")]
#[test]
fn details_and_the_default_track() {
    for (file, id, fields, tracks, automatic) in [
        (
            "manual_and_auto",
            "9LfmrkyP81M",
            json!({"channel": "Confreaks", "duration_s": 3676}),
            2,
            false,
        ),
        ("web_needs_token", "9LfmrkyP81M", json!({"published": "2014-05-05"}), 2, false),
        (
            "auto_only",
            "F75k4Oc6g9Q",
            json!({"channel": "Ruby on Rails", "duration_s": 1869}),
            1,
            true,
        ),
        ("nine_tracks", "GJLlxj_dtq8", json!({"channel": "Dave2D", "duration_s": 316}), 9, false),
        ("auto_dubbed", "WdZjoMi6W7Y", json!({"id": "WdZjoMi6W7Y"}), 3, true),
        ("no_captions", "dsMFmonKDD4", json!({"duration_s": 288}), 0, false),
    ] {
        let routes = [("player", &*format!("player_{file}")), ("captions", "captions_manual_2026")];
        let (user, _youtube) = replaying(&routes);
        let info = gives(&user, "get_video_info", json!({"video": id}));
        has(&info, fields);
        assert_eq!(info["captions"].as_array().unwrap().len(), tracks);
        if tracks > 0 {
            let transcript = gives(&user, "get_transcript", json!({"video": id}));
            has(&transcript, json!({"lang": "en", "automatic": automatic}));
        }
        if tracks == 9 {
            has(
                &gives(&user, "get_transcript", json!({"video": id, "lang": "ko"})),
                json!({"lang": "ko"}),
            );
        }
    }
}

#[jipsa_testkit::needs_data("youtube")]
#[test]
fn refusals() {
    for (file, words) in [
        ("player_no_captions", "has no captions"),
        ("player_age_gate", "Njp5uhTorCo (07:32) is age-restricted"),
        ("player_bot_check", "not a bot"),
        ("player_unavailable", "is unavailable"),
        ("player_unknown_status", "Custom Reason"),
        ("consent_page", "consent page"),
        ("captcha_page", "captcha"),
    ] {
        let (user, _youtube) = replaying(&[("player", file)]);
        fails(&user, "get_transcript", json!({"video": "Njp5uhTorCo"}), words);
    }
}

#[jipsa_testkit::needs_data("youtube")]
#[test]
fn caption_files() {
    let blocks = |file| {
        let (user, _youtube) = replaying(&[("captions", file)]);
        Value::from(whole_transcript(&user, "vidNewest01"))
    };
    let rolling = blocks("captions_auto_2026-11");
    assert_eq!(column(&rolling, "start_s"), json!([0.32, 18.8]));
    assert_eq!(column(&rolling, "text"), json!(["[Music]", "We're no strangers to"]));
    assert_eq!(blocks("captions_auto_2026.abridged.srv3"), rolling);

    let written = blocks("captions_manual_2026");
    assert_eq!(column(&written, "start_s"), json!([1.36, 22.64]));
    assert_eq!(written[1]["text"], "♪ You know the rules and so do I ♪");

    for (file, cues, first, last) in [
        ("captions_manual_en_2026-01.xml", 1199, 18.74, 3644.64),
        ("captions_auto_en_2026-01.xml", 721, 4.33, 1858.75),
    ] {
        // Read here with no XML parser, as a second opinion.
        let xml = fs::read_to_string(public_data("youtube").join(file)).unwrap();
        let texts = xml.split("<text ").skip(1).map(|cue| cue.split(['>', '<']).nth(1).unwrap());
        assert_eq!(texts.clone().count(), cues);
        let entities = [
            ("&amp;", "&"),
            ("&amp;", "&"),
            ("&#39;", "'"),
            ("&quot;", "\""),
            ("&gt;", ">"),
            ("&lt;", "<"),
        ];
        let spoken = texts.collect::<Vec<_>>().join(" ");
        let spoken = entities.iter().fold(spoken, |text, (from, to)| text.replace(from, to));

        let blocks = blocks(file);
        let blocks = blocks.as_array().unwrap();
        let read = blocks.iter().flat_map(|block| block["text"].as_str().unwrap().split(' '));
        assert!(read.eq(spoken.split_whitespace()), "{file}");
        let seconds = |block: &Value, name: &str| block[name].as_f64().unwrap();
        let (end, start) = (blocks.last().unwrap(), seconds(blocks.last().unwrap(), "start_s"));
        assert_eq!(seconds(&blocks[0], "start_s"), first);
        assert!((start..start + seconds(end, "duration_s")).contains(&last), "{end}");
    }
}
