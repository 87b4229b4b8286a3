//! Texts that speak of secrets and hold none.

use jipsa_secrets::{conceal, find};

#[test]
fn talk_of_passwords_loses_no_word() {
    let texts = [
        "Passwords must be at least 14 characters, and are changed every 90 days (ISO 27001).",
        "A good password is memorable. Avoid ones like Summer2024! or P@ssw0rd.",
        "Your password is personal. Passwords are hashed with Argon2id and SHA-256.",
        "Password: see the envelope at reception\nPassword: ********\nPassword: <yours>",
        "Forgot your password? Call ext. 4821 or 02-555-0142, and quote ticket IT-20417.",
        "Password reset\n1. Open https://id.example/reset\n2. Click \"Forgot password\"\n3. Wait 10 minutes",
        "## Passwords\n- At least 12 characters\n- Rotation: yearly\n- 2FA on by 2027-03-01",
        "We renewed 1Password for $35.88 in 2026. The PIN is required above 50,000 won.",
        "Site,Password changed,2FA\nBank,2026-11-02,yes",
        "Name,Score,Pass\nKim,88,yes\nLee,41,no",
        "def check(password: str, token=None):\n    password = input(\"Password: \")\n    key = row.key",
        "API_KEY=your_api_key_here\nDB_PASSWORD=${DB_PASSWORD}\nPASSWORD_MIN_LENGTH=12\nMAX_TOKENS=4096",
        "The secret is butter. The key: patience. Boarding pass: gate B12, zip code 04524.",
        "Backup codes work once each. Print them, and keep them with your passport.\nUpdated 2026",
        "Never type your seed phrase into a site. It has 12 or 24 words, and nobody will ask for it.",
        "=SUM(Sheet1!A1:B20), icon@2x.png, react@18.2.0, PR#12345, #ff00aa12, US$1,200",
        "비밀번호는 영문, 숫자, 특수문자를 포함해 10자리 이상이어야 합니다.",
        "비밀번호는 필수입니다. 비밀번호: 별도 전달\n비밀번호 분실 시 1588-9999로 문의하세요.",
        "qwer1234, love0417 같은 비밀번호는 쓰지 마세요. 암호화폐 지갑은 2024년에 만들었다.",
        "내일은 비번이라 쉰다. 키가 175cm이고 키보드는 K380이다.",
        "Log in with the username kim1985. Join the Wi-Fi network Guest2026 (ask at the desk).",
        "A new door lock is 4500 yen, and the gate of room 1204 was mended in 2026.",
        "월,입력 토큰\n7월,18420553\n토큰 값은 1,240원으로 내렸다.",
        "secret = os.environ[\"APP_SECRET\"]\ntoken = sign(user, ttl=3600)",
        "sha256 Zq81kLmN0pXv7THq2Wd9RtY4uBc6 https://a.example/d/Zq81kLmN0pXv7THq2Wd9RtY4uBc6",
        "Subject: password changed\nkim_85 changed their password on 2026-11-04, in build 4f9c2ab.",
        "user,password_last_set,mfa\nakim02,2025-12-01,no",
        "db:\n  password: ${DB_PASSWORD}\n  port: 5432\nconst apiKey = process.env.API_KEY;",
        "Data pin: GPIO21\nThe first password dates to 1961.",
        "와이파이: Cafe_5G_7A21\n비밀번호: 계산대 옆 안내판",
        "비밀번호: 10자 이상\n복구 구문은 24개 단어입니다.",
        "def login(user, password):\n    token = sign(user.id, secret, ttl=3600)",
        "password:\n  min_length: 12\nttl_seconds: 3600\n사이트,비밀번호 변경일\n네이버,2025-02-11",
        "계좌번호 110-234-567890, 주문 번호 88123491",
    ];
    let lost =
        texts.iter().map(|text| conceal(text, "note.txt")).filter(|it| !texts.contains(&&**it));
    assert_eq!(lost.collect::<Vec<_>>(), [""; 0]);
}

proptest::proptest! {
    #[test]
    fn any_text_gives_places_that_are_in_order(
        text in "(password|비번은?|PIN|key|wifi|door|ID/|[(/] |\\n12[.] | is |what|seed phrase|backup codes|-----BEGIN |[ \t\n:=,|\"'(*@!.]|[a-z]{1,8}|[0-9]{1,6}|[가-힣]{1,3}|\\PC){0,60}",
    ) {
        let spans = find(&text, "logins.txt");
        assert!(spans.iter().all(|span| text.get(span.clone()).is_some()));
        assert!(spans.is_sorted_by(|a, b| a.end < b.start));
    }
}
