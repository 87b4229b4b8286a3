use super::{Pdf, at, lines, rule};

#[test]
fn a_hyphen_at_the_end_of_a_line_stays_only_if_it_belongs_to_the_word() {
    for (first, second, expected) in [
        ("the accom-", "modation", "the accommodation"),
        ("a short-", "age", "a shortage"),
        ("with-", "out", "without"),
        ("a col-", "or chart", "a color chart"),
        ("a well-", "known inn", "a well-known inn"),
        ("is sugar-", "free", "is sugar-free"),
        ("her mother-in-", "law", "her mother-in-law"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("WAR-", "RANTY", "WARRANTY"),
        ("ask Anne-", "Marie", "ask Anne-Marie"),
        ("call 555-", "0142", "call 555-0142"),
        ("a co-op is a co-", "op", "a co-op is a co-op"),
        ("this -", "and that", "this -\nand that"),
    ] {
        assert_eq!(Pdf::of(lines(50, 700, &[first, second])).text(), expected);
    }
}

#[test]
fn raised_and_lowered_digits_do_not_join_a_number() {
    let page = "BT /H 10 Tf 50 700 Td ($75) Tj /H 6 Tf 4 Ts (2) Tj /H 10 Tf 0 Ts ( for CO) Tj \
                /H 6 Tf -2 Ts (2) Tj /H 10 Tf 0 Ts ( tests) Tj ET";
    assert_eq!(Pdf::of(page).text(), "$75² for CO₂ tests");
}

#[test]
fn struck_text_is_marked_and_underlined_text_is_not() {
    let page = at(50, 700, "400450 a month") + &rule((67, 698), (83, 698));
    let struck = "~~400~~450 a month";
    assert_eq!(Pdf::of(page.clone() + &rule((50, 703), (67, 703))).text(), struck);
    assert_eq!(Pdf::of(page.clone() + "50 702.5 16.7 0.6 re f").text(), struck);
    assert_eq!(Pdf::of(page.clone() + &rule((0, 703), (600, 703))).text(), "400450 a month");

    let annotations = "<</Subtype/StrikeOut/Rect[50 697 67 709]\
                       /QuadPoints[50 709 67 709 50 697 67 697]>>";
    assert_eq!(Pdf { annotations: annotations.into(), ..Pdf::of(page) }.text(), struck);
}
