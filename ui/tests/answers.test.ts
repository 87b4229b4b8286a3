import { ask, box, button, copied, expect, say, test, turns } from "./support";

test("typing: Enter accepts the newest offer, and a doubled Enter does not", async ({
  page,
  user,
  enter,
}) => {
  await enter();
  const first = await ask(page, "open yotube");
  await expect(first).not.toContainText("language model");
  await ask(page, "thanks");
  await expect(button(first, "open youtube")).toBeDisabled();

  const choice = button(await say(page, "open githbu"), "open github");
  // Sent as the offer appears, which a real key press could miss.
  await choice.evaluate((it) => {
    it.toggleAttribute("data-settling", true);
    document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    it.removeAttribute("data-settling");
  });
  await expect(turns(page)).toHaveCount(3);
  expect(user.opened()).toEqual([]);
  await box(page).press("Enter");
  await expect.poll(() => user.opened()).toEqual(["https://github.com/"]);
  await expect(turns(page)).toHaveCount(4);
});

test("typing: an answer shows its value and what was understood", async ({ page, enter }) => {
  await enter();
  const answer = (await ask(page, "15% of 84")).getByRole("figure");
  await expect(answer.locator(".value")).toHaveText("12.6");
  await expect(answer.locator("figcaption")).toContainText("84");
  await button(answer, "Copy").click();
  expect(await copied(page)).toBe("12.6");
});

test("typing: a question gets a timer, which counts down until its button cancels it", async ({
  page,
  enter,
}) => {
  await enter();
  await expect((await ask(page, "set a timer")).locator(".reply")).toContainText("?");
  const timer = await ask(page, "10 minutes");
  const left = timer.getByRole("timer");
  await expect(left).toHaveText(/^(10:00|9:\d\d)$/);
  await expect(left).not.toHaveText(await left.innerText());

  await box(page).fill("a draft");
  await button(timer, /^Cancel/).click();
  await expect(turns(page).nth(2).locator(".afterword")).toBeVisible();
  await expect(box(page)).toHaveValue("a draft");
  await expect((await ask(page, "list my reminders")).getByRole("timer")).toHaveCount(0);
});
