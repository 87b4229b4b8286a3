## General

settings_title = 설정
settings_sections =
    .general = 일반
    .model = 모델
    .folders = 폴더
    .routines = 루틴
    .log = 기록
    .agents = 다른 에이전트
settings_language = 언어
settings_automatic = 자동
settings_language_why = 자동으로 두면 입력하신 언어로 답합니다.
settings_theme = 화면
settings_themes =
    .system = 자동
    .light = 밝게
    .dark = 어둡게
settings_keys = 단축키
settings_shortcuts =
    .new = 새 대화
    .search = 대화 검색
    .settings = 설정
    .stop = 중지
    .line = 줄 바꿈
settings_checkup = 점검
settings_checkup_why = 모델, 데스크톱, 색인, 서버가 잘 되는지 확인합니다.
settings_check = 지금 점검
settings_licences = 오픈 소스 라이선스
settings_font_licence = 글꼴 라이선스

## Other agents

agents_lead = 집사의 도구를 다른 비서에게도 빌려줄 수 있습니다. 아래 내용을 그 비서의 설정에 넣고 다시 시작하세요.
agents_client = 비서
agents_file = 넣을 파일: { $path }
agents_copy = 설정 복사

## Routines

routines_lead = 루틴은 같은 일을 계획 없이 바로 되풀이합니다. 이름을 말하면 실행합니다.
routines_none = 아직 없습니다. 답 아래의 ‘루틴으로 저장’을 눌러 보세요.
routines_run = 실행
routines_steps = { $count }단계
routines_exposed = 외부에서 온 글의 영향을 받은 단계라서 실행할 때마다 묻습니다. 원하시는 내용이 맞으면 승인하세요.
routines_approve = 이 단계 승인
routines_remove_why = 이 루틴을 지웁니다.

## The first run

welcome_step = { $of }단계 중 { $step }단계
welcome_title = 반갑습니다, 집사입니다
welcome_lead = 집사가 찾아볼 폴더를 골라 주세요. 파일은 이 컴퓨터 안에서 읽고 보관합니다.
welcome_model_title = 원하시면 모델을 연결하세요
welcome_model_lead = 프로그램 열기, 파일 찾기, 영상 재생은 모델 없이도 됩니다. 모델이 있으면 질문에 답하고 더 복잡한 일도 처리합니다.
welcome_skip = 나중에 하기

## The model

model_current = { $name } 모델을 쓰고 있습니다.
model_none = 연결된 모델이 없습니다. 일상 명령과 파일 검색은 모델 없이도 됩니다.
model_provider = 제공사
model_providers =
    .gemini = Gemini
    .openai = OpenAI
    .anthropic = Anthropic
    .groq = Groq
    .ollama = Ollama
    .compatible = 기타
model_key = API 키
model_key_kept = 비워 두면 저장된 키를 씁니다
model_key_found = { $variable }에서 키를 찾았습니다. 이 키를 쓰려면 비워 둔 채로 저장하세요.
model_keep_drawings = 이어서 편집할 수 있도록 Gemini가 그린 이미지를 최대 55일 보관하게 하기
model_drawing_kept = Gemini에 사본이 보관됩니다
model_get_key = 키 발급받기
model_name = 모델
model_url = 주소
model_more = 모델과 주소
model_privacy = 입력한 문장과 답에 필요한 대목은 이 제공사로 전송됩니다. 이미지에는 Gemini나 OpenAI 키가 필요합니다.
model_try = 확인하고 저장
model_works = 잘 됩니다.
model_forget = 모델과 키 삭제
model_forget_why = 집사가 저장한 API 키를 모두 지웁니다.
