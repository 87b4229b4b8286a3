//! The ways of writing a paragraph's number.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Numerals {
    #[default]
    Digits,
    TwoDigits,
    Ordinal,
    LowerRoman,
    UpperRoman,
    /// One sign a number. After the last, they come again doubled.
    Signs(&'static str),
    /// The words for one to ten and a hundred, which are combined as in Chinese.
    Counting(&'static str),
    Blank,
}

const ROMAN: [(u32, &str); 13] = [
    (1000, "M"),
    (900, "CM"),
    (500, "D"),
    (400, "CD"),
    (100, "C"),
    (90, "XC"),
    (50, "L"),
    (40, "XL"),
    (10, "X"),
    (9, "IX"),
    (5, "V"),
    (4, "IV"),
    (1, "I"),
];

impl Numerals {
    pub(crate) const LOWER_LETTERS: Self = Self::Signs("abcdefghijklmnopqrstuvwxyz");
    pub(crate) const UPPER_LETTERS: Self = Self::Signs("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    pub(crate) const SYLLABLES: Self = Self::Signs(
        "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허고노도로모보소오조초코토포호",
    );
    pub(crate) const JAMO: Self = Self::Signs("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ");
    pub(crate) const CIRCLED_DIGITS: Self = Self::Signs(
        "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟㊱㊲㊳㊴㊵㊶㊷㊸㊹㊺㊻㊼㊽㊾㊿",
    );
    pub(crate) const CIRCLED_LOWER: Self = Self::Signs("ⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙⓚⓛⓜⓝⓞⓟⓠⓡⓢⓣⓤⓥⓦⓧⓨⓩ");
    pub(crate) const CIRCLED_UPPER: Self = Self::Signs("ⒶⒷⒸⒹⒺⒻⒼⒽⒾⒿⓀⓁⓂⓃⓄⓅⓆⓇⓈⓉⓊⓋⓌⓍⓎⓏ");
    pub(crate) const CIRCLED_SYLLABLES: Self = Self::Signs("㉮㉯㉰㉱㉲㉳㉴㉵㉶㉷㉸㉹㉺㉻");
    pub(crate) const CIRCLED_JAMO: Self = Self::Signs("㉠㉡㉢㉣㉤㉥㉦㉧㉨㉩㉪㉫㉬㉭");
    pub(crate) const CIRCLED_HANJA: Self = Self::Signs("㊀㊁㊂㊃㊄㊅㊆㊇㊈㊉");
    pub(crate) const KOREAN: Self = Self::Counting("일이삼사오육칠팔구십백");
    pub(crate) const HANJA: Self = Self::Counting("一二三四五六七八九十百");

    /// The numerals that start with this sign, which is how HTML and OpenDocument name them.
    pub(crate) fn starting_with(first: char) -> Self {
        let known = [
            Self::LOWER_LETTERS,
            Self::UPPER_LETTERS,
            Self::LowerRoman,
            Self::UpperRoman,
            Self::SYLLABLES,
            Self::JAMO,
            Self::CIRCLED_DIGITS,
            Self::CIRCLED_SYLLABLES,
            Self::CIRCLED_JAMO,
            Self::KOREAN,
            Self::HANJA,
            Self::TwoDigits,
        ];
        known.into_iter().find(|it| it.write(1).starts_with(first)).unwrap_or_default()
    }

    pub(crate) fn write(self, number: u32) -> String {
        match self {
            Self::Blank => String::new(),
            Self::TwoDigits => format!("{number:02}"),
            Self::Digits => number.to_string(),
            _ if !(1..1000).contains(&number) => number.to_string(),
            Self::Ordinal => match (number % 100 / 10, number % 10) {
                (1, _) | (_, 0 | 4..) => format!("{number}th"),
                (_, 1) => format!("{number}st"),
                (_, 2) => format!("{number}nd"),
                _ => format!("{number}rd"),
            },
            Self::UpperRoman => roman(number),
            Self::LowerRoman => roman(number).to_lowercase(),
            Self::Signs(signs) => {
                let (index, count) = (number as usize - 1, signs.chars().count());
                let sign = signs.chars().skip(index % count).take(1);
                sign.collect::<String>().repeat(index / count + 1)
            }
            Self::Counting(words) => {
                let word = |value: u32| words.chars().nth(value.checked_sub(1)? as usize);
                let times = |count: u32, unit| {
                    [word(count).filter(|_| count > 1), word(count).and(word(unit))]
                };
                let places = [
                    times(number / 100, 11),
                    times(number / 10 % 10, 10),
                    [word(number % 10), None],
                ];
                places.into_iter().flatten().flatten().collect()
            }
        }
    }
}

fn roman(mut number: u32) -> String {
    let mut text = String::new();
    for (value, sign) in ROMAN {
        text += &sign.repeat((number / value) as usize);
        number %= value;
    }
    text
}
