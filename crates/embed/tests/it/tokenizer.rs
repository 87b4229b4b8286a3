use std::fs;
use std::sync::LazyLock;

use jipsa_embed::{Cache, Source, Tokenizer, small_source};
use jipsa_testkit::public_data;
use proptest::prelude::*;
use regex::{Captures, Regex};
use serde_json::Value;
use tokenizers::ModelWrapper;
use unicode_normalization::UnicodeNormalization;

use crate::{english, granite, minilm, real_model};

/// Each real model's tokenizer, ours beside the stock one.
static PAIRS: LazyLock<[Pair; 4]> =
    LazyLock::new(|| [minilm(), english(), granite(), small_source()].map(Pair::new));

/// The characters that tokenizers treat specially, among ordinary ones.
const TRICKY: &str = "(\\PC|[a-eA-E0-2.,'#]{1,6}|[가-힣]|[ᄀ-ᄒ][ᅡ-ᅵ]|[ㄱ-ㅣ]|[一-丐]|\\s| |▁|<s>|[/\\n]|\\[SEP\\]\
                      |[\\x00-\\x1f\u{200b}-\u{200f}\u{feff}\u{fffd}\u{301}\u{fe0f}]|[😀-😏]){0,40}";

struct Pair {
    ours: Tokenizer,
    stock: tokenizers::Tokenizer,
}

impl Pair {
    fn new(source: Source) -> Self {
        let ours = real_model(&source).tokenizer().unwrap();
        let name = format!("models--{}", source.to_string().replace('/', "--"));
        let repository = Cache::from_vars(|name| std::env::var_os(name)).downloads.join(name);
        let commit = fs::read_to_string(repository.join("refs/main")).unwrap();
        let file = repository.join("snapshots").join(commit).join("tokenizer.json");
        let mut stock = tokenizers::Tokenizer::from_file(file).unwrap();
        stock.with_padding(None).with_truncation(None).unwrap();
        Self { ours, stock }
    }

    /// What the stock tokenizer must be given to read `text` as ours does. It would spell out
    /// the letters of decomposed Hangul, and where white space is tokens, keep all of it.
    fn tidied(&self, text: &str) -> String {
        static RUNS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\s+").unwrap());
        let text: String = text.trim_matches([' ', '\t', '\r', '\n']).nfc().collect();
        if !matches!(self.stock.get_model(), ModelWrapper::BPE(_)) {
            return text;
        }
        let one = |run: &Captures<'_>| if run[0].contains(['\r', '\n']) { "\n" } else { " " };
        RUNS.replace_all(&text, one).into_owned()
    }
}

#[track_caller]
fn check_ids(text: &str) {
    for pair in &*PAIRS {
        let expected = pair.stock.encode_fast(pair.tidied(text), false).unwrap();
        assert_eq!(pair.ours.ids(text), expected.get_ids(), "{text:?}");
    }
}

/// Passages are short enough, run forwards and leave no token out.
#[track_caller]
fn check_passages(text: &str) {
    for Pair { ours, .. } in &*PAIRS {
        let mut covered = 0;
        for passage in ours.passages(text, 100) {
            assert!(passage.end > covered);
            assert!(ours.ids(&text[covered..passage.start.max(covered)]).is_empty());
            covered = passage.end;
            assert!((1..=100).contains(&ours.ids(&text[passage]).len()));
        }
        assert!(ours.ids(&text[covered..]).is_empty());
    }
}

