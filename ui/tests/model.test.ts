import { ask, button, expect, KEY, plan, test } from "./support";
import { Hosted } from "./support/hosted";

test("a key that was found is offered, and used only once it is agreed to", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.env.GROQ_API_KEY = KEY;
  user.env.JIPSA_MODEL_URL = `${hosted.origin}/v1`;
  await enter();
  await (await ask(page, "write me a poem")).getByText("Add a model").click();
  await expect(page.getByText("Jipsa found a key in GROQ_API_KEY")).toBeVisible();
  expect(hosted.heard).toEqual([]);

  hosted.says("Yes");
  await page.getByText("Model and address").click();
  await page.getByLabel("Address", { exact: true }).fill(`${hosted.origin}/v1`);
  await button(page, "Try and save").click();
  await expect(page.getByText("It works.")).toBeVisible();

  await button(page, "Remove model and keys").click();
  await button(page, "Remove").click();
  await expect(page.getByText("No model is set up.")).toBeVisible();
});

test("a new address is not sent the old one's key", async ({ page, user, hosted, enter }) => {
  const other = await new Hosted().start();
  const address = page.getByLabel("Address", { exact: true });
  await enter();
  await page.goto(`${user.url}/#/settings/model`);
  await page.getByLabel("Other").check();
  await page.getByLabel("Model", { exact: true }).fill("small");
  await address.fill(hosted.origin);
  await page.getByLabel("API key").fill(KEY);
  hosted.says("Yes");
  await button(page, "Try and save").click();
  await expect(page.getByText("It works.")).toBeVisible();
  await page.reload();
  await expect(address).toHaveValue(`${hosted.origin}/v1`);

  other.says("Yes");
  await address.fill(`${other.origin}/v1`);
  await button(page, "Try and save").click();
  await expect(page.getByRole("alert")).toContainText(
    `no API key for compatible at ${other.origin}`,
  );
  other.stop();
});

test("a drawing that Gemini keeps says so, and leads to the setting", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.hasModel();
  hosted.says(plan([["generate_image", { prompt: "a cat" }]]));
  await enter();
  await (await ask(page, "paint my cat")).getByText("Gemini keeps a copy").click();
  await page.getByLabel("Let Gemini keep its drawings").uncheck();
  // Unlike a poll, this tries again while the file is yet to be made.
  await expect(() => {
    expect(user.read(".jipsa/config.toml")).toContain("keep_drawings = false");
  }).toPass({ timeout: 30_000 });
});
