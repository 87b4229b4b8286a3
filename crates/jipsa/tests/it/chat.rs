//! What needs a terminal, in a real one.

use jipsa_testkit::{Say, eventually, peers};
use serde_json::json;

use crate::terminal::Terminal;
use crate::with_model;

#[test]
fn hangul_is_edited_history_is_recalled_and_ctrl_c_cancels_only_the_turn() {
    let (user, model) = with_model([Say::Nothing]);
    user.install_stand_in("Calculator", "Name[ko]=계산기");
    let chat = Terminal::run(&user, &["chat"]);
    chat.answer("Ctrl-D", "\n>", &["계산기 닫아", "BSpace", "BSpace", "열어줘", "Enter"]);
    chat.answer("열었습니다", "\n>", &["write a poem", "Enter"]);
    eventually("the model is asked", || model.heard().len() == 1);
    chat.tmux(&["send-keys", "C-c"]);
    chat.answer("Cancelled.", "\n>", &["Up", "Up", "Enter"]);
    eventually("it was opened twice", || user.opened() == ["Calculator"; 2]);
}

#[test]
fn always_is_asked_once_and_lasts() {
    let echo = || Say::plan(&[("s/echo", json!({"word": "안녕"}))]);
    let (user, _model) = with_model([echo(), echo()]);
    user.use_servers(
        json!({"s": peers::scripted(&user, "s", json!({"tools": [{"name": "echo"}]}))}),
    );
    let terminal = Terminal::run(&user, &["ask", "echo a greeting"]);
    terminal.answer(r#"s/echo {"word":"안녕"}"#, "2) always  3) no >", &["2", "Enter"]);
    eventually("the turn ends", || terminal.screen().contains("Exit status"));
    assert_eq!(user.ask("echo a greeting", &[]).exits(0).events("confirm").len(), 0);
}

#[test]
fn setup_asks_for_what_it_needs_and_hides_the_key() {
    let (user, model) = with_model([Say::raw(401, "application/json", "{}"), Say::text("Yes")]);
    let setup = Terminal::run(&user, &["setup"]);
    setup.answer("gemini", "(1-6):", &["4", "Enter"]);
    setup.answer("console.groq.com", "Enter:", &["gsk_slip", "Enter"]);
    setup.answer("rejected", "Enter:", &["gsk_right", "Enter"]);
    eventually("it is set up", || user.read(".jipsa/config.toml").contains("groq:"));
    assert_eq!(model.heard()[1].headers["authorization"], "Bearer gsk_right");
}
