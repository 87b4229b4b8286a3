// Beside a fault stands the way to put it right, and never a command.

import { ask, button, expect, PEERS, plan, test } from "./support";

const COMMAND = /jipsa [a-z]|\s--\w/;

test("a server whose command is missing leads to its form", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.hasModel();
  user.hasServers({ time: PEERS.time, "my notes": { command: "no-such-program" } });
  hosted.says(plan([["list_folders", {}]]));
  await enter();
  await ask(page, "see to my affairs");
  const fault = page.getByRole("alert").filter({ hasText: "no-such-program" });
  await expect(fault).not.toContainText(COMMAND);
  await expect(fault.locator(".muted")).not.toBeEmpty();
  await fault.getByRole("link", { name: "See the server" }).click();
  await button(page.locator("li:focus"), "Edit").click();
  const form = page.getByRole("dialog", { name: "my notes" });
  await expect(form.getByLabel("Command")).toHaveValue("no-such-program");
});

for (const [lang, sentence, cure, add] of [
  ["en", "find files about zebra", "Choose folders", "Add a folder"],
  ["ko", "PDF 파일 몇 개 있어?", "폴더 고르기", "폴더 추가"],
]) {
  test(`with no folders yet, a search leads to choosing some, in ${lang}`, async ({
    page,
    user,
    enter,
  }) => {
    user.env.JIPSA_LANG = lang;
    await enter();
    const turn = await ask(page, sentence);
    await expect(turn).not.toContainText(COMMAND);
    await turn.getByRole("link", { name: cure }).click();
    await expect(button(page, add)).toBeVisible();
  });
}

test("the widget leads to the main window for a cure", async ({ page, enter }) => {
  await enter("/widget");
  const opening = page.context().waitForEvent("page");
  await (await ask(page, "write me a poem")).getByRole("link", { name: "Add a model" }).click();
  await expect(button(await opening, "Try and save")).toBeVisible();
});

test("a folder that isn't searched is added at a click", async ({ page, user, hosted, enter }) => {
  user.hasModel();
  user.write("Desktop/stripes.txt", "A zebra.");
  await user.run("index", "Documents");
  const search = plan([["search_files", { query: "zebra", folder: user.path("Desktop") }]]);
  hosted.says(search, search);
  await enter();
  await button(
    await ask(page, "which animal was it?"),
    `Make ${user.path("Desktop")} searchable`,
  ).click();
  await page.getByRole("link", { name: "Added." }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "Desktop" })).toContainText("1 file");
});

test("a server's client ID is set in its form", async ({ page, user, hosted, enter }) => {
  user.hasServers({ remote: { url: `${hosted.origin}/mcp`, disabled: true } });
  await enter();
  await page.goto(`${user.url}/#/servers/remote/edit`);
  await page.getByLabel("Client ID").fill("my-client");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(JSON.parse(user.read(".jipsa/mcp.json")).mcpServers.remote.oauth).toEqual({
    clientId: "my-client",
  });
});

test("the check-up names a faulty server, and leads to it", async ({ page, user, enter }) => {
  user.hasServers({ notes: { command: "no-such-program" } });
  await enter();
  await page.goto(`${user.url}/#/settings/general`);
  await button(page, "Check now").click();
  const finding = page.getByRole("listitem").filter({ hasText: "no-such-program" });
  await expect(finding).toContainText("notes");
  await expect(page.locator(".screen")).not.toContainText(COMMAND);
  await finding.getByRole("link").click();
  await expect(page.locator("li:focus").getByRole("heading")).toHaveText("notes");
});
