// "Try again" repeats what a turn was, and nothing that stops a turn loses it.

import type { Page } from "@playwright/test";

import {
  ask,
  box,
  button,
  expect,
  held,
  paste,
  plan,
  PNG,
  saved,
  say,
  test,
  turns,
} from "./support";
import { stalling } from "./support/stalling";

test.beforeEach(({ user }) => user.hasModel());

/** Tries a turn again, and returns the new one once it is over. */
async function again(page: Page, at: number) {
  await expect(turns(page).nth(at)).toBeVisible();
  const count = await turns(page).count();
  await button(turns(page).nth(at), "Try again").click();
  await expect(turns(page).nth(count).locator(".afterword")).toBeVisible();
  return turns(page).nth(count);
}

test("a picture's edit that was stopped is tried again as that edit", async ({
  page,
  hosted,
  enter,
}) => {
  await enter();
  const photo = { name: "me.png", mimeType: "image/png", buffer: Buffer.from(PNG, "base64") };
  await page.locator("input[type=file]").setInputFiles(photo);
  await expect(page.getByText("Edit me.png")).toBeVisible();
  hosted.isDrawing = false;
  const stopped = await say(page, "give me a hat");
  await expect.poll(() => hosted.heard.length).toBe(1);
  await button(page, "Stop").click();
  await expect(stopped).toContainText("may have taken effect");

  hosted.isDrawing = true;
  await page.reload();
  await expect((await again(page, 0)).locator(".picture img")).toBeVisible();
  expect(hosted.heard.map((it) => it.path)).toEqual(["/v1/interactions", "/v1/interactions"]);
  expect(hosted.heard[1].body).toContain(PNG);
});

test("a routine's turn is tried again as that routine", async ({ page, user, hosted, enter }) => {
  const news = `${hosted.origin}/news`;
  hosted.says(plan([["open_url", { url: news }]]));
  await enter();
  await button(await ask(page, "the usual news, please"), "Save as routine").click();
  await page.keyboard.type("Morning\n");
  await expect(page.getByText("Say “Morning”")).toBeVisible();
  await page.goto(`${user.url}/#/settings/routines`);
  await button(page, "Run").click();
  await expect(turns(page)).toContainText("No model call");

  await page.reload();
  await expect(await again(page, 0)).toContainText("No model call");
  await expect.poll(() => user.opened()).toEqual([news, news, news]);
  expect(hosted.heard).toHaveLength(1);
});

test("an earlier “open the first one” opens the same file again", async ({ page, user, enter }) => {
  const zebra = user.write("Documents/stripes.txt", "A zebra.");
  user.write("Documents/tusks.txt", "A walrus.");
  await user.run("index", "Documents");
  await enter();
  await ask(page, "find files about zebra");
  await ask(page, "open the first one");
  await expect(await ask(page, "find files about walrus")).toContainText("tusks.txt");
  await again(page, 1);
  await expect.poll(() => user.opened()).toEqual([zebra, zebra]);
});

test("a first question outlives a crash, and so does its attachment", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  hosted.says([held().piece], plan([], "answer"), "It is filler.");
  await enter();
  await paste(page, "lorem ".repeat(500));
  await expect(page.locator(".composer .chip")).toBeVisible();
  await say(page, "what is this?");
  await expect.poll(() => hosted.heard.length).toBe(1);
  await user.stop("SIGKILL");
  await page.goto("about:blank");

  await user.start();
  await enter();
  await page.getByRole("link", { name: "what is this?" }).click();
  await expect(turns(page).locator(".said")).toHaveText("Pasted textwhat is this?");
  await expect(turns(page).getByRole("alert")).toBeVisible();
  await expect(await again(page, 0)).toContainText("It is filler.");
  expect(hosted.heard.at(-1)?.body).toContain("lorem lorem");
});

test("a step that is stopped at its server stays, as one that may have acted", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.hasServers({ slow: stalling(user) });
  hosted.says(plan([["slow/send", {}]]));
  await enter();
  const turn = await say(page, "see to my affairs");
  await expect.poll(() => user.read(".called")).toBe("send");
  await button(page, "Stop").click();
  await expect(turn.locator(".afterword")).toBeVisible();
  const step = /slow\/send.*may have taken effect/;
  await expect(turn.locator(".step")).toHaveText(step);
  await page.reload();
  await expect(turn.locator(".step")).toHaveText(step);
  expect(await saved(page, button(page, "Export").click())).toMatch(step);
});

test("a routine that needs an attachment takes one at a click", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  const compose = { want: "a title", from: "$.ctx.attachments[0].text" };
  hosted.says(plan([["compose", compose]]), '{"text": "Filler"}', '{"text": "Minutes"}');
  await enter();
  await paste(page, "lorem ".repeat(500));
  await button(await ask(page, "what should this be called?"), "Save as routine").click();
  await page.keyboard.type("Title\n");
  await expect(page.getByText("Say “Title”")).toBeVisible();
  await page.goto(`${user.url}/#/settings/routines`);
  await button(page, "Run").click();
  await expect(turns(page)).toContainText("works on an attachment");
  await expect(turns(page)).not.toContainText("--attach");

  const choosing = page.waitForEvent("filechooser");
  await button(page, "Attach a file and try again").click();
  await (await choosing).setFiles(user.write("Documents/notes.txt", "We agreed on Tuesday."));
  await expect(turns(page).last()).toContainText("Minutes");
  await expect(turns(page).last().locator(".chip")).toHaveText("notes.txt");
  expect(hosted.heard.at(-1)?.body).toContain("We agreed on Tuesday.");
  await expect(box(page)).toHaveValue("");
});
