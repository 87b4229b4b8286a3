use super::{Pdf, at, lines, tabbed};

const LEFT: [&str; 4] = [
    "The ferry leaves the north quay",
    "at seven on every working day",
    "and takes about half an hour to",
    "reach the island in calm weather.",
];
const RIGHT: [&str; 4] = [
    "Bicycles are carried for nothing",
    "if there is room on the lower deck,",
    "but dogs must stay on a lead for",
    "the whole of the crossing.",
];

#[test]
fn columns_are_read_one_after_the_other_in_whatever_order_they_were_drawn() {
    let (left, right) = (lines(50, 700, &LEFT), lines(230, 700, &RIGHT));
    let by_row = left.lines().zip(right.lines()).flat_map(|(a, b)| [a, "\n", b, "\n"]).collect();
    let title = "Notes for passengers who travel to the island this summer";
    let expected = [&[title][..], &LEFT, &RIGHT, &["Page 1"]].concat().join("\n");
    for columns in [by_row, format!("{left}{right}"), format!("{right}{left}")] {
        let page = at(50, 40, "Page 1") + &columns + &at(50, 720, title);
        assert_eq!(Pdf::of(page).text(), expected);
    }
}

#[test]
fn columns_may_be_as_short_as_two_lines() {
    let page = lines(50, 700, &LEFT[..2]) + &lines(230, 700, &RIGHT[..2]);
    assert_eq!(Pdf::of(page).text(), [&LEFT[..2], &RIGHT[..2]].concat().join("\n"));
}

#[test]
fn a_sidebar_is_not_mixed_into_the_text_beside_it() {
    let sidebar = "BT /H 8 Tf 9 TL 50 703 Td (Fares) Tj (Adults) ' (Children) ' (Groups) ' ET ";
    let text = Pdf::of(format!("{sidebar}{}", lines(230, 700, &RIGHT))).text();
    assert_eq!(text, format!("Fares\nAdults\nChildren\nGroups\n{}", RIGHT.join("\n")));
}

#[test]
fn values_stand_beside_labels_that_were_drawn_before_them() {
    let labels = at(50, 700, "Guest") + &at(50, 680, "Nights") + &at(50, 660, "Room");
    let values = at(200, 666, "Garden") + &at(204, 701, "Ida Moss") + &at(200, 678, "3");
    let expected = tabbed(&["Guest|Ida Moss", "Nights|3", "Room|Garden"]);
    assert_eq!(Pdf::of(labels + &values).text(), expected);
}

#[test]
fn long_values_stand_beside_long_labels() {
    let labels =
        ["Name of the first guest", "Address to send the bill to", "Person to call at night"];
    let values = ["Ms Ida May Moss Junior", "12 High Street in Leeds", "Mr John Paul Moss Senior"];
    let expected: Vec<_> = labels.iter().zip(values).map(|(a, b)| format!("{a}\t{b}")).collect();
    let page = lines(50, 700, &labels) + &lines(260, 700, &values);
    assert_eq!(Pdf::of(page).text(), expected.join("\n"));
}

#[test]
fn a_value_takes_the_place_of_the_blank_that_it_is_written_on() {
    let page = at(50, 700, "I, ______________, agree.") + &at(70, 702, "Ida Moss");
    assert_eq!(Pdf::of(page).text(), "I, Ida Moss , agree.");
}
