//! The microphones, and how the computer is doing.

use jipsa_testkit::{Desktop, StdioClient};
use serde_json::json;

use crate::sandbox;

#[test]
fn every_microphone_is_muted_and_the_speakers_are_not() {
    let mut user = sandbox();
    let mut desktop = Desktop::start(&mut user);
    desktop.start_sound(&user);
    let pactl = |arguments: &[&str]| desktop.observe(&user, "pactl", arguments);
    for name in ["source_name=laptop", "source_name=headset"] {
        pactl(&["load-module", "module-null-source", name]);
    }
    for (sentence, muted, state) in
        [("마이크 꺼줘", "yes", "is muted"), ("unmute my mic", "no", "is on")]
    {
        user.ask(sentence, &[]).exits(0);
        for name in ["laptop", "headset"] {
            assert_eq!(pactl(&["get-source-mute", name]), format!("Mute: {muted}"));
        }
        assert_eq!(pactl(&["get-sink-mute", "@DEFAULT_SINK@"]), "Mute: no");
        user.run(&["ask", "is my mic muted?"]).exits(0).says(state);
    }
    pactl(&["set-sink-volume", "@DEFAULT_SINK@", "37%"]);
    user.run(&["ask", "지금 볼륨 몇이야?"]).exits(0).says("37%");
}

#[test]
fn a_missing_sound_server_or_output_is_told_in_plain_words() {
    let mut user = sandbox();
    let mut desktop = Desktop::start(&mut user);
    for sentence in ["volume 30", "mute my mic", "what's the volume?"] {
        let run = user.run(&["ask", sentence]).exits(1).says("can't reach this computer's sound");
        assert!(!(run.stdout + &run.stderr).contains("pa_context"));
    }
    desktop.start_sound(&user);
    desktop.observe(&user, "pactl", &["unload-module", "module-null-sink"]);
    user.run(&["ask", "volume 30"]).exits(1).says("no speakers");
}

#[test]
fn a_bare_word_or_number_goes_on_changing_the_volume() {
    let mut user = sandbox();
    let mut desktop = Desktop::start(&mut user);
    desktop.start_sound(&user);
    assert!(user.ask("a bit more", &["-c", "desk"]).events("result").is_empty());
    for (sentence, level) in
        [("volume 50", 50), ("소리 줄여", 40), ("조금 더", 30), ("make it 70", 70), ("20으로", 20)]
    {
        user.ask(sentence, &["-c", "desk"]).exits(0);
        let volume = desktop.observe(&user, "pactl", &["get-sink-volume", "@DEFAULT_SINK@"]);
        assert!(volume.contains(&format!(" {level}%")), "{sentence}: {volume}");
    }
}

#[test]
fn the_status_has_the_systems_own_figures_and_the_reply_only_what_was_asked() {
    let user = sandbox();
    let status = StdioClient::start(&user, &[]).call("get_system_status", json!({}));
    let status = &status["structuredContent"];
    let last_number = |command: &str| -> u64 {
        let output = user.program("sh").args(["-c", command]).output().unwrap().stdout;
        String::from_utf8(output)
            .unwrap()
            .split_whitespace()
            .rev()
            .find_map(|it| it.parse().ok())
            .unwrap()
    };
    assert_eq!(status["memory"]["total_bytes"], 1024 * last_number("grep MemTotal /proc/meminfo"));
    let disk = &status["disks"][0];
    let size = last_number(&format!("df -B1 --output=size '{}'", disk["path"].as_str().unwrap()));
    assert_eq!(disk["total_bytes"], size);

    let topics = ["battery", "Disk", "Memory"];
    let sentences = ["how much battery is left?", "is my disk full?", "ram usage"];
    for (asked, sentence) in topics.into_iter().zip(sentences) {
        let reply = user.run(&["ask", sentence]).exits(0).stdout;
        assert_eq!(Vec::from_iter(topics.into_iter().filter(|it| reply.contains(it))), [asked]);
    }
}
