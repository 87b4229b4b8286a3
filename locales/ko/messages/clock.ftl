# Answers about the time and the date.

clock_told = { $is_now ->
    [true] 지금은
   *[other] 그때는
    } { $date } { $clock }입니다.
clock_row = { $date } { $clock } ({ $offset })
clock_here = 여기
clock_yours = 여기
clock_difference = { $place }{ PARTICLE($place, "은/는") } { $sign ->
    [1] { $other }보다 { $length } 빠릅니다.
    [0] { $other }{ PARTICLE($other, "과/와") } 시차가 없습니다.
   *[other] { $other }보다 { $length } 느립니다.
    }
zone_unknown = 시간대를 모르는 곳입니다: "{ $name }"
    .hint = 가까운 큰 도시나 UTC+2 같은 시간대를 말해 주세요.

date_told = { $date }입니다. ({ $notes })
date_ahead = { $days }일 뒤
date_ago = { $days }일 전

days_counted = { $n }일
days_weeks = { $n }주
days_months = { $n }개월
days_years = { $n }년
days_age = 만 { $years }세
days_age_by_year = 생일 전이면 만 { $before }세, 지났으면 만 { $after }세
days_born_on = { $date } 출생
days_born_in = { $year }년생
days_none = 바로 오늘, { $date }입니다.
days_until = { $to }까지 { $length } 남았습니다.
days_since = { $from }부터 { $length } 지났습니다. 그날을 1일로 세면 오늘은 { $nth }일째입니다.
days_between = { $from }부터 { $to }까지 { $length }입니다.
