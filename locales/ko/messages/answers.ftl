## Services

answers_address = { $service } 주소로 쓸 수 없습니다: { $url }. http:// 또는 https://로 시작해야 합니다.
answers_unreachable = { $service }에 연결하지 못했습니다({ $cause }). 인터넷 연결을 확인해 주세요.
answers_refused = { $service }에서 오류({ $status })가 왔습니다. 잠시 뒤에 다시 시도해 주세요.
answers_garbled = { $service }의 응답을 읽을 수 없습니다. 잠시 뒤에 다시 시도해 주세요.

## Sums

sum_unreadable = 계산식으로 읽을 수 없습니다: “{ $text }”. (12 + 3) * 4, 84의 15%, 5km 마일로처럼 써 주세요.
sum_too_long = 식이 너무 깁니다. 숫자와 기호는 { $tokens }개, 괄호는 { $depth }겹까지 쓸 수 있습니다.
sum_too_large = 결과가 너무 커서 계산할 수 없습니다.
sum_by_zero = 0으로는 나눌 수 없습니다.
sum_units_differ = 서로 다른 것을 재는 단위라서 바꿀 수 없습니다.
sum_no_number = 결과가 보통의 수로 나오지 않습니다.
sum_failed = 계산하지 못했습니다: { $cause }
sum_offer = { $sum } 계산하기
sum_total = 합계
sum_that_is = 즉
sum_binary = 윈도우처럼 1,024 단위로 세면
rate_credit = { $date } 환율, Frankfurter 제공
rate_unknown = { $code } 환율은 제공되지 않습니다.
rate_stale = 새 환율을 받지 못해서 마지막으로 저장한 환율을 썼습니다.

## Weather

weather_which_place = 어느 지역에 사세요? 날씨를 알려 드릴 때 쓰도록 기억해 둘게요.
weather_no_home = 사시는 곳을 아직 모릅니다. 지역을 함께 말하거나 “우리 동네는 부산이야”라고 알려 주세요.
weather_home_set = 기본 지역을 { $place }{ PARTICLE($place, "으로/로") } 정했습니다. 바꾸려면 “우리 동네는 …이야”라고 말해 주세요.
weather_home_offer = 기본 지역을 { $place }{ PARTICLE($place, "으로/로") } 정하기
weather_place_unknown = “{ $place }” 지역을 찾지 못했습니다. 가까운 시나 군 이름으로 물어봐 주세요.
weather_out_of_reach = 예보는 { $from }부터 { $to }까지만 있습니다.
weather_offer = { $place } 날씨 보기
weather_credit = 날씨 정보: Open-Meteo.com (CC BY 4.0)
weather_now = 지금
weather_days = { $count }일간
weather_range = { $low } ~ { $high }
weather_chance = 강수 확률 { $percent }%
weather_sky = { $sky ->
    [clear] 맑음
    [partly_cloudy] 구름 조금
    [fog] 안개
    [drizzle] 이슬비
    [rain] 비
    [heavy_rain] 강한 비
    [freezing_rain] 어는 비
    [showers] 소나기
    [snow] 눈
    [heavy_snow] 많은 눈
    [thunderstorm] 뇌우
   *[overcast] 흐림
}
weather_feels = 체감 온도
weather_amount = 강수량
weather_snowfall = 적설량
weather_wind_now = 지금 바람
weather_wind = 최대 풍속
weather_humidity = 습도
weather_uv = 자외선 지수
weather_uv_level = { $index ->
    [0] 0, 낮음
    [1] 1, 낮음
    [2] 2, 낮음
   *[other] { $index }, 선크림을 바르세요
}
weather_sunrise = 일출
weather_sunset = 일몰
weather_raining = 지금 비가 옵니다. 우산을 챙기세요.
weather_snowing = 지금 눈이 옵니다.
weather_rain = { $days } 비가 올 것 같습니다. 우산을 챙기세요.
weather_maybe_rain = { $days } 비가 올 수도 있습니다. 작은 우산을 챙기면 좋겠습니다.
weather_no_rain = 비 소식은 없습니다.
weather_snow = { $days } 눈이 올 것 같습니다.
weather_no_snow = 눈 소식은 없습니다.
weather_storm = { $days } 천둥 번개가 칠 것 같습니다.
weather_no_storm = 천둥 번개 소식은 없습니다.
weather_clothes = { $level ->
    [0] 패딩이나 두꺼운 코트에 목도리와 장갑을 챙기세요.
    [1] 코트나 두툼한 재킷을 입으세요.
    [2] 재킷이나 니트를 입으세요.
    [3] 긴팔이나 얇은 겉옷이면 됩니다.
    [4] 반팔이면 됩니다.
   *[5] 더운 날씨입니다. 반바지에 얇은 옷을 입으세요.
}
