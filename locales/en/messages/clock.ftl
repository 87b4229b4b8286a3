# Answers about the time and the date.

clock_told = { $is_now ->
    [true] It is
   *[other] That is
    } { $clock } on { $date }.
clock_row = { $clock } on { $date } ({ $offset })
clock_here = Here
clock_yours = your time
clock_difference = { $place } is { $sign ->
    [1] { $length } ahead of
    [0] the same as
   *[other] { $length } behind
    } { $other }.
zone_unknown = I don't know the time zone of "{ $name }".
    .hint = Name a large city near it, or a zone such as UTC+2.

date_told = { $date } ({ $notes })
date_ahead = in { $days } days
date_ago = { $days } days ago

days_counted = { $n } { $n ->
    [one] day
   *[other] days
    }
days_weeks = { $n } { $n ->
    [one] week
   *[other] weeks
    }
days_months = { $n } { $n ->
    [one] month
   *[other] months
    }
days_years = { $n } { $n ->
    [one] year
   *[other] years
    }
days_age = { $years } { $years ->
    [one] year
   *[other] years
    } old
days_age_by_year = { $before } before the birthday, and { $after } from it on
days_born_on = Born on { $date }
days_born_in = Born in { $year }
days_none = That is today, { $date }.
days_until = { $length } until { $to }.
days_since = { $length } since { $from }. If that was day 1, today is day { $nth }.
days_between = { $length } from { $from } to { $to }.
