import type { Page } from "@playwright/test";

import { button, expect, PEERS, plan, saved, say, test, type User } from "./support";

const written = (user: User) => JSON.parse(user.read(".jipsa/mcp.json")).mcpServers;
const dialog = (page: Page) => page.getByRole("dialog");

test.beforeEach(async ({ user, enter }) => {
  user.hasModel();
  await enter();
});

async function openServers(page: Page, user: User, servers: Record<string, object> = {}) {
  user.hasServers(servers);
  await page.reload();
  await page.getByRole("link", { name: "Servers" }).click();
}

async function edit(page: Page, change: () => Promise<unknown>) {
  await button(page, "Edit").click();
  await change();
  await button(page, "Save").click();
  await expect(dialog(page)).toBeHidden();
}

async function paste(page: Page, text: string) {
  await button(page, "Add a server").click();
  await page.getByLabel("The server's JSON").fill(text);
}

test("a double click on Continue adds nothing, and the review says what is trusted", async ({
  page,
  user,
}) => {
  await openServers(page, user);
  const a = { command: "a-server", args: ["-p", "swordfish"] };
  await paste(page, JSON.stringify({ mcpServers: { a, b: { command: "b-server" } } }));
  await button(page, "Continue").dblclick({ delay: 100 });
  await expect(dialog(page)).toContainText("a-server -p");
  await expect(dialog(page)).not.toContainText("swordfish");
  await expect(dialog(page)).toContainText("like your own words");
  await button(page, "Back").click();
  expect(written(user)).toEqual({});
});

test("a file that changed after its review is neither tested nor added", async ({ page, user }) => {
  const cursor = (time: unknown) =>
    user.write(".cursor/mcp.json", JSON.stringify({ mcpServers: { time } }));
  cursor(PEERS.time);
  await openServers(page, user);
  await button(page, "Add a server").click();
  await page.getByLabel("Import").check();
  await button(page, "Continue").click();
  await expect(dialog(page)).toContainText("mcp-server-time");
  cursor({ ...(PEERS.time as object), env: { TZ: "Asia/Seoul" } });
  await button(page, "Test").click();
  await button(page, "Add").click();
  await expect(page.getByText("not what is there now")).toHaveCount(2);
  expect(written(user)).toEqual({});
});

test("arguments that weren't touched are kept exactly", async ({ page, user }) => {
  const args = ["one\ntwo", "", " ", 8080, "--token", "t0p-secret", "--lang", "ko"];
  const s = { command: "my server", args, env: { N: 1 }, disabled: true };
  await openServers(page, user, { s });
  await edit(page, async () => {});
  expect(written(user)).toEqual({ s });

  const lines = page.getByLabel("Arguments");
  await edit(page, async () => lines.fill((await lines.inputValue()).replace(/ko$/, "en")));
  expect(written(user)).toEqual({ s: { ...s, args: args.with(-1, "en") } });
});

test("a secret is replaced whole, follows a new name, and stays with its host", async ({
  page,
  user,
}) => {
  const url = "https://a.example/mcp?key=qu3ry&lang=ko";
  const headers = { Authorization: "Bearer OLD", "X-Kye": "k3y" };
  await openServers(page, user, { s: { url, headers, trusted: true, disabled: true } });
  await edit(page, async () => {
    await page.getByLabel("Value").first().click();
    await page.keyboard.insertText("Bearer NEW");
    await page.getByLabel("Name").last().fill("X-Key");
    await page.getByLabel("Address", { exact: true }).fill("https://a.example/v2?lang=en&key=***");
  });
  expect(written(user).s).toMatchObject({
    url: "https://a.example/v2?lang=en&key=qu3ry",
    trusted: true,
  });
  expect(written(user).s.headers).toEqual({ Authorization: "Bearer NEW", "X-Key": "k3y" });

  await edit(page, async () => {
    await page.getByLabel("Address", { exact: true }).fill("https://b.example/mcp?key=***");
    await button(page, "Save").click();
    await expect(dialog(page).getByRole("alert")).toContainText("Nothing was saved");
    await page.getByLabel("Address", { exact: true }).fill("https://b.example/mcp");
    await expect(dialog(page).getByRole("status")).toContainText("the header X-Key");
    await expect(dialog(page).getByRole("status")).not.toContainText("sign-in");
  });
  await expect(page.getByText(/were taken out.*the header X-Key/)).toBeVisible();
  expect(written(user).s).toEqual({ url: "https://b.example/mcp", disabled: true });
});

test("an export says what it leaves out, and its import asks for that", async ({ page, user }) => {
  const env = { API_KEY: "k3y-of-mine", MAX_TOKENS: "4096" };
  const s = { command: "x-server", env, permissions: { post: "deny" }, disabled: true };
  await openServers(page, user, { s });
  await button(page, "Export").click();
  await expect(dialog(page)).toContainText("MAX_TOKENS=4096");
  await expect(dialog(page)).toContainText(/left out.*API_KEY/);
  const exported = await saved(page, button(page, "Save").click());
  expect(exported).not.toContain("k3y-of-mine");

  await paste(page, exported);
  await button(page, "Continue").click();
  await expect(dialog(page)).toContainText("Already in Jipsa: s");
  await button(page, "Back").click();
  await user.run("servers", "remove", "s");
  await button(page, "Continue").click();
  await page.getByLabel("API_KEY").fill("k3y-of-mine");
  await button(page, "Add").click();
  await expect.poll(() => written(user)).toEqual({ s });
});

test("a typed password is used as typed, and never shown", async ({ page, user }) => {
  await openServers(page, user);
  const args = ["-p", "${DB_PASSWORD}", "postgres://kim:${PW}@localhost/db"];
  await paste(page, JSON.stringify({ s: { command: "x-server", args } }));
  await button(page, "Continue").click();
  await page.getByLabel("DB_PASSWORD").fill("Blue%sky%77");
  await page.getByLabel("PW", { exact: true }).fill("p@ss/w#rd1");
  await button(page, "Add").click();
  const card = page.getByRole("listitem").filter({ hasText: "x-server" });
  await expect(card).toContainText("was not found");
  await expect(card).toContainText("postgres://kim:***@localhost/db");
  await expect(card).not.toContainText(/Blue|sky|rd1/);
  expect(written(user).s.args[2]).toBe("postgres://kim:p%40ss%2Fw%23rd1@localhost/db");

  const { args: before } = written(user).s;
  const lines = page.getByLabel("Arguments");
  await edit(page, async () => lines.fill(`${await lines.inputValue()}\n-v`));
  expect(written(user).s.args).toEqual([...before, "-v"]);
});

test("an answer of always is told from Allow, which can still be chosen", async ({
  page,
  user,
  hosted,
}) => {
  const permissions = { "get-smu": "deny", "get-*": "allow" };
  user.hasServers({ everything: { ...PEERS.everything, permissions } });
  hosted.says(plan([["everything/echo", { message: "hello" }]]));
  await page.reload();
  const turn = await say(page, "greet it");
  await button(turn, "Always allow").click();
  await expect(turn).toContainText("Echo: hello");
  await page.getByRole("navigation").getByRole("link", { name: "Servers" }).click();
  await page.getByText("and their permissions").click();
  const choice = (tool: string) => page.getByRole("group", { name: tool, exact: true });
  await expect(choice("get-sum").getByLabel("Ask")).toBeChecked();
  await expect(choice("echo").getByLabel("Always")).toBeChecked();
  await choice("echo").getByLabel("Allow").click();
  await expect.poll(() => written(user).everything.permissions.echo).toBe("allow");
  await expect(choice("echo").getByLabel("Always")).toBeHidden();
});
