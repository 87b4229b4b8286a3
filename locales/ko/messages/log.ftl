log_origin = { $origin ->
       *[rules] 일상 명령
        [model] 모델의 계획
        [routine] 루틴
        [call] 직접 호출
        [mcp] 다른 에이전트
    }
log_decision = { $decision ->
       *[ran] 묻지 않고 실행
        [direct] 바로 실행
        [once] 한 번 허용
        [always] 항상 허용
        [trust] 서버 신뢰
        [declined] 허용 안 함
        [denied] 금지됨
        [refused] 거부됨
        [unanswered] 물었으나 답이 없음
    }
log_ok = 완료했습니다.
log_unfinished = 끝나지 않았습니다. 중지되었거나 아직 실행 중입니다.
log_failed = 실패했습니다({ $code }).
