//! The shared office files that were once misread.

use jipsa_extract::Limits;

use crate::support::extractor;

#[jipsa_testkit::needs_data("misreads")]
#[test]
fn each_office_file_has_its_right_values() {
    let folder = jipsa_testkit::public_data("misreads");
    let mut extractor = extractor(Limits::default());
    let dates = &["2021-01-01\t15\n2021-01-02\t16\n255:10:10\t17"][..];
    let formats = &["\t04524\n", "\t010-1234-5678\n", "\t9:30\n", "\t37:30\n", "\t650,000원\n"][..];
    for (name, phrases) in [
        ("made/bank.xlsx", &["나래\t\t320000\t1135000"][..]),
        ("made/bank-html.xls", &["185,000\t\n", "급여\t\t3,200,000"]),
        ("made/merged.docx", &["\nDesk\t1\t150\t15\nTotal\t\t450\t45"]),
        ("made/table.hwpx", &["\n식비\t8000\t12000\n식비\t9000\t15000\n"]),
        ("made/timesheet.xlsx", &["\t9:30\t18:00\t", "\t37:30"]),
        ("made/formats.xlsx", formats),
        ("made/formats.xls", formats),
        ("made/d1904.xlsx", &["2026-04-09\n9:30"]),
        ("made/korean-builtin-dates.xlsx", &["id31\t2026-04-09\nid32\t9:36\nid55\t2026-04-09"]),
        ("made/struck.docx", &["$~~900~~950", "~~Cats are allowed.~~"]),
        ("made/superscript.docx", &["$250¹", "10⁶"]),
        ("made/numbered.docx", &["\n2. No smoking."]),
        ("made/notice-hwpml.hwp", &["주차장 공사 안내문"]),
        ("public/office2pdf-07_attendance_ko.xlsx", &["일자별 출석 인원\t\t4\t4\t5\t5\t5\t"]),
        (
            "public/office2pdf-02_contract_ko.docx",
            &["제1조 (목적)", "\n3. 제3자", "제5조 (비밀유지)"],
        ),
        (
            "public/docling-powerpoint_sample.pptx",
            &["\n\tClass1\t\t\tClass2\t\t\n", "\nR2\t\t\tTrue\tFalse\t\t\n"],
        ),
        ("public/calamine-date.xlsx", dates),
        ("public/calamine-date.xlsb", dates),
        ("public/calamine-minimal_package.abridged.xlsx", &["BKG_NUM\tBKG_DT\tBKG_TM"]),
        (
            "public/hwpxlib-ParaHead.hwpx",
            &["\n3.1. 번호3-1", "\n4.1.1.1. 번호-4-1-1-1", "\n가. 개요1-1", "\n1) 개요2-1-1"],
        ),
    ] {
        let text = extractor.extract(&folder.join(name)).unwrap().text();
        for phrase in phrases {
            assert!(text.contains(phrase), "{name}: no {phrase:?} in {text:?}");
        }
    }
    let skip = extractor.extract(&folder.join("made/drm.hwp")).unwrap_err();
    assert!(skip.code() == "encrypted" && skip.detail().contains("company DRM"), "{skip}");
}
