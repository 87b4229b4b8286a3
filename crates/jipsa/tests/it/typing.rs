//! Sentences that only talk, that lack a value, or that the rules nearly understand.

use jipsa_testkit::{Run, Sandbox, Say, eventually};
use serde_json::{Value, json};

use crate::terminal::Terminal;
use crate::{sandbox, with_model};

const NOTHING: [&str; 0] = [];

fn furnished() -> Sandbox {
    let user = sandbox();
    user.install_stand_in("Calculator", "Name[ko]=계산기");
    for name in ["Google Chrome", "KakaoTalk", "Slack"] {
        user.install_stand_in(name, "");
    }
    user
}

fn offered(done: &Value) -> Vec<&str> {
    let parts = done["parts"].as_array().unwrap().iter();
    let choices = parts.filter_map(|part| part["choices"].as_array()).flatten();
    choices.map(|choice| choice["label"].as_str().unwrap()).collect()
}

fn launch(name: &str) -> String {
    format!("launch_program {}", json!({"program_name": name}))
}

fn rehearse(user: &Sandbox, sentences: &[&str]) -> Run {
    user.run_with_input(&["chat", "--json", "--dry-run"], sentences.join("\n"))
}

#[test]
fn a_slip_or_a_spare_word_is_offered_and_not_done() {
    let cases = [
        ("opne chrome", "open chrome"),
        ("opn chorme", "open chrome"),
        ("openslack", "open slack"),
        ("open yotube", "open youtube"),
        ("open 초개ㅡㄷ", "open chrome"),
        ("open the blasted calculator", "open the calculator"),
        ("slack's frozen, kill it", "kill Slack"),
        ("회의 끝났다 크롬 종료해줘", "크롬 종료해줘"),
        ("크름 켜줘", "크롬 켜줘"),
        ("카톡 거줘", "카톡 꺼줘"),
        ("계산기 열어저", "계산기 열어줘"),
        ("계산기 열어줘ㅓ", "계산기 열어줘"),
        ("크롬 후다닥 켜줘", "크롬 켜줘"),
    ];
    let run = rehearse(&furnished(), &cases.map(|(typed, _)| typed));
    assert_eq!(run.events("plan").len(), 0);
    let turns = run.events("done");
    let firsts: Vec<_> = turns.iter().map(|done| offered(done).first().copied()).collect();
    assert_eq!(firsts, cases.map(|(_, meant)| Some(meant)));
}

#[test]
fn what_says_something_else_is_not_offered() {
    let sentences = [
        "don't open chrome",
        "never close slack",
        "크롬 안 켜줘",
        "1,5 + 2",
        "아빠 생일 언제야?",
        "if it rains, open slack",
        "쿠팡에서 생수 얼마야",
        "uninstall google chrome",
    ];
    for done in rehearse(&furnished(), &sentences).events("done") {
        assert_eq!(offered(&done), NOTHING);
    }
}

#[test]
fn a_name_is_never_dropped_to_remove_or_change_something_else() {
    let user = furnished();
    for sentence in ["remember that Tom's phone number is 555 0199", "pasta timer 10 minutes"] {
        user.ask(sentence, &[]).exits(0);
    }
    let sentences =
        ["forget Anna's phone number", "cancel the rice timer", "move my alarm to 8 on Friday"];
    for done in rehearse(&user, &sentences).events("done") {
        let is_shortened = |label: &&str| {
            ["forget phone", "cancel the timer", "my alarm"].iter().any(|it| label.starts_with(it))
        };
        assert_eq!(offered(&done).into_iter().find(is_shortened), None);
    }
}

#[test]
fn an_answer_with_no_letters_keeps_the_language() {
    let user = furnished();
    user.ask("타이머 맞춰줘", &["-c", "c"]).exits(0);
    user.run(&["ask", "-c", "c", "3"]).exits(0).says("타이머");
}

#[test]
fn a_sentence_may_begin_with_a_minus() {
    sandbox().run(&["ask", "-10 c to f"]).exits(0).says("14");
}

#[test]
fn only_the_next_sentence_accepts_an_offer() {
    let user = furnished();
    let ask = |sentence, conversation| user.ask(sentence, &["-c", conversation]);
    for answer in ["1", "yes", "응"] {
        assert_eq!(ask("open slakc", answer).exits(4).calls(), NOTHING);
        assert_eq!(ask(answer, answer).exits(0).calls(), [launch("Slack")]);
    }
    for other in ["no", "2", "how are you"] {
        ask("open chorme", other).exits(4);
        assert_eq!([ask(other, other).calls(), ask("yes", other).calls()], [NOTHING; 2]);
    }
    eventually("Slack alone was opened", || user.opened() == ["Slack"; 3]);
}

