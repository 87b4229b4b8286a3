// The turns that earlier releases stored are shown as today's are.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { button, expect, test, turns, type User } from "./support";

const FIXTURES = join(import.meta.dirname, "../../crates/jipsa/tests/fixtures");

const restore = (user: User, release: string) =>
  cpSync(join(FIXTURES, `home-${release}`), user.path(".jipsa"), { recursive: true });

for (const home of readdirSync(FIXTURES).filter((name) => /^home-.*(?<!\.json)$/.test(name))) {
  test(`every turn of ${home} shows a reply`, async ({ page, user, enter }) => {
    restore(user, home.slice("home-".length));
    await enter();
    const listed = page.getByRole("list", { name: "Conversations" }).getByRole("link");
    await expect(listed).not.toHaveCount(0);
    for (const link of await listed.all()) {
      await link.click();
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(await link.innerText());
      await expect(turns(page)).not.toHaveCount(0);
      const silent = turns(page).filter({
        hasNot: page.locator("> :not(.said, .steps, .afterword)"),
      });
      await expect(silent).toHaveCount(0);
    }
  });
}

test("the first release's answers and refusals are shown", async ({ page, user, enter }) => {
  restore(user, "0.1.0");
  await enter();
  await page.getByRole("link", { name: "하루" }).click();
  await expect(turns(page).locator(".prose")).toHaveText(["3월에 끝납니다.", "Errands"]);
  await page.getByRole("link", { name: "notes" }).click();
  await expect(turns(page).nth(2)).toContainText("notes/erase was not approved");
  await expect(turns(page).nth(2).getByRole("img", { name: "Not run" })).toBeVisible();
});

test("the second release's citations and pictures are cards", async ({ page, user, enter }) => {
  restore(user, "3fc2415");
  // The pictures are in a home that is not this one.
  const picture = join(FIXTURES, "home-3fc2415/images/image-20270102-213440.png");
  const asked: unknown[] = [];
  await page.route("**/api/picture?*", (route) => {
    asked.push(new URL(route.request().url()).searchParams.get("path"));
    return route.fulfill({ path: picture });
  });
  await enter();
  await page.getByRole("link", { name: "하루" }).click();
  const answer = turns(page).nth(2);
  await expect(answer.locator(".citation")).toHaveText("임대차 계약서.md");
  await expect(button(answer.locator(".card"), "Open 임대차 계약서.md")).toBeVisible();
  await expect(answer.locator(".passage")).toContainText("고양이");

  await page.getByRole("link", { name: "pictures" }).click();
  await expect(page.locator(".picture img")).toHaveCount(2);
  await expect(page.locator(".transcript")).not.toContainText("Saved the image");
  expect(asked).toContain("/home/jiho/.jipsa/images/image-20270102-213440-2.png");
});

test("thinking that a stored turn holds is not shown", async ({ page, user, enter }) => {
  restore(user, "0.1.0");
  const run = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  const think = String.raw`UPDATE turns SET record = replace(record, '"3월에 끝납니다."', '"<think>\nHm.\n</think>\n\nIn March."')`;
  execFileSync("python3", ["-c", run, user.path(".jipsa/jipsa.db"), think]);
  await enter();
  await page.getByRole("link", { name: "하루" }).click();
  await expect(page.locator(".prose").first()).toHaveText("In March.");
});
