offer_look_up = 브라우저에서 "{ $query }" 찾아보기
offer_translation = 브라우저에서 번역하기
search_what = 웹에서 무엇을 검색할까요?
not_a_browser = { $name } 프로그램은 제가 아는 웹 브라우저가 아닙니다.
link_private = { $host } 주소는 이 컴퓨터나 내부망에 있어서 읽지 않았습니다.
    .hint = 이런 주소도 읽게 하려면 config.toml에 allow_private_urls = true를 넣어 주세요.
link_astray = { $host }에서 다른 주소로 계속 넘기거나, 웹 페이지가 아닌 곳으로 보냅니다.
link_withheld =
    { $status ->
        [404] { $host }에 그런 페이지가 없습니다.
       *[other] { $host }에서 페이지를 주지 않았습니다(HTTP { $status }).
    }
    .hint = 링크를 확인하거나 브라우저에서 열어 보세요. 로그인이 필요한 페이지는 읽을 수 없습니다.
link_too_large = 페이지가 너무 큽니다. { $megabytes }MB까지만 읽을 수 있습니다.
link_timed_out = { $host }에서 { $seconds }초 안에 답이 오지 않았습니다.
link_unreachable = { $host }에 연결하지 못했습니다: { $cause }
    .hint = 링크와 인터넷 연결을 확인해 주세요. 프록시가 필요한 네트워크라면 config.toml에 proxy를 적어 주세요.
link_without_text = 그 페이지에서 글을 찾지 못했습니다.
    .hint = 그림이거나, 브라우저에서만 글이 보이는 페이지일 수 있습니다.
link_unreadable = 그 페이지를 읽지 못했습니다: { $cause }
link_cursor_invalid = 그 페이지에는 '{ $value }' 위치가 없습니다.
    .hint = read_url이 그 페이지에 준 커서를 쓰거나, 커서를 빼 주세요.
link_goes_on = (커서 { $cursor }부터 더 있습니다. "더 읽어줘"라고 하면 이어서 보여 드립니다.)
model_cannot_search = { $model } 모델에는 웹 검색 기능이 없습니다. Gemini, OpenAI, Anthropic, Groq에는 있습니다.
    .hint = 브라우저에서 찾으려면 "구글에서 … 검색해줘"라고 해 보세요.
search_empty = 검색에서 답을 얻지 못했습니다.
proxy_invalid = config.toml의 proxy가 http나 https 주소가 아닙니다.
    .hint = proxy = "http://proxy.example.com:8080"처럼 적어 주세요.
why_agent_visits = 다른 에이전트가 내 자료를 읽었고, 이 주소에 그 내용이 실려 나갈 수 있습니다.
