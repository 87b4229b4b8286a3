focused = { $name } 창으로 전환했습니다.
focus_opened_again = { $name }{ PARTICLE($name, "은/는") } 실행 중이지만 여기서는 창이 보이지 않아 다시 열었습니다. 새 창이 뜰 수 있습니다.
focus_refused = { $name } 창을 요청했지만 시스템이 앞으로 가져오지 않았습니다.
    .hint = 작업 표시줄에서 찾아보세요.
clipboard_holds =
    클립보드의 내용입니다:
    { $text }
clipboard_empty = 클립보드에 글이 없습니다.
clipboard_too_long = 클립보드의 글이 너무 깁니다. 한도는 { $limit }자입니다.
clipboard_written = 복사했습니다: { $text }
clipboard_cleared = 클립보드를 비웠습니다.
clipboard_offer = "{ $text }" 글자 그대로 복사
clipboard_unchanged = 클립보드가 바뀌지 않았습니다. 다른 프로그램이 클립보드를 관리하고 있을 수 있습니다.
no_clipboard = 여기서는 클립보드를 쓸 수 없습니다.
    .hint = 로그인한 데스크톱이 있어야 합니다.
nothing_to_copy = 바로 앞의 답에는 복사할 글이 없습니다.
    .hint = "안녕하세요" 클립보드에 복사해줘처럼 복사할 글을 알려 주세요.
screenshot_saved = 스크린샷을 저장했습니다: { $path }
no_screen = 여기서는 화면을 볼 수 없습니다. 화면이 잠겨 있을 수 있습니다.
screen_not_permitted = macOS가 화면을 보도록 허용하지 않습니다.
    .hint = 시스템 설정 > 개인정보 보호 및 보안 > 화면 기록에서 집사나 집사를 실행한 터미널을 허용해 주세요.
no_screenshot_portal = Wayland에서는 데스크톱만 스크린샷을 찍을 수 있는데, 이 데스크톱에는 그 기능이 없습니다.
screenshot_refused = 데스크톱이 스크린샷을 허용하지 않았습니다.
    .hint = 데스크톱이 물을 때 허용하거나, 개인정보 설정에서 스크린샷을 허용해 주세요.
why_restart = 컴퓨터를 다시 시작합니다. 저장하지 않은 작업을 잃을 수 있습니다.
why_shut_down = 컴퓨터를 끕니다. 저장하지 않은 작업을 잃을 수 있습니다.
power_offer_sleep = 컴퓨터 절전
power_offer_shut_down = 컴퓨터 끄기
power_locked = 화면을 잠갔습니다.
power_sleeping = 컴퓨터에 절전을 요청했습니다.
power_restarting = 컴퓨터에 다시 시작을 요청했습니다.
power_shutting_down = 컴퓨터에 종료를 요청했습니다.
lock_unseen = 화면 잠금을 요청했지만 잠기는 것을 확인하지 못했습니다. 화면 잠금 프로그램이 없을 수 있습니다.
    .hint = 자리를 비우기 전에 직접 잠가 주세요.
no_power_manager = 이 컴퓨터에는 절전, 다시 시작, 종료 요청을 받아 줄 서비스가 없습니다.
microphone_muted = 마이크가 꺼져 있습니다.
microphone_on = 마이크가 켜져 있습니다.
microphone_unchanged = 상태가 바뀌지 않은 마이크가 있습니다.
    .hint = 마이크를 쓰는 프로그램이나 소리 설정에서 바꿔 주세요.
no_microphone = 마이크를 찾지 못했습니다.
status_no_battery = 이 컴퓨터에서는 배터리를 찾지 못했습니다.
status_charging = 배터리는 { $percent }%이고, 충전 중입니다.
status_plugged_in = 배터리는 { $percent }%입니다. 전원은 연결되어 있고, 충전 중은 아닙니다.
status_draining = 배터리는 { $percent }%이고, 전원은 연결되어 있지 않습니다.
status_lasting =
    { $hours ->
        [0] 배터리는 { $percent }%이고, 약 { $minutes }분 쓸 수 있습니다.
       *[other] 배터리는 { $percent }%이고, 약 { $hours }시간 { $minutes }분 쓸 수 있습니다.
    }
status_disk = { $path } 디스크는 { $total } 중 { $free } 남았습니다({ $percent }% 사용).
status_memory = 메모리는 { $total } 중 { $used }를 쓰고 있고, { $free } 남았습니다.
status_processor = CPU 사용률은 { $percent }%입니다.
status_muted = 음소거 상태이고, 볼륨은 { $level }%입니다.
status_unknown = 시스템이 그 정보를 알려 주지 않습니다.
