// A press counts only on a control that the user has had the chance to see.

import type { Locator, Page } from "@playwright/test";

import { box, button, expect, held, PEERS, plan, say, test, turns } from "./support";

test.beforeEach(({ user }) => user.hasModel());

/** Rests the pointer on a control, as soon as it takes clicks. */
async function press(control: Locator) {
  await control.hover();
  await control.page().mouse.down();
  await control.page().mouse.up();
}

async function pressAgain(page: Page, clickCount: number) {
  await page.mouse.down({ clickCount });
  await page.mouse.up({ clickCount });
}

/** Stops the page's timers, so that whatever comes next has only just appeared. */
const freeze = (page: Page) => page.clock.pauseAt(Date.now() + 3_600_000);

const TWO_QUESTIONS = plan([
  ["everything/echo", { message: "first" }],
  ["everything/get-env", {}],
]);

for (const answer of ["Allow once", "Always allow"]) {
  test(`a double click on "${answer}" answers one question`, async ({
    page,
    user,
    hosted,
    enter,
  }) => {
    user.hasServers({ everything: PEERS.everything });
    hosted.says(TWO_QUESTIONS);
    await enter("/widget");
    const turn = await say(page, "do both");
    await press(button(turn, answer));
    await expect(turn.locator(".question")).toContainText("get-env");
    // However late it comes, the system counts it as the second of a pair.
    await button(turn, answer).hover();
    await pressAgain(page, 2);

    await button(turn, "Don't allow").click();
    await expect(turn.getByRole("img", { name: "Not run" })).toBeVisible();
    expect(await user.run("grants")).not.toContain("get-env");
  });
}

test("a question takes no click until it has been on screen", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.hasServers({ everything: PEERS.everything });
  hosted.says(TWO_QUESTIONS);
  await page.clock.install();
  await enter("/widget");
  const turn = await say(page, "do both");
  await button(turn, "Allow once").hover();
  await freeze(page);
  await pressAgain(page, 1);
  await expect(turn.locator(".question")).toContainText("get-env");
  await button(turn, "Allow once").click({ force: true });

  await page.clock.resume();
  await button(turn, "Don't allow").click();
  await expect(turn.getByRole("img", { name: "Not run" })).toBeVisible();
});

test("a button that changes under the pointer is not pressed, but can be a moment later", async ({
  page,
  hosted,
  enter,
}) => {
  const planned = held();
  hosted.says([planned.piece], [held().piece]);
  await page.clock.install();
  await enter();
  await box(page).fill("think it over");
  await button(page, "Send").hover();
  await freeze(page);
  await pressAgain(page, 1);
  await expect.poll(() => hosted.heard.length).toBe(1);
  await button(page, "Stop").click({ force: true });
  await page.clock.resume();
  planned.release(plan([["list_folders", {}]]));
  await expect(turns(page)).toContainText("1 model call");
  await expect(turns(page)).not.toContainText("Stopped.");

  await box(page).fill("think harder");
  await button(page, "Send").click();
  await expect.poll(() => hosted.heard.length).toBe(2);
  await button(page, "Stop").click();
  await expect(turns(page).last()).toContainText("Stopped.");
});

test("a held key presses once", async ({ page, user, hosted, enter }) => {
  user.hasServers({ everything: PEERS.everything });
  hosted.says(TWO_QUESTIONS);
  await enter();
  const turn = await say(page, "do both");
  await expect(turn.locator(".question")).toBeFocused();
  await button(turn, "Allow once").focus();
  await page.keyboard.down("Enter");
  await expect(turn.locator(".question")).toContainText("get-env");
  await button(turn, "Allow once").focus();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");

  await button(turn, "Don't allow").press("Enter");
  await expect(turn.getByRole("img", { name: "Not run" })).toBeVisible();
});
