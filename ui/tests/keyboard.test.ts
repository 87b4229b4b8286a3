// The compositions go through Chromium's own input method interface, as a system's do.

import type { Page } from "@playwright/test";

import { ask, box, expect, test, turns } from "./support";

async function inputMethod(page: Page) {
  const session = await page.context().newCDPSession(page);
  return {
    compose: (text: string) =>
      session.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 }),
    commit: (text: string) => session.send("Input.insertText", { text }),
    /** Enter, as a key that the input method has taken. */
    enter: (key: string) =>
      session.send("Input.dispatchKeyEvent", {
        type: "rawKeyDown",
        key,
        code: "Enter",
        windowsVirtualKeyCode: 229,
      }),
  };
}

const ORDERS = {
  "Windows, which passes Enter on": ["Process", "commit", "again"],
  "macOS, which does too": ["Enter", "commit", "again"],
  "an input method that keeps Enter": ["Process", "commit"],
  "WebKit, which commits first": ["commit", "Enter"],
};

for (const [system, order] of Object.entries(ORDERS)) {
  test(`one Enter sends a sentence whole and once, in the order of ${system}`, async ({
    page,
    user,
    enter,
  }) => {
    const sent: string[] = [];
    page.on("request", (it) => it.url().endsWith("/command") && sent.push(it.postDataJSON().text));
    await enter();
    const ime = await inputMethod(page);
    // The first sentence starts a conversation, and the second continues it.
    for (const count of [1, 2]) {
      await ime.commit("홈 폴더 열어");
      for (const syllable of ["ㅈ", "주", "줘"]) await ime.compose(syllable);
      for (const step of order) {
        if (step === "commit") await ime.commit("줘");
        else if (step === "again") await page.keyboard.press("Enter");
        else await ime.enter(step);
      }
      await expect(turns(page).locator(".afterword")).toHaveCount(count);
      await expect(box(page)).toHaveValue("");
    }
    expect(sent).toEqual(["홈 폴더 열어줘", "홈 폴더 열어줘"]);
    expect(user.opened()).toEqual([user.home, user.home]);
  });
}

test("Enter that confirms a conversion sends nothing, and Shift makes a line", async ({
  page,
  enter,
}) => {
  await enter();
  const ime = await inputMethod(page);
  await ime.compose("執事");
  await ime.enter("Process");
  await ime.commit("執事");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("x");
  await expect(box(page)).toHaveValue("執事\nx");
  await expect(turns(page)).toHaveCount(0);
});

test("a file that matches what is typed is opened with the arrows, and only so", async ({
  page,
  user,
  enter,
}) => {
  const minutes = user.write("Documents/회의록.txt", "예산 승인 절차를 정했다.");
  await user.run("index", "Documents");
  await enter();
  await page.keyboard.type("승인 절차");
  await expect(page.getByRole("option").locator("mark").first()).toContainText("승인");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("option")).toHaveCount(0);

  await box(page).fill("ㅎㅇㄹ");
  await expect(page.getByRole("option")).toContainText("회의록.txt");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect.poll(() => user.opened()).toEqual([minutes]);
  await expect(turns(page)).toHaveCount(0);

  await expect(await ask(page, "회의록")).toContainText("예산 승인 절차를 정했다.");
  expect(user.opened()).toHaveLength(1);
});
