opened = { $name }{ PARTICLE($name, "을/를") } 열었습니다.
closed = { $name }{ PARTICLE($name, "을/를") } 닫았습니다.
closed_to_tray = { $name } 창은 닫혔지만 백그라운드에서 계속 실행 중입니다.
close_waiting = { $name }에 닫기를 요청했지만 아직 열려 있습니다. 저장할지 묻고 있을 수 있습니다.
no_window = 창 없이 백그라운드에서 실행 중이라 그대로 두었습니다. 트레이 아이콘에서 종료하거나 강제 종료를 요청해 주세요.
not_running = { $name }{ PARTICLE($name, "은/는") } 실행 중이 아닙니다.
several_running = 그런 프로그램이 여럿 실행 중입니다: { $programs }
    .hint = 어느 것을 닫을지 말해 주세요.
cannot_ask_to_close = Wayland에서는 이 프로그램의 창을 볼 수 없고, 닫기를 요청할 다른 방법도 없습니다.
    .hint = 직접 닫거나 강제 종료해 주세요. 강제 종료하면 저장하지 않은 작업을 잃습니다.
windows_unseen = 여기서는 그 프로그램의 창이 보이지 않아 그대로 두었습니다. 터미널 안이나 다른 화면에 있을 수 있습니다.
    .hint = 직접 닫거나 강제 종료해 주세요. 강제 종료하면 저장하지 않은 작업을 잃습니다.
opened_window_gone = 열려 있는 { $name } 창 중에 방금 제가 연 것이 없어서 아무것도 닫지 않았습니다.
    .hint = 창을 모두 닫으려면 "{ $name } 닫아줘"라고 말해 주세요.
opened_window_unclear = { $name } 창 중 어느 것을 제가 열었는지 알 수 없어서 닫지 않았습니다.
    .hint = 창을 모두 닫으려면 "{ $name } 닫아줘"라고 말해 주세요.
window_shares_process = { $name }{ PARTICLE($name, "을/를") } 강제 종료하면 다른 창도 함께 닫힐 수 있어 그대로 두었습니다.
    .hint = 강제 종료 말고 그냥 닫아 달라고 말해 주세요.
why_older_windows = 제가 열기 전부터 열려 있던 { $name } 창 { $count }개도 함께 닫힙니다.
why_agent_destroys = 다른 에이전트의 요청이며, 작업하던 내용을 잃을 수 있습니다.
why_agent_spending = 다른 에이전트가 묻지 않고 유료 호출을 { $count }번 했습니다. 허용하면 이번 호출과 그 뒤 몇 번이 실행됩니다. 더 묻지 않게 하려면 config.toml의 [permissions] 아래에 { $tool } = "allow"를 적으세요.
start_failed = 확인해 보니 { $name }{ PARTICLE($name, "은/는") } 열리지 않았습니다. 시작한 직후에 실패했습니다({ $cause }).
start_found_no_handler = 확인해 보니 { $name }{ PARTICLE($name, "은/는") } 열리지 않았습니다. 이런 종류를 여는 프로그램이 정해져 있지 않습니다.
    .hint = 시스템 설정에서 기본 프로그램을 골라 주세요.
it_unclear = 어느 프로그램을 말씀하시는지 모르겠습니다.
program_not_found = '{ $name }' 프로그램을 찾지 못했습니다.
    .hint = 설치된 프로그램 목록에서 이름을 확인해 보세요.
program_not_sure = '{ $name }' 프로그램을 찾지 못했습니다. 비슷한 이름: { $near }
programs_listed =
    { $count ->
        [0] 해당하는 프로그램이 없습니다.
       *[other] 프로그램 { $count }개: { $names }
    }
launch_burst = { $name }{ PARTICLE($name, "을/를") } 방금 여러 번 열어서 더 열지 않았습니다.
    .hint = 정말 더 필요하면 { $seconds }초 뒤에 다시 요청해 주세요.
not_a_web_address = '{ $url }'{ PARTICLE($url, "은/는") } http나 https 주소가 아니어서 열지 않았습니다.
folder_not_found = '{ $name }' 폴더를 찾지 못했습니다.
    .hint = 전체 경로를 알려 주세요.
several_folders =
    '{ $name }' 폴더가 여러 개 있습니다:
    { $paths }
    .hint = 원하는 폴더의 경로를 알려 주세요.
volume = 볼륨은 { $level }%입니다.
muted = 음소거 상태입니다.
level_missing = set_volume에는 0부터 100까지의 level이 필요합니다.
media_playing = 재생합니다.
media_paused = 일시 정지했습니다.
media_toggled = 재생과 일시 정지를 전환했습니다.
media_next = 다음 곡으로 넘겼습니다.
media_previous = 이전 곡으로 돌아갔습니다.
media_unchanged = 플레이어에 요청했지만 상태가 바뀌지 않았습니다.
media_key_pressed = 미디어 키를 눌렀습니다. 이 시스템은 무엇이 재생 중인지 알려 주지 않아 결과는 확인하지 못했습니다.
media_silent = 재생 중인 것이 없어서 멈출 것이 없습니다.
media_output_in_use = 소리를 쓰고 있는 프로그램이 있어, 재생 키가 오히려 멈출 수 있으므로 누르지 않았습니다. 소리가 나지 않으면 재생과 일시 정지를 전환해 달라고 말해 주세요.
no_handler = 이런 종류를 여는 프로그램이 정해져 있지 않습니다.
    .hint = 시스템 설정에서 기본 프로그램을 골라 주세요.
no_player = 실행 중인 미디어 플레이어가 없습니다.
no_sound_server = 이 컴퓨터의 소리 시스템에 연결할 수 없어 소리를 확인하거나 바꿀 수 없습니다.
    .hint = 다른 프로그램에서 소리가 나는지 확인해 주세요. PulseAudio나 PipeWire가 켜져 있어야 합니다.
no_sound_device = 쓸 수 있는 스피커나 마이크를 찾지 못했습니다.
    .hint = 장치를 연결하거나 시스템의 소리 설정에서 골라 주세요.
keys_not_permitted = macOS가 미디어 키 입력을 허용하지 않습니다.
    .hint = 시스템 설정 > 개인정보 보호 및 보안 > 손쉬운 사용에서 집사나 집사를 실행한 터미널을 허용해 주세요.
command_missing = `{ $command }` 명령이 설치되어 있지 않습니다.
desktop_failed = 데스크톱에서 실행하지 못했습니다: { $cause }
desktop_unsupported = 데스크톱 제어는 Windows, macOS, Linux에서만 됩니다.
