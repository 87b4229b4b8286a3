// The page follows the home, whatever happens to it in another tab, in a terminal or at a restart.

import type { Page, Route } from "@playwright/test";

import { ask, box, button, expect, PEERS, plan, say, test, turns } from "./support";

const FIRST = "open my home folder";
const title = (page: Page) => page.getByRole("heading", { level: 1 });

test("a tab whose conversation was deleted in another sends to a new one", async ({
  page,
  context,
  user,
  enter,
}) => {
  await enter();
  await ask(page, FIRST);
  const other = await context.newPage();
  await other.goto(page.url());
  await button(other, "Delete").click();
  await button(other.getByRole("dialog"), "Delete").click();
  await expect(title(other)).toHaveText("New conversation");

  await box(page).fill("how many PDFs do I have?");
  await box(page).press("Enter");
  await expect(title(page)).toHaveText("how many PDFs do I have?");
  await expect(turns(page).locator(".afterword")).toHaveCount(1);
  expect(await user.run("conversations")).toContain("how many PDFs");
  expect(await user.run("conversations")).not.toContain(FIRST);
});

const NOTICINGS: Record<string, (page: Page) => Promise<unknown>> = {
  "a look": (page) => page.evaluate(() => dispatchEvent(new Event("focus"))),
  "a reload": (page) => page.reload(),
  "another try": (page) => button(page, "Try again").click(),
};

for (const [what, notice] of Object.entries(NOTICINGS)) {
  test(`an erased conversation becomes a new one at ${what}`, async ({ page, user, enter }) => {
    await enter();
    await ask(page, FIRST);
    await box(page).fill("half a thought");
    await user.run("conversations", "remove", FIRST);
    await notice(page);
    await expect(title(page)).toHaveText("New conversation");
    await expect(box(page)).toHaveValue("half a thought");
    expect(page.url()).not.toContain("home");
    expect(await user.run("conversations")).not.toContain(FIRST);
  });
}

for (const earlier of [0, 1]) {
  test(`a question that a restart cuts off is one turn, after ${earlier} others`, async ({
    page,
    user,
    hosted,
    enter,
  }) => {
    user.hasModel();
    user.hasServers({ everything: PEERS.everything });
    hosted.says(plan([["everything/echo", { message: "hello" }]]));
    await enter();
    if (earlier) await ask(page, FIRST);
    // While a question stands the page listens only now and then. Here it misses the end.
    const listening = new Promise<Route>((held) => void page.route("**/api/turns/*/events*", held));
    await say(page, "greet it");
    const missed = await listening;
    await user.stop();
    await missed.abort();
    await expect(turns(page).last()).toContainText("closed before");
    await expect(page.getByText("Jipsa isn't running")).toBeVisible();
    await user.start();
    await expect(turns(page).last()).toContainText("Stopped.");
    await expect(turns(page)).toHaveCount(earlier + 1);
  });
}

test("a new home at the same address gets its own welcome", async ({ page, user }) => {
  await page.goto(await user.link());
  await button(page, "Continue").click();
  await expect(button(page, "Skip for now")).toBeVisible();
  await page.reload();
  await button(page, "Skip for now").click();
  await expect(box(page)).toBeVisible();

  await user.stop();
  user.env.JIPSA_HOME = user.path(".another");
  await user.start();
  await page.goto(await user.link());
  await expect(title(page)).toHaveText("Welcome to Jipsa");
});

test("a welcome ends once the home is set up elsewhere, and for good", async ({ page, user }) => {
  await page.goto(await user.link());
  await expect(title(page)).toHaveText("Welcome to Jipsa");
  await user.run("index", "--words-only", "Documents");
  const noted = page.waitForResponse((it) => it.request().method() === "PATCH");
  await page.reload();
  await expect(box(page)).toBeVisible();
  await noted;
  await user.run("folders", "remove", "Documents");
  await page.reload();
  await expect(box(page)).toBeVisible();
});
