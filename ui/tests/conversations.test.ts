import {
  ask,
  box,
  button,
  expect,
  fill,
  held,
  plan,
  PNG,
  saved,
  say,
  test,
  turns,
} from "./support";

test("conversations are the terminal's, and are renamed, searched, exported and erased", async ({
  page,
  user,
  enter,
}) => {
  await user.run("ask", "--conversation", "from/the terminal?", "open my home folder");
  await enter();
  const listed = page.getByRole("list", { name: "Conversations" }).getByRole("link");
  await ask(page, "다운로드 폴더 열어줘");
  await page.getByRole("link", { name: "New conversation" }).click();
  await expect(turns(page)).toHaveCount(0);
  await ask(page, "다운로드 폴더 열어줘");
  await expect(listed).toHaveText([
    "다운로드 폴더 열어줘 (2)",
    "다운로드 폴더 열어줘",
    "from/the terminal?",
  ]);

  await button(page, "Rename").click();
  await page.keyboard.type("from/the terminal?\n");
  await expect(page.getByRole("alert")).toContainText("already");
  await page.getByLabel("Name", { exact: true }).fill("100% <b>mine</b> #1");
  await button(page, "Save").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("100% <b>mine</b> #1");
  await expect(turns(page)).toHaveCount(1);
  expect(await user.run("conversations")).toContain("100% <b>mine</b> #1");

  await page.keyboard.press("ControlOrMeta+K");
  await page.keyboard.type("HOME folder");
  await expect(listed).toHaveText(["from/the terminal?"]);
  await page.keyboard.press("Enter");
  await expect(turns(page)).toContainText("open my home folder");
  expect(await saved(page, button(page, "Export").click())).toContain(
    "## You\n\nopen my home folder",
  );

  await button(page, "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(page.getByText("No conversation has those words")).toBeVisible();
  expect(await user.run("conversations")).not.toContain("terminal");
});

test("a long conversation opens at its end, and is read back as far as is scrolled", async ({
  page,
  user,
  enter,
}) => {
  await enter();
  await fill(user, "long", 71);
  await page.goto(`${user.url}/#/c/long`);
  await expect(page.getByText("hm 71")).toBeInViewport();
  await expect(turns(page)).toHaveCount(30);
  await page.mouse.move(700, 300);
  await expect(async () => {
    await page.mouse.wheel(0, -5000);
    await expect(page.getByText("hm 2", { exact: true })).toBeInViewport({ timeout: 500 });
  }).toPass({ intervals: [0] });
  await expect(turns(page)).toHaveCount(71);
  await expect(await ask(page, "open my home folder")).toBeInViewport();
});

test("the widget has the conversation alone", async ({ page, user, enter }) => {
  await enter("/widget");
  await ask(page, "open my home folder");
  await expect(page.getByRole("navigation")).toHaveCount(0);
  await page.reload();
  await expect(turns(page)).toHaveCount(1);
  await expect(box(page)).toBeFocused();
  expect(user.opened()).toEqual([user.home]);
});

test("a conversation that is erased elsewhere leaves the page", async ({ page, user, enter }) => {
  await enter();
  await ask(page, "open my home folder");
  await user.run("conversations", "remove", "open my home folder");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(turns(page)).toHaveCount(0);
  await expect(page.getByText("Your conversations will appear here")).toBeVisible();
});

test("an export marks a stopped answer, names no command, and holds its pictures", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  await user.run("ask", "--conversation", "day", "write me a poem").catch(() => undefined);
  user.hasModel();
  hosted.says(plan([["generate_image", { prompt: "a fox" }]]), plan([], "answer"), [
    "The first half",
    held().piece,
  ]);
  await enter();
  await page.getByRole("link", { name: "day" }).click();
  await expect(turns(page)).toHaveCount(1);
  await ask(page, "draw a fox");
  const story = await say(page, "tell me a story");
  await expect(story).toContainText("The first half");
  await button(page, "Stop").click();

  const file = await saved(page, button(page, "Export").click());
  expect(file).toMatch(/write me a poem\n\n## Jipsa\n\n.*model/);
  expect(file).not.toContain("jipsa setup");
  expect(file).toContain(`](data:image/png;base64,${PNG})`);
  expect(file).not.toContain(user.home);
  expect(file).toContain("The first half\n\n*This answer is unfinished.*\n\nStopped.");
});
