## Ringing

nothing_will_ring = 집사가 켜져 있어야 제때 알릴 수 있는데, 백그라운드에 남아 있지 못했습니다. 집사 앱이나 페이지를 열어 두세요.
reminders_unserved = 남아 있는 알림이 있습니다. 집사를 다시 켜기 전에는 울리지 않습니다.
ring_timer = 타이머가 끝났습니다
ring_alarm = 알람
ring_reminder = 알림
ring_late = { $what } (놓친 알림: { $when })
ring_done = 예약한 일을 했습니다
ring_failed = 예약한 일을 하지 못했습니다
ring_waiting = 예약한 일이 답을 기다리고 있습니다
ring_waiting_where = “{ $conversation }” 대화를 열고 다시 시도해 주세요.
ring_not_run = { $when }에 집사나 컴퓨터가 꺼져 있어서 실행하지 않았습니다
ring_many = 알림이 { $count }개 더 있습니다
ring_snooze = { $minutes }분 뒤 다시 알림
ring_dismiss = 닫기
ring_gone = 그 알림은 더 이상 남아 있지 않습니다.

## Scheduled commands

scheduled_conversation = 예약 실행
scheduled = { $when }에 "{ $command }" 명령을 실행하겠습니다.
why_scheduled = { $when }에 다시 묻지 않고 실행합니다.
schedule_past = 이미 지난 시각입니다. 더 나중 시각을 말해 주세요.
schedule_needs_context = 이 대화의 내용이나 첨부 파일이 필요한 일이라서 예약할 수 없습니다.
schedule_exposed = 외부 글이 계획에 영향을 주었을 수 있어 예약하지 않았습니다.
    .hint = 원하시면 그 일만 따로 말씀해 주세요.
