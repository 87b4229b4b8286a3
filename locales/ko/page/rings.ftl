rings = 울린 알림
ring_snooze = 10분 뒤 다시 알림
ring_snoozed = 10분 뒤에 다시 알려 드립니다.
ring_dismiss = 닫기
ring_dismiss_all = { $count }개 모두 닫기
ring_show = 보기
ring_answer = 답하기
