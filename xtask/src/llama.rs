//! The wire format, against a real server. The model is too small to plan well, so what is checked
//! is that Jipsa's requests are taken and the replies are read.

use std::net::TcpListener;
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Result, ensure};
use jipsa_testkit::{Owned, Sandbox, eventually, peers};

use crate::prepare;
use crate::shell::{Executable, command, run};

const MODEL: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";

pub(crate) fn run_test(jipsa: &Executable) -> Result<()> {
    let mut user = Sandbox::new(jipsa.or_build("dev")?);
    let programs = prepare::conda("llama", &["llama.cpp=*=cpu*"])?;
    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port().to_string();
    let mut server = command(programs.join("llama-server"));
    server.arg("--model").arg(weights()?).args(["--host", "127.0.0.1", "--port", &port]);
    server.args(["-c", "4096", "-np", "1", "-n", "300", "--temp", "0", "--offline", "--no-ui"]);
    let _server = Owned::spawn(server.stdout(Stdio::null()).stderr(Stdio::null()));

    let url = format!("http://127.0.0.1:{port}/v1");
    let setup = ["setup", "--provider", "compatible", "--model", "smol", "--url", &url];
    user.set("JIPSA_MODEL_TIMEOUT", "600");
    eventually("`jipsa setup` gets an answer", || user.run(&setup).status == 0);

    let turn = user.ask("Start whatever I can do sums with", &["--dry-run"]);
    print!("{}", turn.stdout);
    let done = turn.done();
    // The schema is enforced by the server, so a fault can only lie in what the plan says.
    let is_read = done["status"] == "ok" || done["error"]["code"] == "plan_invalid";
    ensure!(is_read && done["tokens"]["input"].as_u64() > Some(500), "the reply was not read");
    Ok(())
}

fn weights() -> Result<PathBuf> {
    let file = peers::folder().join("smol.gguf");
    if !file.exists() {
        let python = prepare::python("gguf", &["gguf", "huggingface_hub"])?.join("python");
        eprintln!("Downloading {MODEL}, and converting it to {}", file.display());
        run(command(python).args(["xtask/src/to_gguf.py", MODEL]).arg(&file))?;
    }
    Ok(file)
}
