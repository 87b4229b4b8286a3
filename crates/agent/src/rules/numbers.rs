//! Numbers from 0 to 100 as people write or say them.

/// Points on a scale, which count nothing: 반년 is not fifty years.
const LEVELS: &[(&str, u8)] =
    &[("half halfway 반 절반 중간", 50), ("max maximum full 최대 최대치 최고 맥스 풀 끝", 100)];

const WHOLE: &[(&str, u8)] = &[
    ("zero 영 공 제로", 0),
    ("hundred onehundred ahundred 백", 100),
    ("ten", 10),
    ("eleven", 11),
    ("twelve", 12),
    ("thirteen", 13),
    ("fourteen", 14),
    ("fifteen", 15),
    ("sixteen", 16),
    ("seventeen", 17),
    ("eighteen", 18),
    ("nineteen", 19),
];

/// For each way of counting, the words for 10 to 90 and for 1 to 9.
const COUNTING: &[(&str, &str)] = &[
    (
        "ten twenty thirty forty fifty sixty seventy eighty ninety",
        "one two three four five six seven eight nine",
    ),
    ("십 이십 삼십 사십 오십 육십 칠십 팔십 구십", "일 이 삼 사 오 육 칠 팔 구"),
    ("열 스물 서른 마흔 쉰 예순 일흔 여든 아흔", "하나 둘 셋 넷 다섯 여섯 일곱 여덟 아홉"),
    // The forms before a counter: 한 시, 두 번째.
    ("열 스무", "한 두 세 네"),
];

/// A percentage.
pub(super) fn level(text: &str) -> Option<u8> {
    listed(LEVELS, &text.to_lowercase()).or_else(|| parse(text))
}

fn listed(list: &[(&str, u8)], word: &str) -> Option<u8> {
    list.iter().find(|(words, _)| words.split(' ').any(|own| own == word)).map(|it| it.1)
}

pub(crate) fn parse(text: &str) -> Option<u8> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse().ok().filter(|number| *number <= 100);
    }
    let word = text.to_lowercase();
    let word = word.split([' ', '-']).map(|part| (!part.is_empty()).then_some(part));
    let word: String = word.collect::<Option<_>>()?;
    listed(WHOLE, &word).or_else(|| {
        COUNTING.iter().find_map(|(tens, ones)| {
            let ten =
                tens.split(' ').zip(1..).find_map(|(ten, n)| Some((word.strip_prefix(ten)?, n)));
            let (rest, tens) = ten.unwrap_or((&word, 0));
            let ones = ones.split(' ').zip(1..).find(|(one, _)| *one == rest).map(|(_, n)| n);
            Some(tens * 10 + ones.or(rest.is_empty().then_some(0))?)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn reads_digits_and_words() {
        let numbers = [("30", 30), ("Sixty-five", 65), ("육십 오", 65), ("이십", 20), ("이", 2)];
        for (text, number) in numbers.into_iter().chain([("열다섯", 15), ("백", 100)]) {
            assert_eq!(parse(text), Some(number), "{text}");
        }
        for text in ["101", "3.5", "-5", "-five", "1 0", "five sixty", "십십", "반", "full", ""]
        {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
