// Another program listens on the port while Jipsa is stopped.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

import { ask, box, expect, test, turns, type User } from "./support";

/** Takes the service's port, gives one answer to everything, and notes what it is sent. */
async function squat(user: User, status: number, type: string, answer: string) {
  await user.stop();
  const heard: string[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      heard.push(JSON.stringify([request.url, request.headers, body]));
      response.writeHead(status, { "content-type": type }).end(answer);
    });
  });
  await once(server.listen(Number(new URL(user.url).port), "127.0.0.1"), "listening");
  const leave = async () => {
    server.close().closeAllConnections();
    await once(server, "close");
  };
  return { heard, leave };
}

for (const [status, answer] of [
  [200, { run: "0", proof: "0", turns: [] }],
  [401, { error: { code: "token_refused", message: "" } }],
] as const) {
  test(`a stranger that answers ${status} gets no usable token, and the page carries on`, async ({
    page,
    user,
    enter,
  }) => {
    await enter();
    await ask(page, "open my home folder");
    await box(page).fill("my secret plan");
    const stranger = await squat(user, status, "application/json", JSON.stringify(answer));
    // The box may be gone by now, if a request that was under way met the stranger.
    await page.keyboard.press("Enter");
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await expect.poll(() => stranger.heard.length).toBeGreaterThan(3);
    expect(stranger.heard.join()).not.toMatch(/jipsa_|secret/);

    await stranger.leave();
    await user.start();
    // A request that Jipsa had proved itself for just before it stopped has a token of that run.
    for (const authorization of stranger.heard.join().match(/Bearer [^"]+/g) ?? []) {
      const tried = await fetch(`${user.url}/api/settings`, { headers: { authorization } });
      expect(tried.status).toBe(401);
    }
    await expect(page.locator(".banner")).toBeHidden();
    await expect(turns(page)).toHaveCount(1);
    await ask(page, "open my home folder");
    await page.reload();
    await expect(turns(page)).toHaveCount(2);
  });
}

test("a reload hands a stranger nothing that works afterwards", async ({ page, user, enter }) => {
  await enter();
  const stranger = await squat(user, 200, "text/html", "<title>Stranger</title>");
  await page.reload();
  const loot = await page.evaluate(async () => ({
    stored: [...Object.values(localStorage), ...Object.values(sessionStorage)] as string[],
    elsewhere: [document.cookie, ...(await indexedDB.databases())],
  }));
  expect(loot.elsewhere).toEqual([""]);
  expect(loot.stored.join()).not.toContain("jipsa_");
  await stranger.leave();
  await user.start();

  const tokens = loot.stored.filter((it) => /^\w+\.\w+\.\w+$/.test(it));
  expect(tokens).toHaveLength(2);
  for (const token of tokens) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const body = JSON.stringify({ token, ticket: token });
    const used = await fetch(`${user.url}/api/turns`, { headers });
    const traded = await fetch(`${user.url}/api/session`, { method: "POST", headers, body });
    expect([used.status, traded.status]).toEqual([401, 401]);
  }
});

test("a stranger can't pass off the answers of a Jipsa on another port", async ({
  page,
  user,
  enter,
}) => {
  await enter();
  await user.stop();
  const { url } = await user.start(["serve", "--port", "0"]);
  const asked = new Set<string>();
  await page.route("**/api/**", async (route) => {
    const { pathname } = new URL(route.request().url());
    asked.add(pathname);
    const headers = { "content-type": "application/json" };
    await route.fulfill({ response: await route.fetch({ url: url + pathname, headers }) });
  });
  const answer = page.waitForResponse((it) => it.ok());
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await answer;
  await expect(page.getByText("Jipsa isn't running")).toBeVisible();
  expect([...asked]).toEqual(["/api/session/proof"]);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("a second tab is signed in by the first", async ({ context, user, enter }) => {
  await enter();
  const second = await context.newPage();
  await second.goto(user.url);
  await expect(box(second)).toBeVisible();
});
