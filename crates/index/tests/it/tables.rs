//! Parts of tables.

use jipsa_index::Filters;

use crate::home::Home;

const HEADER: &str = "번호\t항목\t출금\t입금";

fn row(n: usize) -> String {
    let item = ["교통비", "교통카드 충전", "회의비"][n % 3];
    format!("r{n}\t{item}\t\t{}", 1000 + n)
}

fn ledger() -> Home {
    let html = |row: &str, tag| {
        let cells = row.split('\t').map(|cell| format!("<{tag}>{cell}</{tag}>"));
        format!("<tr>{}</tr>", cells.collect::<String>())
    };
    let rows: String = (0..300).map(|n| html(&row(n), "td")).collect();
    let page = format!("<p>올해 장부</p><table>{}{rows}</table><p>끝</p>", html(HEADER, "th"));
    Home::indexed(&[("ledger.html", &page)])
}

/// The rows of all pages, each of which must say that it is a part and have the header first.
fn rows_of(pages: &[String]) -> Vec<&str> {
    let mut rows = Vec::new();
    for page in pages.iter().filter(|page| page.contains('\t')) {
        let mut lines = page.lines().skip_while(|line| !line.starts_with('<')).skip(1);
        assert_eq!(lines.next(), Some(HEADER), "{page}");
        rows.extend(lines.filter(|line| line.starts_with('r')));
    }
    rows
}

#[test]
fn every_page_is_whole_rows_under_their_header() {
    let home = ledger();
    for max_chars in [1, 150, 1000] {
        let pages = home.pages("ledger.html", None, max_chars);
        assert_eq!(rows_of(&pages), (0..300).map(row).collect::<Vec<_>>());
        assert!(max_chars == 1 || pages.iter().all(|page| page.chars().count() <= max_chars));
    }
    let first = home.read("ledger.html", None, None, 1000).unwrap();
    assert_eq!(first.more_rows, Some(300 - rows_of(&[first.text]).len()));
    assert_eq!(home.read("ledger.html", None, None, 99_999).unwrap().more_rows, None);
}

#[test]
fn a_query_gives_each_matching_row_once_and_counts_the_rest() {
    let home = ledger();
    let fares: Vec<_> = (0..300).step_by(3).map(row).collect();
    for query in ["교통비", "교통비는 얼마", "교통비 입금"] {
        for max_chars in [1, 400, 99_999] {
            let pages = home.pages("ledger.html", Some(query), max_chars);
            assert_eq!(rows_of(&pages), fares, "{query}");
            assert!(max_chars == 1 || pages.iter().all(|page| page.chars().count() <= max_chars));
        }
    }
    let first = home.read("ledger.html", None, Some("교통비"), 400).unwrap();
    let here = rows_of(std::slice::from_ref(&first.text)).len();
    assert_eq!(first.more_rows, Some(100 - here));
    assert!(first.text.contains(&format!("here: {here}, all: 100, more: {}", 100 - here)));

    let matching = |query| rows_of(&home.pages("ledger.html", Some(query), 400)).len();
    assert_eq!([matching("회의비 1,299"), matching("회의비 교통비")], [1, 200]);
}

#[test]
fn a_hit_in_a_table_shows_the_header_and_reads_on_from_its_row() {
    let home = ledger();
    let hit = home.index.search("r200", &Filters::default(), 1).unwrap().hits.remove(0);
    assert_eq!(hit.snippet.text, "번호 | 항목 | 출금 | 입금\nr200 | 회의비 |  | 1200");
    let page = home.read("ledger.html", Some(hit.cursor), None, 150).unwrap().text;
    assert_eq!(rows_of(&[page])[0], row(200));

    let snippet =
        |query| home.index.search(query, &Filters::default(), 1).unwrap().hits.remove(0).snippet;
    assert_eq!(snippet("출금").text, "번호 | 항목 | 출금 | 입금\nr0 | 교통비 |  | 1000");
    assert_eq!(snippet("장부").text, "올해 장부");
}

#[test]
fn a_page_that_is_laid_out_as_a_table_is_read_as_running_text() {
    let long = format!("{} lighthouse {0}", "Nothing happened. ".repeat(300));
    let page = format!("<table><tr><th>a<th>b<tr><td>x<td>{long}<tr><td>y<td>z</table>");
    let home = Home::indexed(&[("a.html", &page)]);
    let pages = home.pages("a.html", None, 500);
    assert!(pages.iter().all(|page| page.chars().count() <= 500));
    assert_eq!(pages.concat().matches("happened").count(), 600);
    assert!(home.pages("a.html", Some("lighthouse"), 500)[0].contains("lighthouse"));
}

#[test]
fn a_row_of_csv_keeps_the_line_breaks_in_its_cells() {
    let rows = (0..50).map(|n| format!("{n},\"first \"\"line\"\"\nsecond w{n}\",5\" disk\n"));
    let home = Home::indexed(&[("a.csv", &format!("id,note,size\n{}", rows.collect::<String>()))]);
    let text = home.read("a.csv", None, Some("w7"), 999).unwrap().text;
    assert!(text.ends_with("id,note,size\n7,\"first \"\"line\"\"\nsecond w7\",5\" disk"), "{text}");
}
