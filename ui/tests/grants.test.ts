// The Log tells the truth about what runs unasked, and takes back one thing at a time.

import type { Page } from "@playwright/test";

import { ask, button, expect, PEERS, plan, say, test } from "./support";

test.beforeEach(({ user }) => user.hasModel());

const rows = (page: Page) => page.getByRole("listitem").filter({ has: button(page, "Revoke") });

const ECHO = plan([["everything/echo", { message: "hello" }]]);
const echoOf = (tool: string, args: object) =>
  plan([
    [tool, args],
    ["everything/echo", { message: "$.s1.text" }],
  ]);

test("one permission is revoked at a time, whether it was an answer or a setting", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  const time = { ...PEERS.time, trusted: true, permissions: { "get_*": "allow" } };
  user.hasServers({ everything: PEERS.everything, time });
  hosted.says(
    ECHO,
    echoOf("list_folders", {}),
    echoOf("time/get_current_time", { timezone: "UTC" }),
  );
  await enter();
  for (const sentence of ["greet it", "tell it my folders", "tell it the hour"]) {
    const turn = await say(page, sentence);
    await button(turn, "Always allow").click();
    await expect(turn.locator(".afterword")).toBeVisible();
  }
  await page.goto(`${user.url}/#/settings/log`);
  const all = [/^everything\/echoRevoke/, /List folders/, /get_current_time/, /Trusted/, /get_\*/];
  await expect(rows(page)).toHaveText(all);

  // The next row's button moves under the pointer.
  await button(rows(page).nth(1), "Revoke").click();
  await expect(rows(page)).toHaveCount(4);
  await button(rows(page).nth(1), "Revoke").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(rows(page).last(), "Revoke").dblclick();
  await expect(rows(page)).toHaveText([all[0], all[2], all[3]]);
  await button(rows(page).last(), "Revoke").click();
  await expect(rows(page)).toHaveText([all[0], all[2]]);
  expect(user.read(".jipsa/mcp.json")).not.toMatch(/trusted|allow/);
});

test("a permission waits while its server is off", async ({ page, user, hosted, enter }) => {
  user.hasServers({ everything: PEERS.everything });
  hosted.says(ECHO, ECHO);
  await enter();
  const turn = await say(page, "greet it");
  await button(turn, "Always allow").click();
  await expect(turn).toContainText("Echo: hello");
  await page.goto(`${user.url}/#/settings/log`);
  for (const [verb, text] of [
    ["disable", "everything/echocounts again when the server is switched onRevoke"],
    ["enable", "everything/echoRevoke"],
  ]) {
    await user.run("servers", verb, "everything");
    await page.reload();
    await expect(rows(page)).toHaveText(text);
  }
  await page.getByRole("link", { name: "New conversation" }).click();
  await expect(await ask(page, "greet it anew")).toContainText("Echo: hello");
});

test("a stop at a question is logged", async ({ page, user, hosted, enter }) => {
  user.hasServers({ everything: PEERS.everything });
  hosted.says(ECHO);
  await enter();
  const turn = await say(page, "greet it");
  await expect(turn.locator(".question")).toBeVisible();
  await button(page, "Stop").click();
  await expect(turn).toContainText("Stopped.");
  await page.goto(`${user.url}/#/settings/log`);
  await expect(page.locator(".entry")).toHaveText(/echo.*Asked, and not answered.*Cancelled/);
});
