import { renameSync, symlinkSync } from "node:fs";

import type { Page } from "@playwright/test";

import { ask, button, expect, test } from "./support";

async function choose(page: Page, path: string): Promise<void> {
  await button(page, "Another folder").click();
  await page.getByRole("dialog").getByLabel("Folder", { exact: true }).fill(path);
  await button(page, "Choose this folder").click();
}

test("a welcome that fails adds no folder, so nothing unticked is indexed", async ({
  page,
  user,
}) => {
  user.write("Diary/monday.txt", "A secret crush.");
  await page.goto(await user.link());
  await choose(page, user.path("Diary"));
  await choose(page, user.path("Dairy"));
  await button(page, "Continue").click();
  await expect(page.getByRole("alert")).toContainText("Dairy");
  expect(await user.run("folders", "list")).toContain("No folder is indexed");

  await page.getByLabel("Diary").uncheck();
  await page.getByLabel("Dairy").uncheck();
  await button(page, "Continue").click();
  await expect(button(page, "Skip for now")).toBeVisible();
  expect(await user.run("folders", "list")).toContain("Documents");
  expect(await user.run("folders", "list")).not.toContain("Diary");
});

test("every file is counted with its reason, and a linked folder can be added", async ({
  page,
  user,
  enter,
}) => {
  for (const name of ["note.txt", "essay.pages", "cat.png", "broken.docx", ".draft.txt"]) {
    user.write(`Documents/${name}`, "words");
  }
  user.write("Elsewhere/plan.txt", "zeppelin");
  symlinkSync(user.path("Elsewhere"), user.path("Documents/work"));
  await user.run("index", "--words-only", "Documents");
  await enter();
  await page.goto(`${user.url}/#/settings/folders`);

  const row = (name: string) => page.locator("li.row", { hasText: name });
  await page.getByText("3 files found by name only").click();
  await expect(row("essay.pages")).toContainText("A kind whose text");
  await expect(row("broken.docx")).toContainText("Can't be read");
  await page.getByText("2 items left out").click();
  await expect(row(".draft.txt")).toContainText("Hidden");
  await button(row("work"), "Add this folder").click();
  await expect.poll(() => user.run("search", "zeppelin")).toContain("plan.txt");
});

test("a folder that is removed from inside another is forgotten", async ({ page, user, enter }) => {
  user.write("Documents/Health/scan.txt", "zeppelin");
  await user.run("index", "--words-only", "Documents", "Documents/Health");
  await enter();
  await page.goto(`${user.url}/#/settings/folders`);
  await button(page, "Remove Health").click();
  await button(page.getByRole("dialog"), "Remove").click();
  await page.getByText("1 item left out").click();
  await expect(page.locator("li.row", { hasText: "Health" })).toContainText("Taken off the list");
  expect(await user.run("search", "zeppelin")).not.toContain("scan.txt");
});

test("a hit in a folder that is gone says so", async ({ page, user, enter }) => {
  user.write("Stick/trip.txt", "The zeppelin leaves at noon.");
  await user.run("index", "--words-only", "Stick");
  renameSync(user.path("Stick"), user.path(".gone"));
  await enter();
  const turn = await ask(page, "what did I write about the zeppelin?");
  await expect(turn.locator(".card")).toContainText("Away");
});

test("reading photos is off until it is ticked", async ({ page, user, enter }) => {
  await enter();
  await page.goto(`${user.url}/#/settings/folders`);
  const photos = page.getByLabel("Read the text in photos too");
  await expect(photos).not.toBeChecked();
  await photos.check();
  await expect(() => {
    expect(user.read(".jipsa/config.toml")).toContain("read_photos = true");
  }).toPass({ timeout: 30_000 });
  await page.reload();
  await expect(photos).toBeChecked();
});

test("a download that fails is told, with its cause, in Folders and by a search", async ({
  page,
  user,
  enter,
}) => {
  delete user.env.JIPSA_EMBEDDING_MODEL;
  user.write("Documents/note.txt", "The zeppelin leaves at noon.");
  await enter();
  await page.goto(`${user.url}/#/settings/folders`);
  await button(page, "Documents").click();
  const folder = page.getByRole("listitem").filter({ hasText: "Documents" });
  await expect(folder).toContainText("Searchable by word only");
  await expect(folder).toContainText(/tries again.*HF_HUB_OFFLINE/);
  await expect(folder.getByRole("progressbar")).toHaveCount(0);

  await page.goto(`${user.url}/#/`);
  const turn = await ask(page, "find files about airships");
  await expect(turn).toContainText(/Only names and words are searched.*HF_HUB_OFFLINE/);
});

test("the welcome gives each model's size, and the lighter one can be chosen", async ({
  page,
  user,
}) => {
  delete user.env.JIPSA_EMBEDDING_MODEL;
  await page.goto(await user.link());
  await expect(page.getByLabel("Best (657 MB)")).toBeChecked();
  await page.getByText("Lighter (220 MB)").click();
  await expect(() => {
    expect(user.read(".jipsa/config.toml")).toContain('embedding_model = "small"');
  }).toPass();
  await button(page, "Continue").click();
  await button(page, "Skip for now").click();
  await page.goto(`${user.url}/#/settings/folders`);
  await expect(page.getByLabel("Lighter (220 MB)")).toBeChecked();
});

test("a folder whose files are all ignored is not called up to date", async ({
  page,
  user,
  enter,
}) => {
  user.write("Documents/.gitignore", "*");
  user.write("Documents/note.txt", "zeppelin");
  await user.run("index", "--words-only", "Documents");
  await enter();
  await page.goto(`${user.url}/#/settings/folders`);
  await expect(page.getByText("leaves out everything")).toBeVisible();
  await expect(page.getByText("Up to date")).toHaveCount(0);
});