#[test]
fn awkward_texts_are_read_as_by_the_stock_tokenizer() {
    for text in [
        "",
        " \n\t ",
        "TaskFlow 승인 프로세스에 대해 뭐라고 썼지? ㅋㅋㅋ ㅎㅇㄹ",
        &"한글을 풀어 쓴 파일 이름".nfd().collect::<String>(),
        "Don't split 3.14, e-mail@example.org or 1111111 badly!!!",
        "🐘 👩‍👩‍👧‍👦 🇰🇷🇰🇷 👍🏽 ❤️ 1️⃣ 𓀀𓀁𓀂",
        "a\u{a0}b\u{3000}c\u{2028}d\r\ne\u{b}f\u{c}g\u{85}h\u{200b}i\u{feff}j\0k  ",
        "ＦＵＬＬ ﬁ ㈜ ① ½ ﷺ Café Cafe\u{301} İ ΟΔΟΣ ´",
        "東京都の天気は晴れ。สวัสดี नमस्ते",
        "<s>a</s> b<mask> [SEP]c[MASK] <unk> [sep] ▁ ▁▁a▁b▁ ##ing",
        "<td>a</td> </tr><unused12> <|end|> f(x);\n// I'LL\r\n\r\n\t/usr 1234567 ....... =======",
        &"x".repeat(101),
    ] {
        check_ids(text);
        check_passages(text);
    }
}

#[jipsa_testkit::needs_data("scifact", "tldr-ko-en", "korquad")]
#[test]
fn public_corpora_are_read_as_by_the_stock_tokenizer() {
    fn strings(value: Value, found: &mut Vec<String>) {
        match value {
            Value::String(text) => found.push(text),
            Value::Array(items) => items.into_iter().for_each(|item| strings(item, found)),
            Value::Object(fields) => fields.into_values().for_each(|item| strings(item, found)),
            _ => {}
        }
    }
    for (set, file) in [
        ("scifact", "corpus.jsonl"),
        ("tldr-ko-en", "corpus.jsonl"),
        ("tldr-ko-en", "queries.jsonl"),
        ("korquad", "KorQuAD_v1.0_dev.json"),
    ] {
        let folder = public_data(set);
        let content = fs::read(folder.join(file)).unwrap();
        let mut texts = Vec::new();
        for value in serde_json::Deserializer::from_slice(&content).into_iter() {
            strings(value.unwrap(), &mut texts);
        }
        assert!(texts.len() > 500);
        // An even sample, as the stock tokenizer is slow in a debug build.
        for text in texts.iter().step_by(13) {
            check_ids(text);
            check_passages(text);
        }
    }
}

#[test]
fn passages_are_filled_and_the_last_holds_half() {
    for Pair { ours, .. } in &*PAIRS {
        let sizes = |words| {
            let text = "word ".repeat(words);
            let passages = ours.passages(&text, 126).into_iter();
            passages.map(|passage| ours.ids(&text[passage]).len()).collect::<Vec<_>>()
        };
        assert_eq!(sizes(0), [0; 0]);
        assert_eq!(sizes(5), [5]);
        assert_eq!(sizes(126), [126]);
        assert_eq!(sizes(127), [126, 63]);
        assert_eq!(sizes(352), [126, 126, 100]);
    }
}

#[test]
fn no_passage_exceeds_the_window() {
    let text = "word ".repeat(2000);
    let windows = PAIRS.each_ref().map(|Pair { ours, .. }| {
        let first = ours.passages(&text, usize::MAX).remove(0);
        ours.ids(&text[first]).len()
    });
    assert_eq!(windows, [126, 126, 511, 510]);
}

#[test]
fn appending_changes_only_the_last_passages() {
    let text: String =
        (0..200).map(|n| format!("{n}번째 줄: rent of flat {} paid.\n", n * n)).collect();
    for Pair { ours, .. } in &*PAIRS {
        let whole = ours.passages(&text, 60);
        for end in (500..text.len()).step_by(397) {
            let earlier = ours.passages(&text[..text.floor_char_boundary(end)], 60);
            assert!(whole.starts_with(&earlier[..earlier.len() - 2]));
        }
    }
}

#[test]
fn text_without_spaces_is_cut_to_fit() {
    for unit in ["東京都の天気は晴れ。", "띄어쓰기없는글", "aGVsbG8+/", "\u{301}", "ﷺ", "🐘", "\0"]
    {
        check_passages(&format!("before {} after", unit.repeat(2000)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_as_by_the_stock_tokenizer(text in TRICKY) {
        check_ids(&text);
        check_passages(&text.repeat(8));
    }
}
