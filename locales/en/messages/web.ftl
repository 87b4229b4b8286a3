offer_look_up = Look up "{ $query }" in the browser
offer_translation = Translate it in the browser
search_what = What should I search the web for?
not_a_browser = { $name } is no web browser that I know.
link_private = { $host } is on this computer or a private network, so I didn't read it.
    .hint = To let me read such addresses, put allow_private_urls = true in config.toml.
link_astray = { $host } keeps redirecting, or leads to something that is no web page.
link_withheld =
    { $status ->
        [404] { $host } has no such page.
       *[other] { $host } didn't give me the page (HTTP { $status }).
    }
    .hint = Check the link, or open it in your browser. I can't read pages that need a sign-in.
link_too_large = That page is larger than the { $megabytes } MB that I read.
link_timed_out = { $host } didn't answer within { $seconds } seconds.
link_unreachable = I couldn't reach { $host }: { $cause }
    .hint = Check the link and your connection. If your network needs a proxy, name it in config.toml.
link_without_text = I found no text on that page.
    .hint = It may be a picture, or show its text only in a browser.
link_unreadable = I couldn't read that page: { $cause }
link_cursor_invalid = '{ $value }' is no place in that page.
    .hint = Use a cursor that read_url gave for it, or none.
link_goes_on = (There is more, from cursor { $cursor }. Say "read on" for it.)
model_cannot_search = { $model } has no web search of its own. Gemini, OpenAI, Anthropic and Groq do.
    .hint = To search in your browser, say "google" and what you are looking for.
search_empty = The search gave no answer.
proxy_invalid = The proxy in config.toml is not an http or https address.
    .hint = Write it as proxy = "http://proxy.example.com:8080".
why_agent_visits = Another agent has read something of yours, and this address could carry it out.
