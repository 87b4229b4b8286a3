use crate::samples::assert_public_files_hold;

#[jipsa_testkit::needs_data("documents", "misreads")]
#[test]
fn pdfs_that_were_misread_are_read_rightly() {
    assert_public_files_hold(&[
        ("misreads/made/statement.pdf", &["Acme Ltd\t185.00\t\n", "Birch Ltd\t\t320.00"]),
        ("misreads/made/korea1-embedded.pdf", &["관리비납부안내"]),
        ("misreads/made/form.pdf", &["name:\tMarlow Quince", "allowed\t☐", "included\t☑"]),
        ("misreads/made/form-no-appearance.pdf", &["name: Marlow Quince"]),
        ("misreads/made/template-then-values.pdf", &["Deposit\t2900\nRent\t1450\nLate fee\t50"]),
        ("misreads/made/columns-by-row.pdf", &["river and\neat", "den.\nHerons"]),
        ("misreads/made/hyphen.pdf", &["reimbursement", "self-employed", "short- and"]),
        ("misreads/public/docling-skipped_1page.pdf", &["AI 기술을 활용해 오탐율을 줄이고"]),
        ("misreads/public/pdfplumber-issue-987-test.pdf", &["Big Text\nSmall Text"]),
        ("misreads/public/pypdf-libreoffice-form.pdf", &["First Name Alice", "☐ Female", "Bob"]),
        ("documents/mid-SPARSE-2024-INV-1234_borderless_table.pdf", &["\n\tB-07\t\t289\t-23\t\n"]),
    ]);
}
