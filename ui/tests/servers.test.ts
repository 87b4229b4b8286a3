import { ask, button, expect, PEERS, plan, saved, say, test, type User } from "./support";

test.beforeEach(({ user }) => user.hasModel());

const TIME = plan([["time/get_current_time", { timezone: "Asia/Seoul" }]]);
const written = (user: User) => JSON.parse(user.read(".jipsa/mcp.json")).mcpServers;

test("a real server is pasted, tested and added, and its tool approved", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  await enter();
  await button(page, "Tools").click();
  await button(page, "Add a server").click();
  await page.getByLabel("The server's JSON").fill('{"mcpServers": {');
  await button(page, "Continue").click();
  await expect(page.getByRole("alert")).toBeVisible();
  await page
    .getByLabel("The server's JSON")
    .fill(JSON.stringify({ mcpServers: { time: PEERS.time } }));
  await button(page, "Continue").click();
  await expect(page.locator("pre")).toHaveText(/mcp-server-time --local-timezone UTC$/);
  await button(page, "Test").click();
  await expect(page.getByRole("dialog")).toContainText("get_current_time");
  expect(await user.run("servers", "list")).not.toContain("mcp-server-time");
  await button(page, "Add").click();
  await expect(page.getByLabel("time")).toBeChecked();
  await button(page, "Done").click();

  hosted.says(TIME, TIME, TIME);
  const refused = await say(page, "is Seoul awake at this hour?");
  await expect(refused.locator(".question")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(refused.locator(".values")).toHaveText("timezoneAsia/Seoul");
  await expect(refused).toContainText("time");
  await button(refused, "Don't allow").click();
  await expect(refused.getByRole("img", { name: "Not run" })).toBeVisible();

  const allowed = await say(page, "go on, look");
  await button(allowed, "Always allow").click();
  await expect(allowed.locator(".reply")).toContainText("+09:00");
  await expect(await ask(page, "and now?")).toContainText("+09:00");

  await page.goto(`${user.url}/#/settings/log`);
  await expect(page.getByText("Not allowed")).toBeVisible();
  await button(page, "Revoke").click();
  await expect.poll(() => user.run("grants")).not.toContain("get_current_time");
});

test("a server is filled in, edited, restricted, exported, switched off and removed", async ({
  page,
  user,
  enter,
}) => {
  const { command } = PEERS.time as { command: string };
  await enter();
  await page.getByRole("link", { name: "Servers" }).click();
  await button(page, "Add a server").click();
  await page.getByLabel("Fill in").check();
  await page.getByLabel("Name").fill("my clock");
  await page.getByLabel("Command").fill(`${command} --local-timezone UTC`);
  await button(page, "Add one").click();
  await page.getByRole("group").getByLabel("Name").fill("API_KEY");
  await page.getByLabel("Value").fill("hunter2-hunter2");
  await button(page, "Continue").click();
  await expect(page.getByRole("dialog")).toContainText("API_KEY");
  await expect(page.getByRole("dialog")).not.toContainText("hunter2");
  await button(page, "Add").click();

  await page.getByText("2 tools and their permissions").click();
  await page.getByRole("group", { name: "convert_time" }).getByLabel("Never").check();
  await expect.poll(() => user.run("tools")).not.toContain("convert_time");
  await button(page, "Edit").click();
  await page.getByLabel("Arguments").fill("--local-timezone\nAsia/Seoul\n");
  await button(page, "Save").click();
  await expect
    .poll(() => written(user)["my clock"])
    .toEqual({
      command,
      args: ["--local-timezone", "Asia/Seoul"],
      env: { API_KEY: "hunter2-hunter2" },
      permissions: { convert_time: "deny" },
    });

  await button(page, "Export").click();
  const exported = await saved(page, button(page, "Save").click());
  expect([exported.includes("Asia/Seoul"), exported.includes("hunter2")]).toEqual([true, false]);
  await page.getByRole("switch").uncheck();
  await expect.poll(() => written(user)["my clock"].disabled).toBe(true);
  await button(page, "Remove my clock").click();
  await button(page, "Remove").click();
  await expect(page.getByText("You have no servers yet")).toBeVisible();
});

test("only the chosen servers of another client are imported", async ({ page, user, enter }) => {
  user.write(".cursor/mcp.json", `\ufeff${JSON.stringify({ mcpServers: PEERS })}`);
  await enter();
  await page.getByRole("link", { name: "Servers" }).click();
  await button(page, "Add a server").click();
  await page.getByLabel("Import").check();
  await button(page, "Continue").click();
  await page.getByLabel("everything").uncheck();
  await button(page, "Add").click();
  await expect(page.getByText("2 tools")).toBeVisible();
  expect(Object.keys(written(user))).toEqual(["time"]);
});

test("a conversation keeps to the servers that were chosen for it", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.hasServers({ time: PEERS.time });
  hosted.says(...Array(3).fill(plan([["list_folders", {}]])));
  await enter();
  await button(page, "Tools").click();
  await page.getByLabel("time").uncheck();
  await page.keyboard.press("Escape");
  await ask(page, "first");
  await user.run("ask", "--conversation", "first", "open my home folder");
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await expect(button(page, "Tools 6/7")).toBeVisible();
  await button(page, "Try again").first().click();
  await expect(page.locator(".afterword")).toHaveCount(3);
  await page.getByRole("link", { name: "New conversation" }).click();
  await expect(button(page, "Tools")).toBeVisible();
  await ask(page, "third");
  expect(hosted.heard.map((it) => it.body.includes("get_current_time"))).toEqual([
    false,
    false,
    true,
  ]);
});

test("a server's question is a form, and gets typed values", async ({
  page,
  user,
  hosted,
  enter,
}) => {
  user.hasServers({ everything: { ...PEERS.everything, permissions: { "*": "allow" } } });
  hosted.says(plan([["everything/trigger-elicitation-request", {}]]));
  await enter();
  const turn = await say(page, "let it ask me");
  await expect(turn.getByRole("heading")).toHaveText("The server “everything” asks");
  await turn.getByLabel("String", { exact: true }).fill("김집사");
  await turn.getByLabel("Integer").fill("7");
  await turn.getByRole("checkbox", { name: "Boolean" }).check();
  await button(turn, "Send").click();
  for (const part of ['"name": "김집사"', '"integer": 7', '"check": true']) {
    await expect(turn.locator(".reply")).toContainText(part);
  }
});
