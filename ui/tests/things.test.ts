import { ask, box, button, expect, held, PEERS, plan, PNG, say, test } from "./support";

test.beforeEach(({ user }) => user.hasModel());

const MARKUP = `<img src=x onerror=alert(1)><b>**bold**`;

test("markup in a file's name, its text and a tool's result stays text", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.write(`Documents/${MARKUP}.txt`, `A zebra <script>alert(2)</script>`);
  user.hasServers({ everything: PEERS.everything });
  await user.run("index", "Documents");
  await enter();
  await box(page).fill("onerror");
  await expect(page.getByRole("option")).toContainText(MARKUP);
  const found = await ask(page, "find files about zebra");
  await expect(found.locator(".title")).toHaveText(`${MARKUP}.txt`);
  await expect(found.locator(".passage")).toHaveText("A zebra <script>alert(2)</script>");

  const message = `${MARKUP} [link](http://127.0.0.1:1/)`;
  hosted.says(plan([["everything/echo", { message }]]));
  const echoed = await say(page, "echo it");
  await expect(echoed.locator(".values dd")).toHaveText(message);
  await button(echoed, "Allow once").click();
  await expect(echoed.locator(".reply")).toHaveText(`Echo: ${message}`);
  await echoed.locator("summary").click();
  await expect(echoed.locator("pre").last()).toContainText(MARKUP);
  await expect(page.locator(".transcript").locator("img, b, script, strong, a")).toHaveCount(0);
});

test("an answer loads nothing, shows where links go, and cites files that open", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  const lease = user.write("Documents/lease (2026).txt", "The tenant may keep one cat.");
  await user.run("index", "Documents");
  const answer = [
    "One cat (lease (2026).txt), unlike /etc/passwd. 고양이는 **‘한 마리’**까지, 3~5kg 또는 6~7kg.",
    `![pixel](${hosted.origin}/leak) [your bank](https://bank.example@evil.example/in)`,
    "[run](javascript:alert(1)) [here](#/servers) <iframe src=/></iframe>",
  ];
  hosted.says(plan([["search_files", { query: "cat" }]], "answer"), answer.join("\n\n"));
  await enter();
  const turn = await ask(page, "may I have a pet?");
  await expect(turn.getByRole("link")).toHaveText([
    `pixel (${hosted.origin.slice(7)})`,
    "your bank (evil.example)",
  ]);
  await expect(turn.locator(".prose").locator("img, iframe, del")).toHaveCount(0);
  await expect(turn.locator("strong")).toHaveText("‘한 마리’");
  await expect(turn.locator(".passage")).toHaveText("The tenant may keep one cat.");
  await turn.locator(".citation").click();
  await expect.poll(() => user.opened()).toEqual([lease]);
  expect(hosted.heard.map((it) => it.path)).not.toContain("/leak");
});

test("a file that could be a program shows its real name, and asks first", async ({
  page,
  user,
  enter,
}) => {
  const script = user.write("Documents/invoice\u202efdp.sh", "echo zebra");
  await user.run("index", "Documents");
  await enter();
  await box(page).fill("invoice");
  await page.getByRole("option", { name: String.raw`invoice\u{202e}fdp.sh` }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  expect(user.opened()).toEqual([]);
  await button(page, "Open anyway").click();
  await expect.poll(() => user.opened()).toEqual([script]);
});

test("a video plays from its card, and from a time in an answer", async ({
  page,
  hosted,
  enter,
}) => {
  const search: [string, object] = ["search_videos", { query: "kimchi" }];
  const read: [string, object] = ["get_transcript", { video: "$.s1.videos[0].id" }];
  hosted.says(plan([search]), plan([search, read], "answer"), "Fry it first (01:35).");
  const embeds = () => hosted.heard.map((it) => it.path).filter((it) => it.startsWith("/embed"));
  await enter();
  const listed = await ask(page, "which videos teach kimchi stew?");
  await expect(listed.locator(".card").first()).toContainText("Home Kitchen · 980K views");
  await button(listed, /^Play 김치찌개/).click();
  await expect.poll(embeds).toEqual(["/embed/vidKimchi02?autoplay=1&rel=0&start=0"]);

  await ask(page, "what comes first?");
  await page.reload();
  await button(page, "01:35").click();
  await expect.poll(embeds).toContain("/embed/vidKimchi01?autoplay=1&rel=0&start=95");
});

test("an image is shown and edited, and so is a chosen photo, with no planning", async ({
  page,
  hosted,
  enter,
}) => {
  hosted.says(plan([["generate_image", { prompt: "a fox" }]]));
  await enter();
  const drawn = await ask(page, "draw a fox");
  await expect(drawn.locator("img")).toHaveJSProperty("naturalWidth", 1);
  await button(drawn, "Edit this").click();
  const edited = await ask(page, "$.ctx.cwd with a hat");
  await expect(edited.locator("img")).toBeVisible();
  await expect(edited).toContainText("No model call");
  expect(hosted.heard.at(-1)?.body).toMatch(/"interaction-2"/);
  expect(hosted.heard.at(-1)?.body).toContain("$.ctx.cwd with a hat");

  const photo = { name: "me.png", mimeType: "image/png", buffer: Buffer.from(PNG, "base64") };
  await page.locator("input[type=file]").setInputFiles(photo);
  await expect(page.getByText("Edit me.png")).toBeVisible();
  await expect((await ask(page, "as a watercolour")).locator("img")).toBeVisible();
  expect(hosted.heard.at(-1)?.body).toContain(PNG);
  await button(page, "Try again").last().click();
  await expect(page.locator(".picture img")).toHaveCount(4);
});

test("a server's image is shown", async ({ page, user, hosted, enter }) => {
  user.hasServers({ everything: { ...PEERS.everything, permissions: { "*": "allow" } } });
  hosted.says(plan([["everything/get-tiny-image", {}]]));
  await enter();
  const turn = await ask(page, "show the logo");
  await expect(turn.locator("img")).toHaveJSProperty("naturalWidth", 20);
  await expect(turn).not.toContainText("received");
});

test("guesses are set apart from matches in either language, and open at a click", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  const payslip = user.write("Documents/payslip 2024-03.txt", "Net pay 3,120.");
  await user.run("index", "Documents");
  hosted.says(plan([["find_files", { name: "July payslip" }]], "answer"));
  await enter();
  const turn = await ask(page, "what was I paid in July?");
  await expect(turn).toContainText("No file matches.");
  const guesses = turn.getByRole("group", { name: "only guesses" });
  await expect(guesses.locator(".card")).toHaveCSS("border-top-style", "dashed");
  await button(guesses, "Open payslip 2024-03.txt").click();
  await expect.poll(() => user.opened()).toEqual([payslip]);

  user.write(".jipsa/config.toml", 'lang = "ko"');
  await page.reload();
  await expect(page.getByRole("group", { name: "추측일 뿐" })).toContainText("payslip 2024-03.txt");
});

test("a picture shows while its turn still runs", async ({ page, hosted, enter }) => {
  const rest = held();
  hosted.says(plan([["generate_image", { prompt: "a fox" }]], "answer"), ["Once upon", rest.piece]);
  await enter();
  const turn = await say(page, "draw a fox, and tell its story");
  await expect(turn).toContainText("Once upon");
  await expect(turn.locator(".picture img")).toBeVisible();
  rest.release(" a time.");
  await expect(turn.locator(".afterword")).toBeVisible();
  await expect(turn.locator(".picture img")).toHaveCount(1);
});
