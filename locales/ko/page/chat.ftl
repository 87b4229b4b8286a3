## The sidebar

sidebar_label = 대화 목록
sidebar_menu = 메뉴
sidebar_new = 새 대화
sidebar_search = 대화 검색
sidebar_none = 나눈 대화가 여기에 쌓입니다.
sidebar_no_match = 그 말이 들어간 대화가 없습니다.
sidebar_states =
    .waiting = 답을 기다리는 중
    .working = 처리 중
sidebar_reading = 파일을 읽는 중…
sidebar_skip = 입력 칸으로 건너뛰기

## A conversation

chat_greeting = 무엇을 도와드릴까요?
chat_examples = 이렇게 말해 보세요
chat_rename = 이름 바꾸기
chat_name = 이름
chat_bad_name = 이름에는 글자나 숫자가 있어야 합니다.
chat_export = 내보내기
chat_delete = 삭제
chat_delete_title = 이 대화를 삭제할까요?
chat_delete_why = ‘{ $name }’ 대화의 모든 내용을 지웁니다. 되돌릴 수 없습니다.
chat_earlier = 이전 내용 보기
chat_you = 나
chat_open_main = 큰 창에서 열기
chat_drop = 놓으면 첨부됩니다
export_unfinished = 이 답변은 끝까지 작성되지 않았습니다.
export_picture_gone = { $name } 이미지를 읽지 못했습니다.

## Sentences to try. Each must work as it is written

examples_downloads = 다운로드 폴더에 뭐 있어?
examples_count = PDF 파일 몇 개 있어?
examples_folder = 홈 폴더 열어줘
examples_programs = 설치된 프로그램 보여줘
examples_music = 유튜브에서 재즈 틀어줘
examples_summary = 가장 최근 문서 요약해줘

## The message box

composer_label = 메시지
composer_placeholders =
    .empty = 시킬 일이나 파일 이름을 입력하세요
    .attached = 첨부한 내용으로 무엇을 할지 적어 주세요
    .editing = 어떻게 고칠지 적어 주세요
composer_editing_why = 사진은 고칠 수만 있고 읽지는 못합니다. 이미지 제공사로 전송되며 요금이 듭니다.
composer_one_picture = 사진은 한 번에 하나만 고칠 수 있어 { $name } 파일은 뺐습니다.
composer_not_a_document = { $name } 같은 사진은 읽지 못합니다. 문서를 골라 주세요.
composer_as_text = 메시지에 넣기
composer_editing = { $name } 고치기
composer_send = 보내기
composer_stop = 중지
composer_attach = 파일 첨부
composer_pasted = 붙여 넣은 글
composer_reading = { $name } 읽는 중…
composer_too_large = { $name }의 크기가 { $megabytes }MB를 넘습니다.
composer_files = 일치하는 파일
composer_files_hint = ↑↓로 고르고 Enter로 열기
composer_tools = 도구
composer_some_tools = 도구 { $count }/{ $of }
composer_tools_title = 이 대화에서 쓸 도구
composer_done = 완료

## A turn

turn_planning = 계획을 세우는 중…
turn_working = 처리하는 중…
turn_calls = { $count ->
    [0] 모델 호출 없음
   *[other] 모델 호출 { $count }번
}
turn_offer = 이 뜻인가요?
turn_retry = 다시 시도
turn_routine = 루틴으로 저장
turn_routine_name = 루틴 이름
turn_routine_why = 이 이름을 말하면 같은 일을 바로 다시 합니다.
turn_routine_replace = 덮어쓰기
turn_routine_saved = ‘{ $name }’ 루틴을 저장했습니다. 이름을 말하면 실행합니다.
turn_args = 입력값
turn_result = 결과
turn_states =
    .waiting = 대기 중
    .running = 실행 중
    .ok = 완료
    .failed = 실패
    .skipped = 실행 안 함
    .unfinished = 시작한 뒤에 멈춰서 이미 반영되었을 수 있음
turn_stopped = 중지했습니다.
turn_notes = 주석
turn_details = 자세히
turn_lost = 일을 마치기 전에 집사가 꺼졌습니다.

## Questions to the user

question_title = 이 일을 해도 될까요?
question_no_args = 입력값이 없습니다.
question_answers =
    .once = 이번만 허용
    .always = 항상 허용
    .trust = 이 서버 신뢰
    .no = 허용 안 함
question_asks = ‘{ $server }’ 서버의 질문
question_accept = 보내기
question_agree = 계속
question_decline = 거절
question_choose = 고르세요
question_at_least = { $count }개 이상 고르세요.
question_at_most = { $count }개까지만 고를 수 있습니다.

## Files, videos and pictures

things_open = 열기
things_open_named = { $name } 열기
things_reveal = 폴더에서 보기
things_open_anyway = 그래도 열기
things_may_run = 이 파일을 열까요?
things_guesses = 아래는 그나마 가까운 파일로, 추측일 뿐입니다:
things_sources = 출처
things_away = 지금은 없음: 삭제되었거나 드라이브가 빠져 있음
things_more_files = 맞는 파일이 { $count }개 더 있습니다.
things_play = { $title } 재생
things_play_from = { $time }부터 재생
things_player = 영상 플레이어
things_views = { $count ->
    [1] 조회수 { $count }회
   *[other] 조회수 { $short }회
}
things_picture = 만든 이미지
things_edit = 이 이미지 고치기
