## Timers, alarms and reminders

reminder_kind =
    { $kind ->
        [timer] 타이머
        [alarm] 알람
        [plan] 예약한 명령
       *[reminder] 알림
    }
reminder_named = '{ $text }' { $name }
timer_of_length = { $length } 타이머
reminder_set = { $name }{ PARTICLE($name, "을/를") } 맞췄습니다: { $when }
reminder_changed = { $name }{ PARTICLE($name, "을/를") } 바꿨습니다: { $when }
reminder_snoozed = { $name }{ PARTICLE($name, "을/를") } 미뤘습니다: { $when }
reminder_restored = { $name }{ PARTICLE($name, "을/를") } 되살렸습니다: { $when }
reminder_cancelled = { $name }{ PARTICLE($name, "을/를") } 취소했습니다: { $when }
reminders_and_more = 그 밖에 { $count }개가 더 있습니다.
reminder_when_soon = { $moment }, { $left } 뒤
reminder_when_repeating = { $rule }, { $moment }부터
reminder_line = { $name } ({ $when })
reminders_listed =
    { $count ->
        [0] { $days ->
            [none] 맞춰 둔
           *[other] { $days }에 맞춰 둔
        } { $kind ->
            [timer] 타이머가
            [alarm] 알람이
            [plan] 예약이
           *[reminder] 알림이
        } 없습니다.
       *[other] { $days ->
            [none] 앞으로
           *[other] { $days }
        } 예정된 것:
    }
reminders_none_matching = '{ $query }'에 관한 알림이 없습니다.
reminder_days = { $first }~{ $last }
reminder_past = { $when }{ PARTICLE($when, "은/는") } 이미 지난 시각이어서 맞추지 않았습니다.
    .hint = 앞으로 올 시각을 말해 주세요.
reminder_never = 그 반복 규칙으로는 앞으로 울릴 때가 없어서 맞추지 않았습니다.
reminder_unknown = 울리기를 기다리는 것 중에 { $id }번은 없습니다.
reminder_not_found = 맞춰 둔 것 중에 그런 것이 없습니다.
    .hint = "알림 목록"이라고 하면 모두 보여 드립니다.
reminder_cannot_skip = 반복되는 것은 바로 다음 차례만 건너뛸 수 있습니다.
    .hint = 아예 없애려면 날짜 없이 취소해 주세요.
reminder_dismissed = { $name }{ PARTICLE($name, "을/를") } 껐습니다. 취소한 것은 없습니다.
reminder_none_ringing = 방금 울린 것이 없습니다.
reminder_none_rang = 최근에 울린 것이 없어서 미룰 것이 없습니다.
reminder_day_invalid = '{ $day }'{ PARTICLE($day, "은/는") } 2027-03-15 같은 날짜가 아닙니다.
reminder_ask_length = 몇 분으로 맞출까요?
reminder_ask_clock = 몇 시에 맞출까요?
reminder_ask_when = 언제 알려 드릴까요?
reminder_ask_all = 언제, 무엇을 알려 드릴까요?
reminder_ask_past = 이미 지난 시각입니다. 언제로 맞출까요?
reminder_ask_unclear = 어느 때를 말씀하시는지 모르겠습니다. 언제로 맞출까요?
reminder_offer = 알림 맞추기
reminder_offer_list = 알림 보기
reminder_offer_change = 그에 관한 알림 옮기기
reminder_offer_cancel = 그에 관한 알림 취소하기
agenda_which =
    어느 것인가요? 번호로 답해 주세요.
    { $choices }
agenda_nothing_to_bring_back = 최근에 취소하거나 끝낸 것 중에 그런 것이 없습니다.
agenda_nothing_to_undo = 되돌릴 수 있는 것이 없습니다.
agenda_text_empty = 적어 둘 내용이 없습니다.
agenda_cancel = 취소
agenda_done = 완료
agenda_remove = 지우기
agenda_forget = 잊기
agenda_bring_back = 되살리기

## Notes and lists

list_title =
    { $key ->
        [todo] 할 일 목록
        [shopping] 장보기 목록
        [notes] 메모
       *[other] '{ $name }' 목록
    }
note_added = { $list }에 추가했습니다: { $text }
note_already = { $list }에 이미 있습니다: { $text }
note_finished = { $list }에서 뺐습니다: { $text }
note_restored = { $list }에 되살렸습니다: { $text }
note_unknown = { $id }번 메모는 없습니다.
notes_none = 아직 메모나 목록이 없습니다.
notes_none_in = { $list }에 아직 아무것도 없습니다.
notes_none_matching = '{ $query }'에 관한 메모가 없습니다.
note_ask_text = 무엇을 적을까요?
note_offer_finish = 목록에서 빼기: { $text }
note_offer = { $list }에 추가하기

## Memories

memory_kept = 기억해 두겠습니다: { $text }
memory_forgotten = 잊었습니다: { $text }
memory_unknown = { $id }번 기억은 없습니다.
memories_listed =
    { $count ->
        [0] 아직 기억해 달라고 하신 것이 없습니다.
       *[other] 이렇게 말씀하셨습니다:
    }
memories_none_matching = '{ $query }'에 관해 기억하는 것이 없습니다.
memory_offer = 기억해 두기
memory_offer_forget = 잊기: { $text }
memory_ask_text = 무엇을 기억할까요?
why_agent_briefs = 다른 에이전트가 이 내용을 기억시키려고 합니다. 앞으로 사용자가 직접 한 말처럼 모델에 전달됩니다.
why_result_briefs = 사용자가 한 말이 아니라 결과에서 가져온 글입니다. 앞으로 사용자가 직접 한 말처럼 모델에 전달됩니다.
why_reschedules = 예약한 명령입니다. 때가 되면 다시 묻지 않고 실행합니다.
why_forgets_many = 기억 { $count }개를 지웁니다.
