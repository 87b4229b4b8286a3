// An answer shows its text as it was meant, and its Markdown as Markdown.

import { ask, button, expect, plan, test } from "./support";

test.beforeEach(({ user }) => user.hasModel());

const LITERAL = String.raw`
2*6*7*8 = 672, (a+b)*(c+d)*e, w*h*d, 가로*세로*높이
2**10 and 3**4, or x**y + a**b
홍*동과 김*수, 010-****-1234, 02-****-5678
*.txt, report*.md, src/**/*.ts, **/build/**
SELECT COUNT(*), MAX(*)
D:\Work\lee\_old\.config
C:\Program Files (x86)\_tools\#1\[draft]\*.log
It is in E:\backup\
\\nas\share\_team, or \\printer
..\..\_build and %APPDATA%\.minecraft
docs\.hidden and \d+\.\d+
¯\_(ツ)_/¯ ^_^ and ^_^
__init__.py, __main__, pkg/__about__.py, obj.__weakref__, _draft_.txt, snake_case_name
이름: (____) 날짜: (____)
3~5명, 10~20분, 안녕~~하세요~~, ~/notes and ~/tmp
It costs $5, or $10 with $$tax$$.
<b>bold</b> <br> <xs:element> List<String> <think>
<div>
#1 and #2
>= 3 items
>5kg
1986. What a year.
2026. 3. 9. 회의
26. 3. 9. 회의
02) 123-4567
42.
[12:05]: 맺음말
[note]: draft
[^7]: never referred to
a[i](x) and [서울](본사)
me@home.net.pdf, logo@2x.png, git@host.com:a/b.git, www.backup.zip`
  .trim()
  .split("\n");

test("what only looks like Markdown is shown as it was written", async ({
  page,
  hosted,
  enter,
}) => {
  hosted.says(plan([], "answer"), LITERAL.join("\n\n"));
  await enter();
  const prose = (await ask(page, "write it all out")).locator(".prose");
  expect(await prose.locator("> *").allTextContents()).toEqual(LITERAL);
  await expect(prose.locator(":not(p)")).toHaveCount(0);
});

const MARKDOWN = String.raw`
## Heading

*one*, _two_, **three**, __four__, ***five***, ~~six~~, (*seven*), 이것은**여덟**입니다, *아홉*은.
**2*3*4** is in **C:\sums\**, **.env** and ${"`C:\\_a\\*b*`"}.

\*Escaped\* my\_file C:\\Users\\lee

<details>
**still bold**

1. first
1. second

> quoted

3. third
7. seventh

| a | b |
|---|---|
| x<br>y | p \| q | extra |

${"```"}
D:\_x 1*2*3
${"```"}

[site](https://example.com/a_b_), [ref][r], https://example.com/_c_/d, lee@example.co.kr[^1]

[r]: https://example.org
[^1]: A note.`;

test("real Markdown still renders", async ({ page, hosted, enter }) => {
  hosted.says(plan([], "answer"), MARKDOWN);
  await enter();
  const prose = (await ask(page, "format it")).locator(".prose");
  const texts = (selector: string) => prose.locator(selector).allTextContents();
  expect(await texts("em")).toEqual(["one", "two", "five", "seven", "아홉"]);
  expect(await texts("strong")).toEqual([
    ...["three", "four", "five", "여덟"],
    ...["2*3*4", "C:\\sums\\", ".env", "still bold"],
  ]);
  expect(await texts("del")).toEqual(["six"]);
  expect(await texts("code")).toEqual(["C:\\_a\\*b*", "D:\\_x 1*2*3\n"]);
  await expect(prose).toContainText("*Escaped* my_file C:\\Users\\lee");
  await expect(prose.locator("blockquote")).toHaveText("quoted");
  await expect(prose.locator("td")).toHaveText(["xy", "p | q", "extra"]);
  await expect(prose.locator("td br")).toHaveCount(1);
  await expect(prose.getByText("second")).not.toHaveAttribute("value");
  await expect(prose.getByText("seventh")).toHaveAttribute("value", "7");
  const links = await prose.getByRole("link").all();
  expect(await Promise.all(links.map((link) => link.getAttribute("href")))).toEqual([
    "https://example.com/a_b_",
    "https://example.org/",
    "https://example.com/_c_/d",
    "mailto:lee@example.co.kr",
  ]);
  await expect(prose.locator("section")).toContainText("A note.");
});

test("a file is cited whatever its name looks like", async ({ page, user, hosted, enter }) => {
  const names = ["kim@corp.com.txt", "a *starred* plan.txt", "_notes_ [v2].txt"];
  for (const name of names) user.write(`Documents/${name}`, "A zebra.");
  await user.run("index", "Documents");
  hosted.says(plan([["search_files", { query: "zebra" }]], "answer"), `See ${names.join(", ")}.`);
  await enter();
  const turn = await ask(page, "which animal was it?");
  await expect(turn.locator(".citation")).toHaveText(names);
  await expect(turn.getByRole("link")).toHaveCount(0);
});

test("only a time in the video plays it", async ({ page, hosted, enter }) => {
  const answer = [
    "Lunch starts at 11:30, or 1:35 PM. The score was 3:10.",
    "He fries it at 01:35, and stirs (Kimchi stew, 01:37).",
    "- [01:36]: 볶기",
  ];
  const read = plan([["get_transcript", { video: "vidKimchi01" }]], "answer");
  hosted.says(read, answer.join("\n\n"));
  await enter();
  const turn = await ask(page, "what happens when?");
  await expect(turn.locator(".citation")).toHaveText(["01:35", "01:37", "01:36"]);
  await expect(turn.locator(".prose li")).toHaveText("[01:36]: 볶기");
  await expect(button(turn, "11:30")).toHaveCount(0);
});

test("of two files with one name, the one that was meant is cited", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.write("Documents/2025/report.txt", "The budget, the whole budget: 100 dollars of budget.");
  const meant = user.write(
    "Documents/2026/report.txt",
    "This year we have a budget of 250 dollars.",
  );
  await user.run("index", "Documents");
  hosted.says(
    plan([["search_files", { query: "budget" }]], "answer"),
    "🎉 It is $250 (2026/report.txt).",
  );
  await enter();
  const turn = await ask(page, "how much may we spend in 2026?");
  await expect(turn.locator(".prose")).toHaveText("🎉 It is $250 (2026/report.txt).");
  await expect(turn.locator(".card")).toHaveText([/2026.*250 dollars/]);
  await turn.locator(".citation").click();
  await expect.poll(() => user.opened()).toEqual([meant]);
});

test("a citation is kept inside markup, and leaves an address whole", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.write("Documents/my_plan.txt", "A zebra.");
  await user.run("index", "Documents");
  const answer = [
    "**my_plan.txt**에, `my_plan.txt`, my\\_plan.txt and cited1x.",
    "| my_plan.txt |\n|---|\n| [my_plan.txt](https://example.com/my_plan.txt) |",
  ];
  hosted.says(plan([["search_files", { query: "zebra" }]], "answer"), answer.join("\n\n"));
  await enter();
  const turn = await ask(page, "which animal was it?");
  await expect(turn.locator(".prose > p")).toHaveText(
    "my_plan.txt에, my_plan.txt, my_plan.txt and cited1x.",
  );
  await expect(turn.locator(".citation")).toHaveText(Array(4).fill("my_plan.txt"));
  await expect(turn.getByRole("link")).toHaveText("my_plan.txt (example.com)");
  await expect(turn.getByRole("link")).toHaveAttribute("href", "https://example.com/my_plan.txt");
  await expect(turn.locator(".card")).toHaveCount(1);
});
