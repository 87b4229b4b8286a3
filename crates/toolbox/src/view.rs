//! How a result is shown. A front end knows these views, and no tool.

use jipsa_messages::{Lang, Problem, Report};
use rmcp::model::JsonObject;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Planned, Question};

/// A piece of a result or of a reply.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Part {
    /// The part in plain words, as a terminal prints it.
    pub text: String,
    #[serde(flatten)]
    pub view: View,
    /// What "it" means afterwards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<Thing>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum View {
    /// The text as it is.
    #[default]
    Text,
    /// The text is Markdown that a model wrote.
    Prose {
        /// It was stopped or broken off.
        unfinished: bool,
    },
    /// Files that match, numbered from 1. With none, nothing was found.
    Files {
        files: Vec<FileCard>,
        /// How many others match.
        more: usize,
    },
    /// The files that come closest when none matches. Only the user sees them.
    Guesses {
        files: Vec<FileCard>,
    },
    /// With none, nothing was found.
    Videos {
        videos: Vec<VideoCard>,
    },
    Pictures {
        pictures: Vec<Picture>,
    },
    List {
        items: Vec<Item>,
    },
    /// A sum, a time, the weather or the like.
    Answer {
        /// Short, since it is shown large.
        value: String,
        /// What was understood.
        caption: String,
        details: Vec<Item>,
        /// Whose data it is.
        credit: Option<Link>,
    },
    /// Where a text is from.
    Sources {
        links: Vec<Link>,
    },
    /// The text asks for a missing value, which the next sentence may give.
    Question,
    /// What a sentence may have meant, numbered from 1. The next sentence accepts a choice by its
    /// number or its label.
    Offer {
        choices: Vec<Choice>,
    },
    /// What a result had to do without.
    Notice {
        report: Report,
    },
    /// Why a turn fell short.
    Problem {
        report: Report,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FileCard {
    pub path: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub snippet: String,
    /// Where the snippet matches the query: each a start and an end, counted in characters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub highlights: Vec<[usize; 2]>,
    /// The snippet's page, slide, sheet or heading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modified: Option<String>,
    /// It has been deleted, or its drive is unplugged.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub away: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VideoCard {
    pub id: String,
    pub title: String,
    pub channel: Option<String>,
    pub duration_s: Option<u64>,
    pub views: Option<u64>,
    /// Seconds since it was published.
    pub age_s: Option<u64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Picture {
    pub path: String,
    /// By which a picture that Jipsa drew is edited.
    pub interaction_id: Option<String>,
    /// The provider has a copy.
    #[serde(default)]
    pub kept: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Item {
    pub title: String,
    pub detail: Option<String>,
    /// A moment to count down to, in ISO 8601 with its offset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
}

/// A button, which runs its call as a turn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Action {
    pub label: String,
    pub call: ToolCall,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Choice {
    pub label: String,
    /// With none, the label is a sentence, which is read when it is accepted.
    pub calls: Vec<ToolCall>,
}

/// A call that the user chooses by hand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ToolCall {
    pub tool: String,
    #[serde(default)]
    pub args: JsonObject,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Link {
    pub title: String,
    pub url: String,
}

/// What a tool has acted on, or read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Thing {
    Program {
        name: String,
        /// False if it was closed.
        is_open: bool,
        /// Whether it is just the window that Jipsa opened.
        is_own_window: bool,
    },
    File {
        path: String,
    },
    Folder {
        path: String,
    },
    Address {
        url: String,
    },
    /// One whose captions were read.
    Video {
        id: String,
    },
    /// The volume, changing which leaves "it" as it was.
    Sound,
}

/// An earlier turn as the user saw it, which is all that a follow-up can refer to.
#[derive(Debug, Clone, Default)]
pub struct Seen<'a> {
    pub sentence: &'a str,
    pub reply: Vec<&'a Part>,
    /// For each step that ran, what it was about. A step that failed was about nothing.
    pub things: Vec<Option<&'a Thing>>,
    /// Whether a model was to write the reply.
    pub is_answer: bool,
    /// Those of its calls that went well, and in which no outside text had a say.
    pub calls: Vec<SeenCall<'a>>,
    pub question: Option<&'a Question>,
    /// It only greeted, asked or offered, so a follow-up reaches past it.
    pub is_talk: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct SeenCall<'a> {
    pub tool: &'a str,
    pub arguments: &'a JsonObject,
    pub result: Option<&'a Value>,
}

impl Action {
    pub fn new(label: String, call: impl Into<Planned>) -> Self {
        Self { label, call: call.into().into() }
    }
}

impl From<Planned> for ToolCall {
    fn from(call: Planned) -> Self {
        Self { tool: call.tool.to_owned(), args: call.arguments }
    }
}

impl Part {
    pub fn new(text: String, view: View) -> Self {
        Self { text, view, about: None }
    }

    pub fn notice(problem: &Problem, lang: Lang) -> Self {
        let report = problem.report(lang);
        Self::new(report.to_string(), View::Notice { report })
    }

    /// The plain text of a result or a reply.
    pub fn join<'a>(parts: impl IntoIterator<Item = &'a Self>) -> String {
        let texts = parts.into_iter().map(|part| part.text.as_str());
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

impl From<String> for Part {
    fn from(text: String) -> Self {
        Self::new(text, View::Text)
    }
}

impl View {
    /// Whether a search found anything, if this is what one found.
    pub fn has_found(&self) -> Option<bool> {
        match self {
            Self::Files { files, .. } => Some(!files.is_empty()),
            Self::Videos { videos } => Some(!videos.is_empty()),
            _ => None,
        }
    }
}
