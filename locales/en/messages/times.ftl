# Days, times and repeats in words.

time_weekday = { $day ->
    [1] Monday
    [2] Tuesday
    [3] Wednesday
    [4] Thursday
    [5] Friday
    [6] Saturday
   *[other] Sunday
    }
time_weekday_short = { $day ->
    [1] Mon
    [2] Tue
    [3] Wed
    [4] Thu
    [5] Fri
    [6] Sat
   *[other] Sun
    }
time_month = { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[other] December
    }
time_near_day = { $away ->
    [0] today
    [1] tomorrow
   *[other] yesterday
    }
time_day = { $weekday }, { $month } { $day }
time_date = { $weekday }, { $month } { $day }, { $year }
time_lunar = day { $day } of { $leap ->
    [true] leap month
   *[other] lunar month
    } { $month }
time_clock = { $hour }:{ $minute ->
    [0] 00
    [1] 01
    [2] 02
    [3] 03
    [4] 04
    [5] 05
    [6] 06
    [7] 07
    [8] 08
    [9] 09
   *[other] { $minute }
    } { $half ->
    [am] AM
   *[other] PM
    }
time_on_day = { $day } at { $clock }
time_length = { $n } { $unit ->
    [day] { $n ->
        [one] day
       *[other] days
    }
    [hour] h
    [minute] min
   *[other] s
    }
time_unreadable = "{ $text }" is not a time that I can read.
    .hint = Give a date and time such as 2027-03-01T09:00, or a duration from now such as PT10M.

repeat_daily = { $n ->
    [1] every day
   *[other] every { $n } days
    }
repeat_daily_on = { $n ->
    [1] on { $days }
   *[other] every { $n } days, if that is { $days }
    }
repeat_weekdays = every weekday
repeat_weekends = every Saturday and Sunday
repeat_weekly = { $n ->
    [1] every { $days }
   *[other] every { $n } weeks on { $days }
    }
repeat_monthly = { $n ->
    [1] every month
   *[other] every { $n } months
    } on { $days }
repeat_yearly = { $n ->
    [1] every year
   *[other] every { $n } years
    } on { $days }
repeat_weekday_pair = { $first }, { $second }
repeat_nth = the { $nth ->
    [1] first
    [2] second
    [3] third
    [-1] last
    [-2] second last
    [4] fourth
    [5] fifth
   *[other] number { $nth }
    } { $day }
repeat_month_day = the { $day }{ $day ->
    [1] st
    [2] nd
    [3] rd
    [21] st
    [22] nd
    [23] rd
    [31] st
   *[other] th
    }
repeat_last_day = { $nth ->
    [1] the last day
   *[other] day { $nth } from the end
    }
repeat_days_of = { $days } of { $months }
repeat_in_months = { $rule } in { $months }
repeat_stepping = { $days }, every { $step }
repeat_count = { $rule }, { $count ->
    [one] once
   *[other] { $count } times
    }
repeat_until = { $rule }, until { $last }
repeat_unusable = I can't repeat by "{ $part }".
    .hint = Give a daily, weekly, monthly or yearly RRULE, such as FREQ=WEEKLY;BYDAY=MO,WE. It may have INTERVAL, BYDAY, BYMONTHDAY, BYMONTH, BYHOUR, BYMINUTE, and either COUNT or UNTIL.
