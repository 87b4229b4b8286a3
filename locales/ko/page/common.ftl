name = 집사
just_now = 방금
back = 뒤로
cancel = 취소
close = 닫기
copy = 복사
copied = 복사했습니다
next = 계속
remove = 삭제
remove_named = { $name } 삭제
save = 저장
show_all = 모두 보기
show_more = { $count }개 더 보기
optional = { $label } (선택)
milliseconds = { $count }ms
seconds = { NUMBER($count, minimumFractionDigits: 1, maximumFractionDigits: 1) }초

## The connection to the service

connection_down = 집사가 꺼져 있습니다. 다시 실행하면 이 화면이 알아서 이어집니다.
connection_signed_out = 집사를 실행해 주세요
connection_signed_out_why = 이 화면은 한 번만 쓸 수 있는 링크로 로그인합니다. 집사 앱을 켜거나 터미널에서 ‘jipsa’를 실행하면 로그인된 화면이 열립니다.
connection_broken = 설정을 읽을 수 없습니다
connection_picture_lost = { $name } 사진을 다시 첨부해 주세요. 사진은 보내기 전에는 보관하지 않습니다.
connection_retry = 다시 시도
