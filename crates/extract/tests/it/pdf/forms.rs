use super::{Pdf, at, rows, stream, tabbed};

fn widget(x: u32, y: u32, entries: &str) -> String {
    format!("<</Subtype/Widget/Rect[{x} {} {} {}]{entries}>>", y - 4, x + 14, y + 12)
}

#[test]
fn each_value_stands_beside_its_label() {
    let labels = ["Name", "Town", "Size", "Breakfast", "Parking", "PIN", "Notes"];
    let fields = [
        "/FT/Tx/V<FEFFAE40BBFCC218>",
        "/Parent 4 0 R/AP<</N 5 0 R>>",
        "/FT/Ch/V(2)/Opt[[(1)(Single)][(2)(Double)]]",
        "/FT/Btn/V/Yes/AS/Yes",
        "/FT/Btn/V/Off/AS/Off",
        "/FT/Tx/Ff 8192/V(4711)",
        "/FT/Tx/F 2/V(hidden)",
    ];
    let stale = stream("/BBox[0 0 14 16]/Resources<</Font<</H 3 0 R>>>>", at(1, 4, "Hull"));
    let form = Pdf {
        annotations: (0..).zip(fields).map(|(row, it)| widget(200, 700 - 20 * row, it)).collect(),
        objects: vec![b"<</FT/Tx/V(York)>>".to_vec(), stale],
        ..Pdf::of(rows(&[50], 700, &labels))
    };
    let filled = ["Name|김민수", "Town|York", "Size|Double", "Breakfast|☑", "Parking|☐"];
    assert_eq!(form.text(), tabbed(&filled) + "\nPIN\nNotes");
}

#[test]
fn the_chosen_button_of_a_group_is_ticked() {
    let button = |x, state| widget(x, 700, &format!("/Parent 4 0 R/AP<</N<</{state} 5 0 R>>>>"));
    let form = Pdf {
        annotations: button(50, "cash") + &button(150, "card"),
        objects: vec![b"<</FT/Btn/Ff 32768/V/card>>".to_vec(), stream("/BBox[0 0 9 9]", "")],
        ..Pdf::of(rows(&[68, 168], 700, &["Cash|Card"]))
    };
    assert_eq!(form.text(), "☐ Cash ☑ Card");
}
