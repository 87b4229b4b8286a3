import { gzipSync } from "node:zlib";

import { ask, box, button, expect, KEY, paste, plan, test, turns } from "./support";

test("`jipsa` leads from the first run to a found file, with no model", async ({ page, user }) => {
  const lease = user.write("Documents/lease.md", "# Pets\n\n🐈 The tenant may keep one cat.");
  user.write("Desktop/private.txt", "A cat that is not to be found.");
  const { link } = await user.start([]);
  await expect.poll(() => user.read(".opened")).toBe(`${link}\n`);

  await page.goto(link);
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(3);
  await page.getByLabel("Desktop").uncheck();
  await button(page, "Continue").click();
  await button(page, "Skip for now").click();

  await expect(async () => {
    await box(page).fill("");
    await box(page).fill("leas");
    await expect(page.getByRole("option")).toContainText("lease.md", { timeout: 2000 });
  }).toPass();
  await expect.poll(() => user.run("search", "tenant")).toContain("lease.md");
  const turn = await ask(page, "what did I write about the cat?");
  await expect(turn.locator(".card")).toHaveCount(1);
  await expect(turn.locator("mark")).toHaveText("cat");
  await expect(turn).toContainText("Pets");
  await expect(turn).toContainText("No model call");
  await button(turn, "Open lease.md").click();
  await expect.poll(() => user.opened()).toEqual([lease]);
  await button(turn, "Show in folder").click();
  await expect.poll(() => user.opened()).toEqual([lease, user.path("Documents")]);

  await expect(await ask(page, "write me a poem")).toContainText("Add a model");
});

for (const lang of ["en", "ko"]) {
  test(`each example works with no model, in ${lang}`, async ({ page, user, enter }) => {
    user.env.JIPSA_LANG = lang;
    user.write("Downloads/report.pdf", "");
    const tried = new Set<string>();
    await enter();
    for (const hasFolder of [false, true]) {
      if (hasFolder) await user.run("index", "Downloads");
      await page.reload();
      const examples = page.locator(".greeting button");
      await expect(examples).toHaveCount(hasFolder ? 4 : 3);
      for (const example of await examples.allTextContents()) {
        tried.add(example);
        await button(page, example).click();
        await expect(turns(page).locator(".afterword")).toBeVisible();
        await expect(turns(page).locator(".step .ok"), example).toHaveCount(1);
        await expect(turns(page).getByRole("link"), example).toHaveCount(0);
        await page.keyboard.press("ControlOrMeta+Shift+O");
      }
    }
    expect(tried.size).toBe(5);
  });
}

test("a pasted key is tried at once, and kept only if it works", async ({ page, user, hosted }) => {
  await page.goto(await user.link());
  await button(page, "Continue").click();
  await page.getByLabel("Groq").check();
  await page.getByText("Model and address").click();
  await page.getByLabel("Address", { exact: true }).fill(`${hosted.origin}/v1`);
  await page.getByLabel("API key").focus();
  await paste(page, "wrong");
  await expect(page.getByRole("alert")).toContainText("rejected the API key");

  hosted.says("Yes", plan([["list_folders", {}]]));
  await paste(page, ` ${KEY}\n`);
  await expect(await ask(page, "see to my affairs")).toContainText("1 model call");

  await page.goto(`${user.url}/#/settings/model`);
  await button(page, "Remove model and keys").click();
  await button(page, "Remove").click();
  await expect(page.getByText("No model is set up")).toBeVisible();
  expect(user.read(".jipsa/secrets.json")).not.toContain(KEY);
});

test("a link signs one browser in, and that one stays in", async ({ page, browser, user }) => {
  const link = await user.link();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "Welcome to Jipsa" })).toBeVisible();
  expect(page.url()).toBe(`${user.url}/`);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Welcome to Jipsa" })).toBeVisible();

  const other = await browser.newPage();
  await other.goto(link);
  await expect(other.getByRole("heading")).toHaveText("Open Jipsa to sign in");
  await other.goto(await user.link());
  await expect(other.getByRole("heading")).toHaveText("Welcome to Jipsa");
  await other.close();
});

test("the first screen takes under 250 KB of gzipped script", async ({ page, enter }) => {
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (it) => it.request().resourceType() === "script" && scripts.push(it.body()));
  await enter();
  const bytes = (await Promise.all(scripts)).reduce((sum, it) => sum + gzipSync(it).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(250_000);
});
