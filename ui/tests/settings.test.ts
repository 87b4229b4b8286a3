import { button, copied, expect, test } from "./support";

test("a folder is browsed to, followed, and removed", async ({ page, user, enter }) => {
  user.write("Work/2026/notes.txt", "A zebra.");
  user.write("Work/2026/cut.docx", "PK\x03\x04");
  await enter();
  await page.goto(`${user.url}/#/settings/folders`);
  await button(page, "Add a folder").click();
  await button(page, "Work").click();
  await button(page, "2026").click();
  await button(page, "Choose this folder").click();
  await expect(page.getByText("Up to date · 2 files · last change")).toBeVisible();
  await page.getByText("1 file found by name only").click();
  await expect(page.getByRole("listitem").last()).toHaveText("cut.docxCan't be read");

  user.write("Work/2026/more.txt", "Another.");
  await expect(page.getByText("3 files")).toBeVisible();
  await button(page, "Remove 2026").click();
  await button(page, "Remove").click();
  await expect(page.getByText("3 files")).toBeHidden();
  expect(await user.run("folders", "list")).not.toContain("2026");
});

test("the language and the theme are kept", async ({ page, user, enter }) => {
  await enter();
  await page.keyboard.press("ControlOrMeta+,");
  await page.getByLabel("Dark").check();
  await page.getByLabel("한국어").check();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("설정");
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", "ko");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(31, 28, 25)");
  expect(user.read(".jipsa/config.toml")).toContain('lang = "ko"');
});

test("a choice shows at the click, before any timer has run", async ({ page, enter }) => {
  await page.clock.install();
  await enter();
  await page.keyboard.press("ControlOrMeta+,");
  await expect(page.getByLabel("한국어")).toBeVisible();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.getByLabel("한국어").click();
  await expect(page.getByLabel("한국어")).toBeChecked();
});

test("one click copies the block that `jipsa connect` prints", async ({ page, user, enter }) => {
  await enter();
  await page.goto(`${user.url}/#/settings/agents`);
  await page.getByLabel("Assistant").selectOption("Codex");
  await expect(page.locator("pre")).toContainText("mcp_servers");
  await button(page, "Copy the block").click();
  expect((await copied(page)).trim()).toBe((await user.run("connect", "codex")).trim());
});

test("broken settings are named with their line, until they are mended", async ({
  page,
  user,
  enter,
}) => {
  await enter();
  user.write(".jipsa/config.toml", "\nlang = ");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(/config\.toml.*line 2|line 2.*config\.toml/i);
  user.write(".jipsa/config.toml", "");
  await button(page, "Try again").click();
  await expect(page.getByText("What can I do for you?")).toBeVisible();
});
