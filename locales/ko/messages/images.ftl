image_saved = 이미지를 저장했습니다: { $path } (ID { $id })
image_kept = Gemini는 그린 이미지와 요청 문장을 최대 55일 동안 보관합니다. 원하지 않으면 설정 > 모델에서 끄거나 config.toml에 keep_drawings = false를 적어 주세요.
image_help =
    모델: { $model }
    화면 비율: { $ratios }
    생각 수준: { $levels }
    편집할 수 있는 파일: { $most }MB 이하의 PNG, JPEG, WebP
    저장 폴더: { $folder }
image_key_missing = 이미지에 쓸 API 키가 없습니다.
    .hint = 그림에는 Gemini나 OpenAI 키가 필요하며, GEMINI_API_KEY나 OPENAI_API_KEY에 넣어도 됩니다. 키는 입력할 때 정한 주소로만 보냅니다.
image_model_invalid = '{ $value }'{ PARTICLE($value, "은/는") } 이미지 모델이 아닙니다.
    .hint = gemini:이름 또는 openai:이름 형식으로 적어 주세요.
image_url_invalid = 이미지 제공자 주소 '{ $url }'{ PARTICLE($url, "은/는") } http나 https URL이 아닙니다.
image_prompt_empty = 설명이 비어 있습니다.
    .hint = 무엇을 그리거나 바꿀지 알려 주세요.
image_ratio_invalid = '{ $value }'{ PARTICLE($value, "은/는") } 쓸 수 없는 화면 비율입니다. 가능한 비율: { $known }
image_file_invalid = { $path } 파일은 PNG, JPEG, WebP 이미지가 아니라서 올리지 않았습니다.
image_file_damaged = { $path } 파일이 손상되어 위치 등의 정보를 지울 수 없어서 올리지 않았습니다.
    .hint = 파일을 열어 사본으로 저장한 뒤 편집해 주세요.
image_file_large = { $path } 파일은 { $most }MB보다 커서 올리지 않았습니다.
    .hint = 더 작은 사본을 만들어 편집해 주세요.
image_id_unknown = 그런 ID의 이미지를 모릅니다.
    .hint = 이미지 도구가 준 interaction_id를 쓰거나, edit_local_image로 파일을 편집해 주세요.
image_gone = 제공자에게 그 이미지가 남아 있지 않고, { $path } 파일도 없습니다.
    .hint = 파일을 옮겼다면 edit_local_image로 편집해 주세요.
image_bad_key = { $provider }에서 API 키가 올바르지 않다고 합니다.
    .hint = 키를 환경 변수에 넣었다면 그 값을 확인해 주세요.
image_quota_spent = { $provider }의 이미지 사용 한도나 크레딧을 다 썼습니다.
    .hint = 다시 시도해도 같습니다. 요금제와 결제 정보를 확인해 주세요.
image_rate_limited = { $provider }의 요청 속도 한도에 걸렸습니다.
    .hint = 1분 뒤에 다시 시도해 주세요.
image_failing = { $provider } 서버가 붐비거나 오류가 났습니다(HTTP { $status }).
    .hint = 요금이 청구되었을 수 있어 다시 보내지 않았습니다. 잠시 뒤에 시도해 주세요.
image_blocked = { $provider }의 안전 필터가 이 이미지를 차단했습니다.
    .hint = 같은 요청은 다시 차단됩니다. 다른 내용으로 요청해 주세요.
image_missing = { $provider }의 응답에 이미지가 없습니다.
    .hint = 요금이 청구되었을 수 있어 다시 보내지 않았습니다. 다른 말로 요청해 보세요.
image_declined = { $provider }에서 이미지 없이 이렇게 답했습니다: { $words }
    .hint = 요금이 청구되었을 수 있어 다시 보내지 않았습니다. 다른 말로 요청해 보세요.
image_model_unknown = 이미지 모델 { $model }{ PARTICLE($model, "을/를") } 찾을 수 없습니다.
    .hint = config.toml의 image_model에 다른 모델을 적어 주세요.
image_rejected = { $provider }에서 요청을 받지 않았습니다(HTTP { $status }): { $cause }
image_unreachable = { $provider }에 연결하지 못했습니다: { $cause }
    .hint = 요청은 전송되지 않았습니다. 네트워크를 확인하고 다시 시도해 주세요.
image_unanswered = { $provider }의 응답을 끝까지 받지 못했습니다: { $cause }
    .hint = 요금이 청구되었을 수 있어 다시 보내지 않았습니다.
