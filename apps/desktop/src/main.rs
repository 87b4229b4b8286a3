//! The desktop app: windows, a tray and a hotkey around the service.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod bridge;
mod flags;
mod hotkey;
mod notice;
mod pages;
mod player;
mod service;
mod shell;
mod tray;
mod window;

use std::env;
use std::process::ExitCode;

use clap::Parser;
use jipsa_app::{Environment, Worker, signals};
use jipsa_messages::{Problem, problem};
use tauri::{AppHandle, Manager, RunEvent, async_runtime};

use crate::flags::Flags;
use crate::service::Attendance;

fn main() -> ExitCode {
    if let Some(worker) = env::args_os().nth(1).and_then(|first| Worker::called(&first)) {
        return worker.serve();
    }
    let environment = environment();
    let lang = environment.lang(None, None);
    let flags = Flags::read(lang);
    environment.start_logging();

    let app = tauri::Builder::default()
        // First, so that a second instance hands over its flags before it starts anything.
        .plugin(tauri_plugin_single_instance::init(|app, arguments, _| {
            Flags::try_parse_from(arguments).iter().for_each(|flags| flags.obey(app));
        }))
        .plugin(tauri_plugin_autostart::Builder::new().arg("--hidden").build())
        .plugin(tauri_plugin_global_shortcut::Builder::new().build())
        .plugin(tauri_plugin_notification::init())
        .invoke_handler(bridge::handler())
        .setup(move |app| {
            let started =
                if flags.quit { Ok(()) } else { start(app.handle(), environment, &flags) };
            match started {
                Ok(()) => flags.obey(app.handle()),
                Err(problem) => notice::last_words(app.handle(), &problem.report(lang)),
            }
            Ok(())
        })
        .build(tauri::generate_context!());
    match app {
        Ok(app) => ExitCode::from(app.run_return(hear) as u8),
        Err(cause) => {
            tracing::error!("{}", problem!("cannot_start", cause = cause).report(lang));
            ExitCode::FAILURE
        }
    }
}

fn environment() -> Environment {
    let mut environment = Environment::of_process();
    // A launcher's working folder means nothing to the user.
    environment.cwd = env::home_dir().unwrap_or(environment.cwd);
    // Every package has the command beside the app. As a worker, it has no webview to load.
    let command = environment.executable.with_file_name("jipsa");
    let command = command.with_extension(env::consts::EXE_EXTENSION);
    if command.is_file() {
        environment.executable = command;
    }
    environment
}

fn start(app: &AppHandle, environment: Environment, flags: &Flags) -> Result<(), Problem> {
    let quitter = app.clone();
    async_runtime::spawn(async move {
        signals::any().await;
        quitter.exit(0);
    });
    service::start(app, environment, flags.port)?;
    pages::open(app)?;
    player::listen(app)?;
    notice::listen(app);
    tray::start(app).map_err(|cause| problem!("cannot_start", cause = cause))?;
    // The rest of the app works without it.
    if let Err(problem) = hotkey::register(app) {
        notice::complain(app, &problem);
    }
    Ok(())
}

fn hear(app: &AppHandle, event: RunEvent) {
    match event {
        RunEvent::Exit => app.try_state::<Attendance>().iter().for_each(|it| it.end()),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => pages::Page::Main.raise(app),
        _ => {}
    }
}
