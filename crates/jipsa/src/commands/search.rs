use clap::Args;
use clap::builder::RangedU64ValueParser;
use jipsa_app::{App, Part};
use jipsa_messages::Problem;
use jipsa_tools_files::{Filters, FindFiles, SearchFiles};

use crate::output::{Exit, Output, note, print, print_json, print_marked};
use crate::terminal::read_line;

#[derive(Args)]
pub(crate) struct Search {
    #[arg(required = true)]
    query: Vec<String>,
    #[arg(long)]
    name: bool,
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    limit: usize,
    #[arg(long)]
    folder: Option<String>,
    #[arg(long)]
    kind: Option<String>,
    #[arg(long, value_name = "DATE")]
    after: Option<String>,
    #[arg(long, value_name = "DATE")]
    before: Option<String>,
}

impl Search {
    pub(crate) fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        if self.query != ["-"] {
            return self.answer(self.query.join(" "), app, output);
        }
        while let Some(line) = read_line()? {
            self.answer(line, app, output)?;
        }
        Ok(Exit::Done)
    }

    fn answer(&self, query: String, app: &App, output: Output) -> Result<Exit, Problem> {
        let limit = Some(self.limit);
        let filters = Filters {
            folder: self.folder.clone(),
            kind: self.kind.clone(),
            modified_after: self.after.clone(),
            modified_before: self.before.clone(),
        };
        if self.name {
            let request = FindFiles { name: Some(query), limit, filters, ..FindFiles::default() };
            let found = app.files().find(&request, output.lang)?;
            return Ok(output.report(&found, [Part::join(&found.parts(output.lang))]));
        }

        let found = app.files().search(&SearchFiles { query, limit, filters }, output.lang)?;
        if output.json {
            print_json(&found);
        } else {
            for (number, hit) in (1..).zip(&found.hits) {
                for (text, is_match) in hit.pieces(number, output.lang) {
                    if is_match { print_marked(&text) } else { print(&text) }
                }
                print("\n");
            }
        }
        found.remarks(output.lang).iter().for_each(|remark| note(&remark.text));
        Ok(Exit::Done)
    }
}
