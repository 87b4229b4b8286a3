use jipsa_index::{Filters, Hit, Lack, Location, Meaning};

use crate::home::{Home, NOTHING};

fn best(home: &Home, query: &str) -> Hit {
    home.index.search(query, &Filters::default(), 1).unwrap().hits.remove(0)
}

fn highlights(hit: &Hit) -> Vec<&str> {
    hit.snippet.highlights.iter().map(|span| &hit.snippet.text[span.clone()]).collect()
}

#[test]
fn a_hit_shows_the_passage_and_where_it_is() {
    let filler = "TaskFlow 소개와 일정 이야기. ".repeat(50);
    let text =
        format!("# 개요\n{filler}\n\n# 결재\n{filler}\nTaskFlow의 승인 프로세스는\n세 단계다.");
    let home = Home::indexed(&[("plan.md", &text), ("other.md", "점심 메뉴에 대해")]);
    let hit = best(&home, "TaskFlow 승인 프로세스에 대해 뭐라고 썼지?");
    assert_eq!(hit.snippet.text, "TaskFlow의 승인 프로세스는 세 단계다.");
    assert_eq!(highlights(&hit), ["TaskFlow", "승인", "프로세스"]);
    assert_eq!(hit.location, Some(Location::Heading("결재".into())));
}

#[test]
fn a_hit_is_in_the_section_that_has_the_phrase() {
    let home = Home::indexed(&[("cups.md", "# Stanley Cups\nAll\n# Later\nStanley Cups since 67")]);
    let hit = best(&home, "Stanley Cups since 67");
    assert_eq!(hit.location, Some(Location::Heading("Later".into())));
    assert_eq!(highlights(&hit), ["Stanley", "Cups", "since", "67"]);
}

#[test]
fn words_match_through_endings_and_particles() {
    let home = Home::indexed(&[("a.txt", "She approved the budgets."), ("b.txt", "돈을 빌렸다")]);
    assert_eq!(highlights(&best(&home, "approving the budget")), ["approved", "budgets"]);
    assert_eq!(home.search("돈"), ["b.txt"]);
}

#[test]
fn a_phrase_beats_its_scattered_words() {
    let home = Home::indexed(&[
        ("a.txt", "blue cheese, one old whale"),
        ("b.txt", "cheese, one old blue whale"),
    ]);
    assert_eq!(home.search("blue whale"), ["b.txt", "a.txt"]);
}

#[test]
fn names_count_even_without_text() {
    let home = Home::indexed(&[
        ("TaxInvoice2024.png", ""),
        ("diary.txt", "I should look for that invoice some day"),
    ]);
    assert_eq!(home.search("invoice"), ["TaxInvoice2024.png", "diary.txt"]);
}

#[test]
fn any_text_is_a_query_and_no_match_is_no_hit() {
    let home = Home::indexed(&[("a.txt", "To be or not to be"), ("b.txt", "회사 title")]);
    let long = "가나 word ".repeat(10_000);
    for query in ["", "  ", "\"(*", "\0", "the zebra is not", "회의록", &long] {
        assert_eq!(home.search(query), NOTHING, "{query}");
    }
    assert_eq!(home.search("title:[ TO -"), ["b.txt"]);
    assert_eq!(home.search("to be or not"), ["a.txt"]);
}

#[test]
fn filters_apply_before_the_limit() {
    let home = Home::indexed(&[("a/x.txt", "tea tea tea"), ("b/y.txt", "tea and other things")]);
    let filters = Filters { folder: Some(home.path("b")), ..Filters::default() };
    let answer = home.index.search("tea", &filters, 1).unwrap();
    assert_eq!(answer.hits[0].name, "y.txt");
    assert!(matches!(answer.meaning, Meaning::Lacking(Lack::Disabled)));
}

#[test]
fn the_very_number_comes_first() {
    for (wanted, other) in [
        ("172.16.4.20", "172.16.20.4"),
        ("v2.11.1", "v2.1.11"),
        ("2025.4.11", "2025.11.4"),
        ("9:15", "15:9"),
    ] {
        let long = format!("{} It is {wanted}. The end.", "Nothing much to say here. ".repeat(40));
        let home = Home::indexed(&[("long.txt", &long), ("short.txt", other)]);
        for query in [wanted.to_owned(), format!("\"{wanted}\"")] {
            assert_eq!(home.search(&query)[0], "long.txt", "{query}");
        }
    }
}

#[test]
fn numbers_and_titles_are_found_however_they_are_spaced() {
    for (written, query) in [
        ("월세 780,000원", "780000"),
        ("rent 780000", "780,000"),
        ("₩2,340,000.00", "2340000"),
        ("Tel. 010-5550-0123", "01055500123"),
        ("01055500123", "010-5550-0123"),
        ("(02) 555-0123", "025550123"),
        ("010 5550 0123", "01055500123"),
        ("2025. 4. 9.", "20250409"),
        ("fee $310¹", "310"),
        ("견   적   서", "견적서"),
        ("담\u{3000}당\u{3000}자 : 김", "담당자"),
        ("I N V O I C E", "invoices"),
    ] {
        let home = Home::indexed(&[("a.txt", written), ("b.txt", "7.8 nothing 견학")]);
        assert_eq!(home.search(query), ["a.txt"], "{query}");
        assert!(!highlights(&best(&home, query)).is_empty(), "{query}");
    }
}