#[test]
fn enter_accepts_an_offer_and_ctrl_c_does_not() {
    let user = furnished();
    let chat = Terminal::run(&user, &["chat"]);
    chat.answer("Ctrl-D", "\n>", &["open chorme", "Enter"]);
    chat.answer("Press Enter", "\n>", &["C-c"]);
    chat.answer("else.\n>\n>", "\n>", &["Enter"]);
    chat.answer("else.\n>\n>\n>", "\n>", &["계산기 열어저", "Enter"]);
    chat.answer("Enter를 누르고", "\n>", &["Enter"]);
    eventually("it is opened", || user.opened() == ["Calculator"]);

    let ask = Terminal::run(&user, &["ask", "opne slack"]);
    ask.answer(r#"Did you mean "open slack"?"#, "\n>", &["Enter"]);
    eventually("the turn ends", || ask.screen().contains("Exit status 0"));
    assert_eq!(user.opened(), ["Calculator", "Slack"]);
}

#[test]
fn a_missing_value_gets_one_question() {
    let user = furnished();
    let ask = |sentence| user.ask(sentence, &["-c", "c"]).exits(0);
    for (answer, notes) in [("never mind", 0), ("buy stamps", 1)] {
        assert_eq!(ask("take a note").done()["parts"][0]["type"], "question");
        assert_eq!(ask(answer).calls().len(), notes);
    }

    user.run(&["ask", "take a note"]).says("Nothing was done");
    let terminal = Terminal::run(&user, &["ask", "take a note"]);
    terminal.answer("?", "\n>", &["water the fern", "Enter"]);
    eventually("the turn ends", || terminal.screen().contains("Exit status 0"));
    ask("show my notes").says("buy stamps").says("water the fern");
}

#[test]
fn a_model_gets_a_doubtful_sentence_but_no_thanks() {
    let (user, model) = with_model([Say::json(json!({"say": "Which one?"}))]);
    user.install_stand_in("Slack", "");
    for sentence in ["hello", "고마워요", "what can you do?"] {
        user.ask(sentence, &[]).exits(0);
    }
    assert_eq!(model.heard().len(), 0);
    assert_eq!(offered(&user.ask("opne slack", &["-c", "c"]).says("Which one?").done()), NOTHING);
    assert!(model.heard()[0].text().contains("opne slack"));
    // It answers the model's question, so it is no order to open it.
    assert_eq!(user.ask("slack", &["-c", "c", "--no-model"]).exits(4).calls(), NOTHING);
}

#[test]
fn a_later_planner_gets_no_label_of_an_offer_and_no_secret_of_a_missed_sentence() {
    let (user, model) = with_model([Say::json(json!({"say": "Fine."}))]);
    user.ask("add milk chocolate zebra to my shopping list", &[]).exits(0);
    let offline = |sentence| user.ask(sentence, &["-c", "c", "--no-model"]);
    offline("i bought milk").exits(4).says("zebra");
    assert_eq!(offline("1").exits(0).calls().len(), 1);
    offline("ponder my password: Zq7-hunter2-xK9").exits(4);
    user.ask("how are you", &["-c", "c"]).exits(0);
    let heard = model.heard()[0].text();
    assert!(heard.contains("i bought milk") && heard.contains("ponder"), "{heard}");
    assert!(!heard.contains("zebra") && !heard.contains("hunter2"), "{heard}");
}

#[test]
fn talk_is_answered_in_its_language_and_a_follow_up_reaches_past_it() {
    let user = furnished();
    let ask = |sentence| user.ask(sentence, &["-c", "c"]).exits(0);
    ask("zmfha zuwnj").says("열었습니다");
    ask("great, thanks a lot!").says("welcome");
    ask("dkssudgktpdy").says("안녕하세요");
    assert_eq!(ask("again").calls(), [launch("Google Chrome")]);
}

#[test]
fn with_no_reading_one_line_names_what_is_closest() {
    let user = furnished();
    for (sentence, closest) in [
        ("make the volume follow my mood", "\"volume 30\""),
        ("볼륨이 자꾸 이상해지네", "\"볼륨 30\""),
        ("write a poem", "\"help\""),
    ] {
        let run = user.run(&["ask", sentence]).exits(4).says(closest).says("jipsa setup");
        assert_eq!(run.stdout.lines().count(), 1);
    }
}

#[test]
fn every_example_works_with_no_model() {
    let texts = concat!(
        include_str!("../../../../locales/en/messages/talk.ftl"),
        include_str!("../../../../locales/ko/messages/talk.ftl"),
    );
    // Every second piece is the variants of `closest`. Elsewhere, an example is quoted.
    let messages = texts.split("\nclosest");
    let mut examples = Vec::new();
    for (at, text) in messages.enumerate() {
        for line in text.lines().filter(|line| line.starts_with("     ")) {
            match line.split_once("] ") {
                Some((_, closest)) if at % 2 == 1 => examples.push(closest),
                _ => examples.extend(line.split('"').skip(1).step_by(2)),
            }
        }
    }
    assert!(examples.len() > 60, "{examples:?}");

    let user = furnished();
    user.write("Documents/a.txt", "?");
    let turns = rehearse(&user, &examples).events("done");
    let missed = examples.iter().zip(turns).filter(|(_, done)| done["status"] != "ok");
    assert_eq!(missed.map(|(example, _)| *example).collect::<Vec<_>>(), NOTHING);
}
