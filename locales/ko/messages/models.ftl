unknown_provider = '{ $name }'{ PARTICLE($name, "은/는") } 알 수 없는 제공자입니다.
    .hint = 모델은 제공자:이름 형식으로 적습니다. 제공자: { $known }
model_name_missing = { $provider }에는 모델 이름이 필요합니다. 예: { $provider }:이름
model_url_missing = 호환 서버에는 주소가 필요합니다.
    .hint = 모델을 정할 때 주소도 적거나 JIPSA_MODEL_URL을 설정해 주세요.
model_url_invalid = 모델 주소 '{ $url }'{ PARTICLE($url, "은/는") } http나 https URL이 아닙니다.
model_timeout_invalid = JIPSA_MODEL_TIMEOUT은 초 단위 정수여야 합니다. 지금 값: '{ $value }'
model_key_missing = { $host }에 쓸 { $provider } API 키가 없습니다. 키는 입력할 때 정한 주소로만 보냅니다.
model_key_malformed = { $provider } API 키에 공백이나 쓸 수 없는 글자가 있습니다.
    .hint = 키를 다시 복사해 주세요.
model_bad_key = { $given ->
        [none] { model_key_missing }
       *[sent] { $provider }에서 API 키가 올바르지 않다고 합니다.
    }
model_quota_spent = { $provider } 사용 한도나 크레딧을 다 썼습니다.
    .hint = 요금제를 확인하거나 다른 제공자를 골라 주세요.
model_rate_limited = { $provider }의 요청 속도 한도에 걸렸습니다.
    .hint = { $seconds }초 뒤에 다시 시도해 주세요.
model_overloaded = { $provider } 서버가 붐비거나 오류가 났습니다(HTTP { $status }).
    .hint = 잠시 뒤에 다시 시도해 주세요.
model_unknown = { $model } 모델을 찾을 수 없습니다.
model_refused = 모델이 요청을 거절했습니다: { $cause }
model_rejected = { $model }에서 요청을 받지 않았습니다: { $cause }
model_unreachable = { $model }에 연결하지 못했습니다: { $cause }
    .hint = 네트워크나 모델 서버가 켜져 있는지 확인해 주세요.
model_unreadable = { $model }에서 온 응답을 읽을 수 없습니다.
    .hint = 모델 주소를 확인해 주세요.
model_reply_empty = { $model }에서 빈 응답이 왔습니다.
    .hint = 대화용 모델인지, 서버가 그 모델을 불러왔는지 확인해 주세요.
model_broke_off = { $model }의 응답이 중간에 끊겼습니다{ $cause ->
        [none] {"."}
       *[other] : { $cause }
    }
model_timed_out = { $model } 모델이 { $seconds }초 동안 응답하지 않아 시간이 초과되었습니다.
    .hint = 느린 모델이라면 config.toml의 model_timeout을 늘려 주세요.
setup_found_key = { $variable }에서 { $provider } 키를 찾았습니다. 이 키를 쓰면 입력한 문장과 답에 필요한 구절이 { $provider }에 전송됩니다.
setup_ask_found_key = 이 키를 쓸까요? (y/N):
setup_ask_other_key = { $variable }의 키를 쓰려면 Enter를 누르고, 다른 키를 쓰려면 붙여 넣으세요(화면에는 보이지 않습니다):
