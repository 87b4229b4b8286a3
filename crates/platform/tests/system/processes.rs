use std::time::Duration;

use jipsa_platform::tree::Tree;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::time::timeout;

use crate::itself;

#[tokio::test]
async fn a_grandchild_ends_with_the_tree() {
    let (tree, pipes) = Tree::spawn(itself("fork").into()).unwrap();
    let mut lines = BufReader::new(pipes.stdout).lines();
    while !lines.next_line().await.unwrap().unwrap().ends_with(r#"given ["stay"]"#) {}
    drop(tree);
    // The pipe closes when the last process that holds it is gone.
    let rest = timeout(Duration::from_secs(60), lines.next_line()).await;
    assert_eq!(rest.expect("the grandchild lives on").unwrap(), None);
}

#[cfg(windows)]
mod scripts {
    use std::{env, fs};

    use jipsa_platform::process;

    use super::Tree;
    use crate::CHILD;

    /// What arrives through a script like npm's, which is named without its extension and lies
    /// beside a namesake for Git Bash.
    async fn assert_arrives(arguments: &[&str]) {
        let folder = tempfile::Builder::new().prefix("노드 (x86) ").tempdir().unwrap();
        let child = format!(r#""{}" {}"#, env::current_exe().unwrap().display(), CHILD.join(" "));
        fs::write(folder.path().join("npx.cmd"), format!("@{child} %*\r\n")).unwrap();
        fs::write(folder.path().join("npx"), "#!/bin/sh\n").unwrap();
        let mut npx = process::command(folder.path().join("npx"));
        npx.args(arguments).current_dir(folder.path());
        let output = Tree::output(npx.into()).await.unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(said.contains(&format!("given {arguments:?}")), "{said}");
    }

    #[tokio::test]
    async fn spaces_hangul_and_operators_arrive_as_text() {
        assert_arrives(&["-y", "@scope/server@^1.2", "", r"C:\내 문서\", "a,b;c=d", "!x!"]).await;
        assert_arrives(&["db://host/?a=1&b=2", "a | b", "<in >out", "(x)"]).await;
    }

    #[tokio::test]
    async fn quotes_arrive_as_text() {
        assert_arrives(&[r#"{"name": "a & b"}"#, r#"" & echo x"#]).await;
    }

    #[tokio::test]
    async fn percent_signs_arrive_as_text() {
        assert_arrives(&["%PATH%", "100%", "p%40ss%20word"]).await;
    }
}
