cannot_start = 집사를 시작하지 못했습니다: { $cause }
terminal_failed = 터미널에서 오류가 났습니다: { $cause }
line_not_utf8 = 입력한 줄이 UTF-8 텍스트가 아닙니다.
line_too_long = 입력한 줄이 너무 깁니다. 한 줄은 { $megabytes } MB까지 읽을 수 있습니다.
planning = 계획하는 중…
chat_welcome = 대화 이름은 { $name }입니다. Ctrl-C는 하던 일을 취소하고, Ctrl-D는 대화를 끝냅니다.
answer_once = 이번만 허용
answer_always = 항상 허용
answer_trust = 이 서버 신뢰
answer_no = 거절
tool_changed = 바뀜. 내용에 동의하면 실행하세요: jipsa tools --accept { SHELL($server) }
grants_none = 허용해 둔 것이 없습니다.
grants_revoked = 허용 { $count }건을 철회했습니다.
grant_tool = 묻지 않고 실행
grant_flow = { $source }에서 나온 글을 받을 수 있음
grant_trust = 신뢰함
grant_allow = 서버 설정에 따라 묻지 않고 실행
grant_trusted = 서버 설정에 따라 신뢰함
grant_server_off = 서버를 켜면 다시 적용됨
grant_server_missing = 서버가 설정에 없어 쓰이지 않음
grant_set_to_ask = 도구를 묻도록 설정한 동안에는 쓰이지 않음
grant_denied = 도구를 금지한 동안에는 쓰이지 않음
grant_asks_to_replace = 파일을 덮어쓰기 전에는 계속 물어봄
grant_lapsed = 도구가 바뀌어 효력이 없어짐
conversations_none = 대화가 없습니다.
conversation_removed = '{ $name }' 대화를 지웠습니다.
log_empty = 기록이 없습니다.
log_erased = 기록 { $count }건을 지웠습니다.
pipe_ignored = 파이프로 넘긴 내용은 읽지 않았습니다. 그 내용에 대해 물으려면 명령에 `--attach -`를 붙이세요.
routines_none = 저장한 루틴이 없습니다.
routine_saved = 저장했습니다. 이름을 말하면 실행합니다: jipsa ask { SHELL($name) }
routine_replaced = 전에 있던 '{ $name }' 루틴을 바꿔 저장했습니다.
matching_files = 맞는 파일입니다:
ask_forgotten = 집사에게 하는 말이라면 이렇게 실행하세요: jipsa ask { SHELL($sentence) }
routine_removed = '{ $name }' 루틴을 지웠습니다.
routine_exposed = 외부에서 온 글을 읽고 만든 단계라 매번 묻습니다. 내용이 맞으면 실행하세요: jipsa routines approve { SHELL($name) }
setup_providers =
    어느 제공자의 모델을 쓸까요?
      1) gemini      Google, 무료 사용량 있음
      2) openai
      3) anthropic
      4) groq        무료 사용량 있음
      5) ollama      이 컴퓨터에서 실행, 키 필요 없음
      6) compatible  OpenAI 호환 서버
setup_ask_provider = 제공자(1-6):
setup_ask_url = 서버 URL(예: http://127.0.0.1:8080/v1):
setup_ask_model = 모델 이름:
setup_ask_key =
    API 키는 { $page } 에서 받을 수 있습니다.
    키를 붙여 넣고 Enter를 누르세요. 화면에는 보이지 않습니다:
setup_ask_optional_key = API 키를 붙여 넣으세요. 필요 없으면 그냥 Enter를 누르세요:
setup_needs_provider = 터미널이 없어 제공자를 물어볼 수 없습니다.
    .hint = { $found ->
        [key] { $variable }에서 { $provider } 키를 찾았습니다. 이 키를 쓰려면 이렇게 실행하세요: jipsa setup --provider { $provider }
       *[none] 이렇게 실행하세요: jipsa setup --provider 이름 --key-stdin
    }
setup_trying = { $model } 확인 중…
setup_done = { $model } 모델이 잘 작동합니다. 이제 이 모델을 씁니다.
setup_done_keychain = { $model } 모델이 잘 작동합니다. 키는 키체인에 저장했습니다.
setup_done_file = { $model } 모델이 잘 작동합니다. 키체인이 없어서 키는 본인만 읽을 수 있는 { $path } 파일에 저장했습니다.
consent_private_needed = "allowPrivate"가 필요합니다: jipsa servers edit { SHELL($server) } --allow-private
server_added = { $server } 서버를 추가했습니다. 확인해 보세요: jipsa servers test { SHELL($server) }
server_added_disabled = { $server } 서버를 꺼진 채로 추가했습니다. 켜려면: jipsa servers enable { SHELL($server) }
servers_none = 서버가 없습니다. `jipsa servers add`나 `jipsa servers import`로 추가해 보세요.
test_resources = 리소스도 있습니다: jipsa servers resources { SHELL($server) }
test_prompts = 프롬프트도 있습니다: jipsa servers prompts { SHELL($server) }
edit_needs_change = 서버 이름과 바꿀 내용을 적거나 { $path } 파일을 직접 고쳐 주세요.
    .hint = `jipsa servers edit --help`를 참고하세요.
client_unintelligible = 표준 입력으로 들어온 내용이 MCP 세션의 시작이 아닙니다: { $cause }
    .hint = `jipsa mcp`는 다른 에이전트가 실행하는 명령입니다. `jipsa connect`를 참고해 주세요.
approval_needed = { $tool } 실행에는 사용자의 승인이 필요한데, 이 클라이언트로는 물어볼 수 없습니다. { $why }
    .hint = 사용자가 `jipsa call`로 직접 실행할 수 있습니다.
connect_paste = 아래 내용을 { $path } 에 넣거나, --write를 붙여 주세요.
connect_stdio_only = Claude Desktop의 설정 파일에는 로컬 서버만 넣을 수 있습니다.
    .hint = --http를 빼 주세요.
offer_keys = 맞으면 Enter를 누르고, 아니면 다시 입력하세요.
question_unanswered = 아직 아무것도 하지 않았습니다. 한 문장으로 다 말하거나 `jipsa chat`을 쓰세요.
