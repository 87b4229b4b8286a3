//! The public sets, as numbered documents and questions about them.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result};
use serde::Deserialize;

#[derive(Default)]
pub(super) struct Set {
    pub(super) documents: Vec<String>,
    pub(super) questions: Vec<Question>,
}

pub(super) struct Question {
    pub(super) text: String,
    /// The numbers of the documents that answer it.
    pub(super) relevant: Vec<usize>,
}

impl Set {
    /// A set in BEIR's layout.
    pub(super) fn beir(name: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Row {
            #[serde(rename = "_id")]
            id: String,
            #[serde(default)]
            title: String,
            text: String,
        }
        let rows = |file| -> Result<Vec<Row>> {
            Ok(read(name, file)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
        };
        let corpus = rows("corpus.jsonl")?;
        let numbers: HashMap<&str, usize> = corpus.iter().map(|row| &*row.id).zip(0..).collect();
        let judgements = read(name, "qrels.tsv")?;
        let mut relevant: HashMap<&str, Vec<usize>> = HashMap::new();
        for line in judgements.lines().skip(1) {
            if let [question, document, grade] = line.split('\t').collect::<Vec<_>>()[..]
                && grade != "0"
            {
                relevant.entry(question).or_default().push(numbers[document]);
            }
        }
        let question =
            |row: Row| Some(Question { relevant: relevant.remove(&*row.id)?, text: row.text });
        Ok(Self {
            questions: rows("queries.jsonl")?.into_iter().filter_map(question).collect(),
            documents: corpus.iter().map(|row| format!("{}\n{}", row.title, row.text)).collect(),
        })
    }

    /// KorQuAD's distinct paragraphs under their titles, and 1,000 evenly spaced questions.
    pub(super) fn korquad() -> Result<Self> {
        const SAMPLE: usize = 1000;
        #[derive(Deserialize)]
        struct Dump {
            data: Vec<Article>,
        }
        #[derive(Deserialize)]
        struct Article {
            title: String,
            paragraphs: Vec<Paragraph>,
        }
        #[derive(Deserialize)]
        struct Paragraph {
            context: String,
            qas: Vec<Asked>,
        }
        #[derive(Deserialize)]
        struct Asked {
            question: String,
        }

        let dump: Dump = serde_json::from_str(&read("korquad", "KorQuAD_v1.0_dev.json")?)?;
        let (mut documents, mut asked, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
        for Article { title, paragraphs } in &dump.data {
            for Paragraph { context, qas } in paragraphs {
                let number = *numbers.entry(context).or_insert_with(|| {
                    documents.push(format!("{title}\n{context}"));
                    documents.len() - 1
                });
                asked.extend(qas.iter().map(|it| (&it.question, number)));
            }
        }
        let sample = (0..SAMPLE).map(|i| asked[i * asked.len() / SAMPLE]);
        let questions =
            sample.map(|(text, number)| Question { text: text.clone(), relevant: vec![number] });
        Ok(Self { documents, questions: questions.collect() })
    }

    /// Turns the tldr set around: each question becomes a document, asked for by the line of
    /// description that it translates.
    pub(super) fn reversed(&self) -> Self {
        let mut set = Self::default();
        for (number, Question { text, relevant }) in self.questions.iter().enumerate() {
            let description = self.documents[relevant[0]].lines().nth(1).unwrap_or_default();
            set.documents.push(text.clone());
            set.questions.push(Question { text: description.to_owned(), relevant: vec![number] });
        }
        set
    }
}

fn read(set: &str, file: &str) -> Result<String> {
    let folder = jipsa_testkit::data_set(set).context("the public data is absent")?;
    Ok(fs::read_to_string(folder.join(file))?)
}
