use jipsa_embed::{Priority, small_source};
use serde_json::{Value, from_value};
use unicode_normalization::UnicodeNormalization;

use crate::{cosine, embedder, english, granite, minilm, real_model};

const TEXTS: [&str; 6] = [
    "How do I compress a folder?",
    "폴더를 압축하는 방법",
    "Create a zip archive of a directory.",
    "오늘 저녁에는 김치찌개를 먹었다.",
    "The cat sleeps on the sofa. 🐈",
    "",
];

#[test]
fn vectors_have_unit_length_and_follow_meaning() {
    for source in [minilm(), english()] {
        let model = real_model(&source);
        let vectors = embedder(&model).embed(&TEXTS).unwrap();
        assert_eq!((vectors.len(), model.dimensions()), (TEXTS.len(), 384));
        for vector in &vectors {
            assert_eq!(vector.len(), model.dimensions());
            assert!((cosine(vector, vector) - 1.0).abs() < 1e-5);
        }
        assert!(cosine(&vectors[0], &vectors[2]) > cosine(&vectors[0], &vectors[4]) + 0.3);
    }
}

#[test]
fn korean_finds_english() {
    let vectors = embedder(&real_model(&minilm())).embed(&TEXTS).unwrap();
    let (question, translation, unrelated) = (&vectors[0], &vectors[1], &vectors[3]);
    assert!(cosine(question, translation) > cosine(question, unrelated) + 0.3);
}

#[test]
fn the_converted_model_agrees_with_onnxruntime() {
    // The start of the first text's vector from the unquantized weights, by onnxruntime 1.32.
    let expected =
        [-0.044, 0.086, 0.040, -0.005, -0.019, -0.017, -0.019, -0.003, 0.017, 0.068, -0.037, 0.050];
    let vector = embedder(&real_model(&minilm())).embed(&TEXTS[..1]).unwrap().remove(0);
    for (found, expected) in vector.iter().zip(expected) {
        assert!((found - expected).abs() < 0.02, "{found} is not {expected}");
    }
}

#[test]
fn the_granite_models_agree_with_their_unquantized_weights() {
    // In ten-thousandths, by numpy in f32. The second text is longer than local attention reaches.
    let known: Value = serde_json::from_str(include_str!("granite.json")).unwrap();
    let texts = [0, 1].map(|at| known["texts"][at].as_str().unwrap());
    for (source, name, least) in [(granite(), "311m", 0.998), (small_source(), "97m", 0.99)] {
        let model = real_model(&source);
        let expected: [Vec<f32>; 2] = from_value(known[name].clone()).unwrap();
        for (vector, expected) in embedder(&model).embed(&texts).unwrap().iter().zip(expected) {
            assert_eq!((vector.len(), model.dimensions()), (384, 384));
            assert!((cosine(vector, vector) - 1.0).abs() < 1e-5);
            let agreement = cosine(vector, &expected) / 1e4;
            assert!(agreement > least, "{name}: {agreement}");
        }
    }
}

#[test]
fn a_vector_depends_on_neither_batch_nor_priority() {
    // With the long text, a ModernBERT packs its weights and multiplies the other way round.
    let long = TEXTS.join(" ").repeat(3);
    let texts = [&TEXTS[..], &[&long[..]]].concat();
    for source in [minilm(), english(), small_source()] {
        let model = real_model(&source);
        let together = embedder(&model).embed(&texts).unwrap();
        let mut embedder = embedder(&model).with_priority(Priority::Interactive);
        let alone: Vec<_> = texts.iter().flat_map(|it| embedder.embed(&[it]).unwrap()).collect();
        assert_eq!(together, alone);
    }
}

#[test]
fn neither_composition_nor_text_beyond_the_window_matters() {
    let decomposed: String = TEXTS[1].nfd().collect();
    let (long, longer) = ("word ".repeat(200), "word ".repeat(200_000));
    let texts = [TEXTS[1], &decomposed, &long, &longer];
    let vectors = embedder(&real_model(&minilm())).embed(&texts).unwrap();
    assert_eq!(vectors[0], vectors[1]);
    assert_eq!(vectors[2], vectors[3]);
}
