// What went wrong is said in a few plain words.

import { ask, button, expect, plan, say, test } from "./support";

/** A server with tools that are only named, and do nothing. */
const CLERK = String.raw`
const tool = (name, ...keys) => ({
  name,
  inputSchema: { type: "object", properties: Object.fromEntries(keys.map((key) => [key, {}])) },
});
const tools = [tool("write_file", "path", "content"), tool("create_directory", "path")];
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const serverInfo = { name: "clerk", version: "1" };
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
    "tools/list": { tools },
    "tools/call": { content: [{ type: "text", text: "Done" }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});`;

test("what a broken server printed is folded away", async ({ page, user, hosted, enter }) => {
  user.hasModel();
  user.hasServers({ broken: { command: process.execPath, args: [user.path("missing.js")] } });
  hosted.says(plan([["list_folders", {}]]));
  await enter();
  await ask(page, "see to my affairs");
  const notice = page.getByRole("alert").filter({ hasText: "broken" });
  await expect(notice.getByRole("link")).toHaveAttribute("href", "#/servers/broken/show");
  await expect(notice).not.toContainText(/node:|MODULE_NOT_FOUND/);
  await notice.getByText("Details").click();
  await expect(notice).toContainText("MODULE_NOT_FOUND");
});

for (const [lang, ...words] of [
  [
    "en",
    "By hand · Called directly",
    "I found no folder called 'Nowhere'.",
    "Refused",
    "Invalid arguments",
  ],
  [
    "ko",
    "직접 호출 · 바로 실행",
    "'Nowhere' 폴더를 찾지 못했습니다.",
    "거부됨",
    "인수가 올바르지 않습니다",
  ],
] as const) {
  test(`the log has words for any outcome, in ${lang}`, async ({ page, user, enter }) => {
    user.env.JIPSA_LANG = lang;
    await expect(user.run("call", "read_file", "{}")).rejects.toThrow();
    await expect(user.run("call", "find_files", '{"folder": "Nowhere"}')).rejects.toThrow();
    await enter();
    await page.goto(`${user.url}/#/settings/log`);
    const lines = page.locator(".entry .details");
    await expect(lines).toContainText(words);
    // A tool's name is the only code that is left.
    await expect(lines.filter({ hasText: /(?<!read)_/ })).toHaveCount(0);
  });
}

test("an `always` says that it still asks before a file is replaced", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.hasModel();
  user.hasServers({ clerk: { command: process.execPath, args: [user.write("clerk.cjs", CLERK)] } });
  hosted.says(
    plan([["clerk/create_directory", { path: user.path("lists") }]]),
    plan([["clerk/write_file", { path: user.path("list.txt"), content: "milk" }]]),
  );
  await enter();
  for (const sentence of ["see to my affairs", "jot it down"]) {
    const turn = await say(page, sentence);
    await button(turn, "Always allow").click();
    await expect(turn.locator(".afterword")).toBeVisible();
  }
  await page.goto(`${user.url}/#/settings/log`);
  await expect(page.getByRole("listitem").filter({ has: button(page, "Revoke") })).toHaveText([
    "clerk/create_directoryRevoke",
    "clerk/write_filestill asks before it replaces a fileRevoke",
  ]);
});

test("a mistyped folder is said not to exist", async ({ page, user }) => {
  const missing = `There is no folder at ${user.path("Dairy")}.`;
  await page.goto(await user.link());
  await button(page, "Another folder").click();
  const field = page.getByRole("dialog").getByLabel("Folder", { exact: true });
  await field.fill(user.path("Dairy"));
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText(missing);
  await field.fill(user.path("Diary"));
  await field.fill(user.path("Dairy"));
  await button(page, "Choose this folder").click();
  await button(page, "Continue").click();
  await expect(page.getByRole("alert")).toContainText(missing);
  await expect(user.run("index", user.path("Dairy"))).rejects.toThrow(missing);
});
