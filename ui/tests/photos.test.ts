import { existsSync, readdirSync } from "node:fs";

import type { Page } from "@playwright/test";

import { ask, button, expect, PNG, test, type User } from "./support";

function copies(user: User) {
  const folder = user.path(".jipsa/received");
  return existsSync(folder) ? readdirSync(folder).length : 0;
}

async function attach(page: Page) {
  const photo = { name: "me.png", mimeType: "image/png", buffer: Buffer.from(PNG, "base64") };
  await page.locator("input[type=file]").setInputFiles(photo);
  await expect(page.locator(".details.caution")).toBeVisible();
}

test("a photo is copied only when it is sent, and goes with its conversation", async ({
  page,
  user,
  enter,
}) => {
  user.hasModel();
  await enter();
  await attach(page);
  expect(copies(user)).toBe(0);
  await page.reload();
  await expect(page.locator(".toast")).toContainText("Attach me.png again");

  await attach(page);
  await expect((await ask(page, "give me a hat")).locator(".picture img")).toBeVisible();
  expect(copies(user)).toBe(1);
  await button(page, "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect.poll(() => copies(user)).toBe(0);
});
