use clap::{CommandFactory, FromArgMatches, Parser};
use jipsa_app::service::DEFAULT_PORT;
use jipsa_messages::{Lang, message};
use tauri::AppHandle;

use crate::pages::Page;

#[derive(Parser)]
#[command(name = "jipsa-desktop", version)]
pub(crate) struct Flags {
    #[arg(long, group = "order")]
    toggle: bool,
    #[arg(long, group = "order")]
    hidden: bool,
    #[arg(long, group = "order")]
    pub(crate) quit: bool,
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    pub(crate) port: u16,
}

impl Flags {
    /// Those of this process, which ends if they are wrong or ask for help.
    pub(crate) fn read(lang: Lang) -> Self {
        let command = Self::command()
            .about(message!("app_about").render(lang))
            .mut_arg("toggle", |flag| flag.help(message!("app_flag_toggle").render(lang)))
            .mut_arg("hidden", |flag| flag.help(message!("app_flag_hidden").render(lang)))
            .mut_arg("quit", |flag| flag.help(message!("app_flag_quit").render(lang)))
            .mut_arg("port", |flag| flag.help(message!("app_flag_port").render(lang)));
        Self::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
    }

    pub(crate) fn obey(&self, app: &AppHandle) {
        if self.quit {
            app.exit(0);
        } else if self.toggle {
            Page::Widget.toggle(app);
        } else if !self.hidden {
            Page::Main.raise(app);
        }
    }
}
