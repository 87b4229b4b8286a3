import { ask, box, button, copied, expect, held, paste, plan, say, test, turns } from "./support";

test.beforeEach(({ user }) => user.hasModel());

test("a turn is shown live, and survives a reload in its middle", async ({
  page,
  hosted,
  enter,
}) => {
  const [planned, rest] = [held(), held()];
  hosted.says([planned.piece], ["It is **noon** ", rest.piece]);
  await enter();
  const turn = await say(page, "think it over");
  await expect(turn).toContainText("Planning…");
  planned.release(plan([["list_folders", {}]], "answer"));
  await expect(turn.locator("strong")).toHaveText("noon");

  await box(page).fill("half a thought");
  await page.reload();
  await expect(turn.locator("strong")).toHaveText("noon");
  await expect(box(page)).toHaveValue("half a thought");
  await turn.getByText("List folders").click();
  rest.release("by now.");
  await expect(turn).toContainText("2 model calls");
  await expect(turns(page)).toHaveCount(1);
  await expect(turn.locator("summary")).toContainText(/\d ms|\d s/);
  await expect(turn.locator("pre").last()).toContainText('"folders": []');

  await button(turn, "Copy").click();
  expect(await copied(page)).toBe("It is **noon** by now.");
  expect(hosted.heard).toHaveLength(2);
});

test("a turn is stopped, tried again, and saved as a routine", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  hosted.says([held().piece], plan([["open_url", { url: "http://127.0.0.1:1/news" }]]));
  await enter();
  const stopped = await say(page, "the usual news, please");
  await expect.poll(() => hosted.heard.length).toBe(1);
  await button(page, "Stop").click();
  await expect(stopped).toContainText("Stopped.");
  await button(stopped, "Try again").click();
  await expect(turns(page).last()).toContainText("1 model call");
  await ask(page, "open my home folder");

  await button(turns(page).nth(1), "Save as routine").click();
  await page.keyboard.type("Morning");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Say “Morning”")).toBeVisible();
  await page.goto(`${user.url}/#/settings/routines`);
  await button(page, "Run").click();
  await expect(turns(page)).toContainText("No model call");
  expect(user.opened().filter((it) => it.endsWith("/news"))).toHaveLength(2);
});

for (const signal of ["SIGTERM", "SIGKILL"] as const) {
  test(`the page carries on when the service ends by ${signal} and starts again`, async ({
    page,
    user,
    hosted,
    enter,
  }) => {
    hosted.says([held().piece], plan([["list_folders", {}]]));
    await enter();
    await ask(page, "open my home folder");
    const cut = await say(page, "take your time");
    await expect.poll(() => hosted.heard.length).toBe(1);
    await user.stop(signal);
    await expect(page.getByText("Jipsa isn't running")).toBeVisible();
    await expect(cut).toContainText(signal === "SIGTERM" ? "Stopped." : "closed before");

    await user.start();
    await expect(page.getByText("Jipsa isn't running")).toBeHidden();
    await button(cut, "Try again").click();
    await expect(turns(page).last()).toContainText("List folders");
    await expect(turns(page).last()).toContainText("1 model call");
    await page.reload();
    await expect(turns(page).first()).toContainText("open my home folder");
  });
}

test("a sentence sent while the service is away is not lost", async ({ page, user, enter }) => {
  await enter();
  await user.stop();
  await box(page).fill("open my home folder");
  await box(page).press("Enter");
  await expect(page.locator(".toast")).toContainText("isn't running");
  await expect(box(page)).toHaveValue("open my home folder");
  await user.start();
  await page.reload();
  await box(page).press("Enter");
  await expect.poll(() => user.opened()).toEqual([user.home]);
});

test("a dropped file and a long paste are attachments, also on a second try", async ({
  page,
  hosted,
  enter,
}) => {
  hosted.says(plan([], "answer"), "Read.", plan([], "answer"), "Read again.");
  await enter();
  // 회의록, in UTF-16 as Notepad saves it.
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint16Array([0xfeff, 0xd68c, 0xc758, 0xb85d])], "notes.txt"));
    transfer.items.add(new File(["PK\x03\x04"], "cut.docx"));
    return transfer;
  });
  await box(page).dispatchEvent("drop", { dataTransfer });
  await expect(page.locator(".toast")).toContainText("cut.docx");
  await paste(page, "lorem ".repeat(500));
  await expect(button(page, "Remove notes.txt")).toBeVisible();
  await page.reload();
  await expect(page.locator(".composer .chip")).toHaveCount(2);
  await expect(box(page)).toHaveValue("");

  await ask(page, "what do these say?");
  await page.reload();
  await button(page, "Try again").click();
  await expect(turns(page).last()).toContainText("Read again.");
  const [planning, , , answering] = hosted.heard.map((it) => it.body);
  expect(planning).not.toContain("lorem");
  expect(answering).toContain("회의록");
  expect(answering).toContain("lorem lorem");
});

test("an answer that is stopped keeps what was written", async ({ page, hosted, enter }) => {
  hosted.says(plan([], "answer"), ["The first **half**", held().piece]);
  await enter();
  const turn = await say(page, "tell me a story");
  await expect(turn.locator("strong")).toHaveText("half");
  await page.keyboard.press("Escape");
  await expect(turn).toContainText("Stopped.");
  await page.reload();
  await expect(turn).toContainText("The first halfStopped.");
});

test("more questions may wait than a browser has connections", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.write(".jipsa/config.toml", "[permissions]\nlist_folders = 'ask'");
  await enter();
  for (let number = 1; number <= 8; number++) {
    hosted.says(plan([["list_folders", {}]]));
    await page.getByRole("link", { name: "New conversation" }).click();
    await expect(turns(page)).toHaveCount(0);
    await expect((await say(page, `question ${number}`)).locator(".question")).toBeVisible();
  }
  await page.reload();
  await expect(page.getByRole("img", { name: "Waiting for you" })).toHaveCount(8);
  await button(page, "Allow once").click();
  await expect(turns(page)).toContainText("1 model call");
});
