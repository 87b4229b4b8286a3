cure_set_up_model = 모델을 정하려면 `jipsa setup`을 실행하세요.
cure_choose_model = `jipsa setup --model 이름`으로 다른 모델을 고르세요.
cure_enter_key = 키를 입력하려면 `jipsa setup`을 실행하세요.
cure_use_provider = 문장을 그곳에 보내도 된다면 `jipsa setup --provider { $provider }` 명령을 실행하세요.
cure_test_server = 서버를 확인하려면 `jipsa servers test { SHELL($server) }` 명령을 실행하세요.
cure_sign_in = 로그인하려면 `jipsa servers login { SHELL($server) }` 명령을 실행하세요.
cure_enable_server = 켜려면 `jipsa servers enable { SHELL($server) }` 명령을 실행하세요.
cure_edit_server = 그 서버를 고치려면 `jipsa servers edit { SHELL($server) }` 명령을 실행하세요.
cure_allow_private = "allowPrivate"를 켜려면 `jipsa servers edit { SHELL($server) } --allow-private` 명령을 실행하세요.
cure_set_client_id = `jipsa servers edit { SHELL($server) } --client-id ID` 명령을 실행하세요.
cure_accept_tools = `jipsa tools`로 읽어 본 뒤 `jipsa tools --accept { SHELL($server) }` 명령을 실행하세요.
cure_add_folder = { $path ->
        [none] 폴더를 추가하려면 `jipsa index 폴더` 명령을 실행하세요.
       *[other] 그 폴더를 추가하려면 `jipsa index { SHELL($path) }` 명령을 실행하세요.
    }
cure_remove_folder = 목록에서 빼려면 `jipsa folders remove { SHELL($path) }` 명령을 실행하세요.
cure_index = 색인을 끝내려면 `jipsa index`를 실행하세요.
cure_attach = 파일은 `--attach 파일`로 첨부하세요.
cure_replace = 덮어쓰려면 --replace를 붙이세요.
cure_install = { $program } 설치 후 다시 해 보세요.
cure_set_variable = 집사를 실행하는 곳에서 { $name } 변수를 설정하세요.
cure_run_doctor = 고친 뒤 `jipsa doctor`를 다시 실행해 주세요.
cure_run_doctor_online = `jipsa doctor --online`을 실행하세요.
cure_choose_port = 다른 포트를 쓰려면 `jipsa serve --port N` 명령을 실행하세요.
cure_get_token = /mcp의 토큰은 `jipsa token`으로, /api의 토큰은 `jipsa token --api`로 볼 수 있습니다.
cure_rotate_token = 새로 만들려면 `jipsa token --rotate`를 실행하세요. API 토큰이면 --api도 붙이세요.
cure_list_servers = `jipsa servers list`로 확인해 보세요.
cure_list_tools = `jipsa tools`로 확인해 보세요.
cure_list_grants = `jipsa grants`로 확인해 보세요.
cure_list_routines = `jipsa routines list`로 확인해 보세요.
cure_list_folders = `jipsa folders list`로 확인해 보세요.
