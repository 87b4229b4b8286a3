//! In each case, what stands between « and » is hidden, and nothing else is.

use jipsa_secrets::{conceal, conceal_json, may_name_a_secret, names_a_secret};
use serde_json::json;

#[track_caller]
fn check_in(file: &str, cases: &[&str]) {
    let wrong = cases.iter().filter_map(|case| {
        let parts = case.split(['«', '»']).enumerate();
        let expected: String = parts.map(|(at, it)| if at % 2 == 1 { "***" } else { it }).collect();
        let got = conceal(&case.replace(['«', '»'], ""), file).into_owned();
        (got != expected).then(|| format!("{case}\n-> {got}\n"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn check(cases: &[&str]) {
    check_in("note.txt", cases);
}

#[test]
fn a_value_beside_its_label() {
    check(&[
        "Password: «sunflower»",
        "wifi password is «blue-heron-42», and the bins go out on Monday",
        "The password for the router is «marmalade».",
        "passphrase: «copper lantern violet moss»",
        "I changed the Netflix password to «Otter2291» last week.",
        "pw «tangerine» (don't tell Sam)",
        "**Password:** «Hx9!plover»",
        "| Password | «wombat» |",
        "Password\t«wombat»",
        "Debit card PIN «4417», limit 500 a day",
        "PIN: «2019»",
        "The garage code is «7731». Call 555-0142 if it sticks.",
        "CVV «481»",
        "Card number: «4012 8899 1234 5678»",
        "Safe combination «34-12-28»",
        "«Plum8842x» is the wifi password",
        "The PDF's password is \"«green tea»\".",
        "국민은행 대출 금리 3.85%, 비밀번호 «kb8842!!»",
        "와이파이 비번은 «happyhome77»이야",
        "비번은 «해바라기꽃»이야",
        "비밀번호: «우리집강아지»",
        "공동현관 «#2580*» 누르고 3층으로 오세요",
        "도어락 비밀번호는 «482913»입니다. 2027년 3월까지 씁니다.",
        "카드 비번 «0417»\n증권 «2580K»",
        "아이디 minji / 비번 «sunflower»",
        "비번은 «marigold» 입니다",
        "비밀번호: «보고싶어요»",
        "Password: «my cat Tofu 2021»",
        "passphrase: «fog in the harbour»",
        "ID/PW: kim / «gooseberry»",
        "Network: Attic, password «sunshine»",
        "new password: «apricot» (old: «flowerbed»)",
    ]);
}

#[test]
fn a_value_with_no_label_in_a_sentence_about_getting_in() {
    check(&[
        "Log in as kim and type «Walnut882».",
        "The shed door opens with «4417», and the bins go out at 1900.",
        "Wi-Fi: Attic5 / «greenteakettle»",
        "엑셀은 «bomnal0321» 입력하면 열려요. 문의는 02-555-0142",
        "Alarm: punch in «4417», then OFF.",
        "메일\nkim@mail.example\n«dkssud0417»\n\n쇼핑\n«tkfkd2580*»",
        "비밀번호를 «가을하늘단풍88!»로 바꿨다.",
        "App password for the mail program «qwzk-mnrt-plxa-vvhe»",
        "사물함 «2580» 누르면 됨",
        "kim85\n«Walnut!882»\n«otter2291»",
        "중계 서버 «Zq81kLmN0pXv7THq2Wd9RtY4uBc6»",
    ]);
}

#[test]
fn a_value_in_settings_or_code() {
    check(&[
        r#"{"user":"kim","password":"«a b\"c9»","port":5432}"#,
        "DB_PASSWORD=«tulip»\nDB_PORT=5432",
        "aws_secret_access_key = «wJalrXUtnFEMI/K7MDENG/bPxRfiCYzz»",
        "    client-key-data: «LS0tLS1CRUdJTiBSU0EgUFJJVkFURQ==»",
        "    token: «k3y8Hq2LmZ0pXv7T»",
        "Server=db;User Id=sa;Password=«Lemon7tree»;Encrypt=true",
        "<keyMaterial>«cosyattic»</keyMaterial>",
        "<add key=\"SmtpPassword\" value=\"«Wren4492»\"/>",
        "define('DB_PASSWORD', '«maplesyrup»');",
        "const apiKey = \"«9f8c2d71b0a4e6f3»\";",
        "mysql -u root -p«Kettle99» shop",
        "curl -u admin:«opensesame» https://a.example/",
    ]);
}

#[test]
fn a_value_with_a_shape_of_its_own() {
    check(&[
        "use «sk-proj-Ab3dEf6hIj9kLm2n» for the demo",
        "postgres://app:«postgres»@db.example/shop",
        "https://a.example/feed?access_token=«abc123xyz»&q=환율",
        "https://hooks.slack.com/services/«T01/B02/Zq81kLmNop»",
        "Authorization: Bearer «abc.def9.ghi»",
        ".shop.example\tTRUE\t/\tTRUE\t1893456000\tsid\t«plainwords»",
        "«471207-278498-422125-177177-561902-537405-468006-693451»",
        "«A3-7XK2PQ-9MNB4R-HJ5TW-C8VZD-2LQ6F-Y3GSA»",
        "주민등록번호 900101-«2345678»",
        "Hulu  kim@mail.example / «Walnut882»",
        "국민은행 minji85 «Kb!2024mj»",
        "before\n«-----BEGIN EC PRIVATE KEY-----\nMHcCAQEEIBkg4LVWM9nuwNSk3yByxZpYRTBnVJk5\n-----END EC PRIVATE KEY-----»\nafter",
        "«ripple canyon dwarf velvet orbit sugar mimic tunnel fossil glide hover pupil»",
    ]);
}

#[test]
fn the_values_under_a_heading_or_in_a_column() {
    check(&[
        "사이트,아이디,비밀번호,메모\n네이버,minji,«감자튀김»,메일용\n\"쿠팡, 로켓\",mj85,«sunflower»,",
        "Site\tUser\tPassword\nBank\tkim\t«1234»\n\t\t«orchid»\n\nTotal 2",
        "| Device | PIN |\n|---|---|\n| Phone | «0417» |",
        "Groceries: eggs\n\nPasswords\nNetflix: «sunflower»\nBank - «Kite4411»\n\nDentist: Tuesday",
        "Your temporary password is:\n\n«Big-papaya-Tree»\n\nChange it today.",
        "은행\t국민\t신한\n비밀번호\t«honeydew»\t«starfruit»\n메모\t월급\t적금",
        "Wifi password:\n«marmalade»\n\nCheckout is at 11.",
        "[민지] 와이파이 비번 뭐야?\n[엄마] [오후 3:12] «home2580ok»\n[민지] 고마워",
        "Backup codes\nEach works once.\n\n«1». «8812» «3491»\n«2». «0917» «5520»\n«abcde-fghjk»\nMade on 2026-03-02.",
        "보안카드\n«01» «4821» «02» «9930» «03» «0417»",
        "Recovery phrase:\n1. «ripple 2. canyon 3. dwarf 4. velvet\n5. orbit 6. sugar 7. mimic 8. tunnel\n9. fossil 10. glide 11. hover 12. pupil»",
        "Security questions\nFirst pet? «Biscuit»\nTown of birth: «Port Alma»",
    ]);
}

#[test]
fn the_column_of_a_wide_table() {
    let names: String = (0..80).map(|_| "주문 상태,").collect();
    check(&[&format!("{names}비밀번호\n{}«감자튀김»", "완료,".repeat(80))]);
}

#[test]
fn a_file_that_is_named_for_its_secrets() {
    for file in
        ["password.txt", "/home/kim/은행 비번 (2).xlsx", "API keys.txt", "비밀번호 모음.hwp"]
    {
        check_in(file, &["«netflix sunflower»\n«my dog eats the moon»"]);
    }
    for picture in ["passwords.png", "비밀번호.JPG", "passwords 2.webp", "은행 비번.tiff"] {
        check_in(picture, &["«netflix sunflower»"]);
    }
    check_in("logins.txt", &["bank, joined 2019: «Kite4411»"]);
    check_in("passwords.txt", &["I moved all of these into the manager in May."]);
    check_in("password policy.txt", &["Minimum length\n14"]);
    check_in("Credentials", &["PMP, 2019\nAWS SAA-C03"]);
}

#[test]
fn the_fields_of_a_result() {
    let mut result = json!({
        "apiKey": "abc", "pin": 4417, "max_tokens": 5, "nextPageToken": "Zq81kLm",
        "hits": [{"path": "/비번.txt", "name": "비번.txt", "snippet": "네이버 감자튀김"}],
    });
    assert!(conceal_json(&mut result, ""));
    let expected = json!({
        "apiKey": "***", "pin": "***", "max_tokens": 5, "nextPageToken": "Zq81kLm",
        "hits": [{"path": "/비번.txt", "name": "비번.txt", "snippet": "***"}],
    });
    assert_eq!(result, expected);
    assert!(!conceal_json(&mut result, ""));
    let mut record = json!({"name": "wifi password", "facts": ["tiger"]});
    conceal_json(&mut record, "");
    assert_eq!(record, json!({"name": "wifi password", "facts": ["***"]}));
}

#[test]
fn the_names_of_variables() {
    assert_eq!(["OPENROUTER_KEY", "DB_PASS", "GITHUB_PAT", "pwd"].map(names_a_secret), [true; 4]);
    assert_eq!(["issue_key", "bypass", "PWD", "PATH"].map(names_a_secret), [false; 4]);
    let doubtful = ["SLACK_WEBHOOK_URL", "--auth", "X-Api-Key", "dbPw", "SECRET_KEY_BASE"];
    assert_eq!(doubtful.map(may_name_a_secret), [true; 5]);
    let plain = ["MAX_TOKENS", "GIT_AUTHOR_NAME", "SSH_KEY_PATH", "KEYBOARD", "AUTH_URL"];
    assert_eq!(plain.map(may_name_a_secret), [false; 5]);
}
