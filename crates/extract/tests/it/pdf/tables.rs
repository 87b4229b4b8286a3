use super::{Pdf, at, lines, rows, rule, tabbed};

const XS: [u32; 5] = [50, 120, 280, 360, 440];
const STATEMENT: [&str; 4] = [
    "Day|Payee|Debit|Credit|Balance",
    "3 May|Corner Bakery|12.40||987.60",
    "4 May|Salary||2,000.00|2,987.60",
    "6 May|Water board|31.00||",
];

/// Lines around rows that are 20 high, of which the first has its baseline at 700.
fn grid(xs: &[u32], row_edges: &[u32]) -> String {
    let y = |edge: &u32| 713 - 20 * edge;
    let (top, bottom) = (y(&row_edges[0]), y(row_edges.last().unwrap()));
    let upright = xs.iter().map(|&x| rule((x, top), (x, bottom)));
    let level = row_edges.iter().map(|it| rule((xs[0], y(it)), (xs[xs.len() - 1], y(it))));
    upright.chain(level).collect()
}

#[test]
fn amounts_stay_in_their_columns_however_the_table_is_ruled() {
    let edges = [45, 115, 275, 355, 435, 520];
    for rules in [
        String::new(),
        grid(&edges, &[0, 1, 2, 3, 4]),
        grid(&edges, &[0, 1, 4]),
        grid(&edges, &[0, 1]),
        grid(&[45, 520], &[0, 1, 2, 3, 4]),
        grid(&[45, 115, 520], &[0, 1, 2, 3, 4]),
    ] {
        let page = at(50, 740, "Your account") + &rows(&XS, 700, &STATEMENT) + &rules;
        let document = Pdf::of(page + &at(50, 600, "Thank you.")).read().unwrap();
        let expected = format!("Your account\n{}\nThank you.", tabbed(&STATEMENT));
        assert_eq!(document.text(), expected, "{rules}");
        let section = &document.sections[0];
        assert_eq!(section.text[section.tables[0].header.clone()], tabbed(&STATEMENT[..1]));
    }
}

#[test]
fn a_table_may_be_drawn_column_by_column() {
    let column = |index: usize| {
        let cells: Vec<_> =
            STATEMENT.iter().map(|row| row.split('|').nth(index).unwrap()).collect();
        lines(XS[index], 700, &cells)
    };
    assert_eq!(Pdf::of((0..5).map(column).collect::<String>()).text(), tabbed(&STATEMENT));
}

#[test]
fn amounts_at_the_right_belong_to_labels_at_the_left() {
    let body = ["Tea|4.00|", "Refund||9.50"];
    let page = rows(&[50, 200, 300], 700, &["Item|Out|In"]) + &rows(&[50, 260, 360], 680, &body);
    assert_eq!(Pdf::of(page).text(), tabbed(&["Item|Out|In", body[0], body[1]]));
}

#[test]
fn a_table_keeps_its_columns_on_a_page_without_its_header() {
    let rest = ["7 May|Interest||0.60|2,957.20", "9 May|Gift||40.00|2,997.20"];
    let pages = vec![rows(&XS, 700, &STATEMENT), rows(&XS, 700, &rest)];
    let document = Pdf { pages, ..Pdf::default() }.read().unwrap();
    assert_eq!(document.sections[1].text, tabbed(&rest));
}

#[test]
fn a_cell_that_wraps_stays_in_its_row() {
    let page = rows(&[50, 120, 280], 700, &["No|Work|Fee", "1"])
        + &lines(120, 680, &["Mend the roof", "of the shed"])
        + &at(280, 680, "300")
        + &rows(&[50, 120, 280], 650, &["2|Paint|80"]);
    let expected = ["No|Work|Fee", "1|Mend the roof of the shed|300", "2|Paint|80"];
    assert_eq!(Pdf::of(page).text(), tabbed(&expected));
}

#[test]
fn merged_cells_keep_later_cells_in_place() {
    let text = rows(&[50, 150, 250], 700, &["Team|Name|Days", "North|Ann|3", "|Bo|4", "Total||7"]);
    let rules = grid(&[45, 245, 345], &[0, 1, 3, 4])
        + &rule((145, 713), (145, 653))
        + &rule((145, 673), (345, 673));
    let expected = ["Team|Name|Days", "North|Ann|3", "North|Bo|4", "Total||7"];
    assert_eq!(Pdf::of(text + &rules).text(), tabbed(&expected));
}

#[test]
fn a_turned_table_is_read_like_an_upright_one() {
    let page = format!("0 1 -1 0 750 0 cm {}", rows(&XS, 700, &STATEMENT));
    assert_eq!(Pdf::of(page).text(), tabbed(&STATEMENT));
}

#[test]
fn a_list_is_no_table() {
    let document = Pdf::of(rows(&[50, 75], 700, &["1.|Wash", "2.|Dry"])).read().unwrap();
    assert_eq!(document.text(), "1. Wash\n2. Dry");
    assert_eq!(document.sections[0].tables, []);
}
