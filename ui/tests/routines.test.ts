import { ask, button, expect, test } from "./support";

test("a routine is replaced only when the user says so", async ({ page, user, enter }) => {
  const save = async (query: string, name: string) => {
    await button(await ask(page, `search for ${query} on google`), "Save as routine").click();
    await page.keyboard.type(name);
    await page.keyboard.press("Enter");
  };
  const dialog = page.getByRole("dialog");
  const saved = async () => (await user.run("routines")).match(/(?<=q=)\w+/g);
  await enter();
  await save("sharps", "G#");
  await expect(dialog).toBeHidden();
  await save("pluses", "G++");
  await expect(dialog).toBeHidden();

  await save("others", "g #");
  await expect(dialog.getByRole("alert")).toContainText("already a routine called 'G#'.");
  await page.keyboard.type("x");
  await expect(button(dialog, "Replace it")).toBeHidden();
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await expect(button(dialog, "Replace it")).toBeVisible();
  expect(await saved()).toEqual(["sharps", "pluses"]);
  await button(dialog, "Replace it").click();
  await expect.poll(saved).toEqual(["others", "pluses"]);
});
