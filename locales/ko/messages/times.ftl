# Days, times and repeats in words.

time_weekday = { $day ->
    [1] 월
    [2] 화
    [3] 수
    [4] 목
    [5] 금
    [6] 토
   *[other] 일
    }요일
time_weekday_short = { $day ->
    [1] 월
    [2] 화
    [3] 수
    [4] 목
    [5] 금
    [6] 토
   *[other] 일
    }
time_month = { $month }월
time_near_day = { $away ->
    [0] 오늘
    [1] 내일
   *[other] 어제
    }
time_day = { $month } { $day }일 { $weekday }
time_date = { $year }년 { $month } { $day }일 { $weekday }
time_lunar = 음력 { $leap ->
    [true] 윤{ $month }월
   *[other] { $month }월
    } { $day }일
time_clock = { $half ->
    [am] 오전
   *[other] 오후
    } { $minute ->
    [0] { $hour }시
   *[other] { $hour }시 { $minute }분
    }
time_on_day = { $day } { $clock }
time_length = { $n }{ $unit ->
    [day] 일
    [hour] 시간
    [minute] 분
   *[other] 초
    }
time_unreadable = 읽을 수 없는 시각입니다: "{ $text }"
    .hint = 2027-03-01T09:00 같은 날짜와 시각이나, PT10M처럼 지금부터의 시간을 적어 주세요.

repeat_daily = { $n ->
    [1] 매일
   *[other] { $n }일마다
    }
repeat_daily_on = { $n ->
    [1] { $days }마다
   *[other] { $n }일마다, { $days }이면
    }
repeat_weekdays = 평일마다
repeat_weekends = 주말마다
repeat_weekly = { $n ->
    [1] 매주
    [2] 격주
   *[other] { $n }주마다
    } { $days }
repeat_monthly = { $n ->
    [1] 매달
   *[other] { $n }개월마다
    } { $days }
repeat_yearly = { $n ->
    [1] 매년
   *[other] { $n }년마다
    } { $days }
repeat_weekday_pair = { $first }·{ $second }
repeat_nth = { $nth ->
    [1] 첫째
    [2] 둘째
    [3] 셋째
    [4] 넷째
    [5] 다섯째
    [-1] 마지막
    [-2] 끝에서 둘째
   *[other] { $nth }번째
    } { $day }
repeat_month_day = { $day }일
repeat_last_day = { $nth ->
    [1] 말일
   *[other] 끝에서 { $nth }번째 날
    }
repeat_days_of = { $months } { $days }
repeat_in_months = { $months }에 { $rule }
repeat_stepping = { $days } { $step } 간격으로
repeat_count = { $rule }, { $count }번
repeat_until = { $last }까지 { $rule }
repeat_unusable = 쓸 수 없는 반복 규칙입니다: "{ $part }"
    .hint = FREQ=WEEKLY;BYDAY=MO,WE처럼 매일, 매주, 매달, 매년 반복하는 RRULE을 적어 주세요. INTERVAL, BYDAY, BYMONTHDAY, BYMONTH, BYHOUR, BYMINUTE를 쓸 수 있고, COUNT와 UNTIL은 둘 중 하나만 쓸 수 있습니다.
