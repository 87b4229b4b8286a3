import type { Page } from "@playwright/test";

import { ask, box, button, expect, test, type User } from "./support";

const remind = (user: User, text: string) =>
  user.run("call", "set_reminder", JSON.stringify({ when: "PT1S", text }));

const banners = (page: Page) =>
  page.getByRole("region", { name: "Reminders that are due" }).getByRole("alert");

test("a reminder rings in every tab, with one sound, and is snoozed in all", async ({
  page,
  context,
  user,
  enter,
}) => {
  let sounds = 0;
  await context.exposeFunction("sounded", () => sounds++);
  await context.addInitScript(`window.AudioContext = class extends AudioContext {
    constructor() { super(); sounded(); }
  }`);
  await enter();
  const other = await context.newPage();
  await other.goto(await user.link());
  await box(other).click();
  await box(page).pressSequentially("half a sent");

  await remind(user, "tea <b>now</b>");
  await expect(banners(page)).toContainText("tea <b>now</b>");
  await expect(banners(other)).toHaveCount(1);
  await expect(box(page)).toBeFocused();
  await expect.poll(() => sounds).toBe(1);

  await button(other, "Snooze 10 minutes").click();
  await expect(banners(page)).toHaveCount(0);
  expect(await user.run("call", "list_reminders", "{}")).toContain("tea <b>now</b>");
});

test("the page hears what rang while the service was away", async ({ page, user, enter }) => {
  await enter();
  await user.stop("SIGKILL");
  await remind(user, "pills");
  await user.start();
  await expect(banners(page)).toContainText("pills");
  await button(page, "Dismiss").click();
  await expect(banners(page)).toHaveCount(0);
});

test("a scheduled command that waits puts its question", async ({ page, user, enter }) => {
  await enter();
  await user.run("ask", "go to example.com in 5 seconds");
  user.write(".jipsa/config.toml", "[permissions]\nopen_url = 'ask'\n");
  await expect(banners(page)).toContainText("waiting for your answer");
  expect(user.opened()).toEqual([]);
  await button(page, "Answer").click();
  await page.locator(".question").getByRole("button", { name: /once/i }).click();
  await expect.poll(() => user.opened()).toEqual(["https://example.com/"]);
});

test("a timer that has rung can no longer be cancelled", async ({ page, enter }) => {
  await enter();
  const timer = await ask(page, "set a timer for 2 seconds");
  await expect(banners(page)).toContainText("Time is up");
  await expect(timer.locator(".card")).toHaveCount(1);
  await expect(button(timer, /^Cancel/)).toHaveCount(0);
  await expect(timer.locator(".step .line")).not.toContainText("PT2S");
});
