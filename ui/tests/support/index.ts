import { test as base, expect, type Page } from "@playwright/test";

import { Hosted } from "./hosted";
import { User } from "./user";

export { expect };
export { held, KEY, plan, PNG } from "./hosted";
export { PEERS, type User } from "./user";

interface Fixtures {
  hosted: Hosted;
  user: User;
  /** Opens the page past its first run. */
  enter: (path?: string) => Promise<void>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  hosted: async ({}, use) => {
    const hosted = await new Hosted().start();
    await use(hosted);
    hosted.stop();
  },
  user: async ({ hosted }, use) => {
    const user = new User(hosted);
    await use(user);
    await user.leave();
  },
  enter: async ({ page, user }, use) => {
    await use(async (path) => {
      user.write(".jipsa/welcome.json", '"over"');
      await page.goto(await user.link(path));
      await expect(box(page)).toBeFocused();
    });
  },
  // No test may throw in the page, break its policy, or reach beyond this computer.
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (it) => /Content Security Policy/.test(it.text()) && faults.push(it.text()));
    page.on(
      "request",
      (it) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(it.url()) || faults.push(it.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const box = (page: Page) => page.locator("#composer");

export const turns = (page: Page) => page.getByRole("article");

export const button = (within: Pick<Page, "getByRole">, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

/** Sends a sentence, and returns its turn. */
export async function say(page: Page, sentence: string) {
  const count = await turns(page).count();
  await box(page).fill(sentence);
  await box(page).press("Enter");
  await expect(turns(page)).toHaveCount(count + 1);
  return turns(page).nth(count);
}

/** The same, once the turn is over. */
export async function ask(page: Page, sentence: string) {
  const turn = await say(page, sentence);
  await expect(turn.locator(".afterword")).toBeVisible();
  return turn;
}

export async function paste(page: Page, text: string) {
  await page.evaluate((it) => navigator.clipboard.writeText(it), text);
  await page.keyboard.press("ControlOrMeta+V");
}

export const copied = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

/** The contents of the file that a click saves. */
export async function saved(page: Page, click: Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent("download"), click]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

/** A stored conversation of this many everyday turns, a third of them with file cards. */
export async function fill(user: User, conversation: string, count: number) {
  const authorization = `Bearer ${(await user.run("token", "--api")).trim()}`;
  const headers = { authorization, "content-type": "application/json" };
  for (let number = 1; number <= count; number++) {
    const text = ["find files about zebra", "how many PDFs do I have?", `hm ${number}`][number % 3];
    const body = JSON.stringify({ text, conversation });
    await (await fetch(`${user.url}/api/command`, { method: "POST", headers, body })).text();
  }
}
