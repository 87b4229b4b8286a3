// What a server's form shows is what the server is sent.

import type { Locator } from "@playwright/test";

import { button, expect, plan, say, test } from "./support";
import { asking } from "./support/asking";

test.use({ timezoneId: "Asia/Seoul" });

test.beforeEach(({ user, hosted }) => {
  user.hasModel();
  hosted.says(plan([["s/form", {}]]));
});

async function sent(turn: Locator) {
  await button(turn, "Send").click();
  await expect(turn.locator(".afterword")).toBeVisible();
  return JSON.parse(await turn.locator(".reply").innerText());
}

const colours = { type: "array", items: { type: "string", enum: ["red", "green", "blue"] } };

test("a default is sent only while it is shown", async ({ page, user, enter }) => {
  const fields = {
    note: { type: "string", default: "as usual" },
    seats: { type: "integer", default: 2 },
    size: { type: "string", enum: ["small", "large"], default: "large" },
    day: { type: "string", format: "date", default: "next Monday" },
    start: { type: "string", format: "date-time", default: "2031-05-06T23:30:15Z" },
    end: { type: "string", format: "date-time", default: "2031-05-07T10:00:00+09:00" },
    paint: { ...colours, minItems: 1, default: ["red"] },
    kept: { type: "number", default: 1.5 },
  };
  user.hasServers({ s: asking(user, fields) });
  await enter();
  const turn = await say(page, "let it ask me");
  await expect(turn.getByLabel("start")).toHaveValue("2031-05-07T08:30:15");
  await expect(turn.getByLabel("day")).toHaveValue("");
  for (const name of ["note", "seats", "end"]) await turn.getByLabel(name).clear();
  await turn.getByLabel("size").selectOption("");
  await turn.getByLabel("red").uncheck();
  expect(await sent(turn)).toEqual({ start: "2031-05-06T23:30:15Z", kept: 1.5 });
});

test("a list is sent only with as many elements as it may have", async ({ page, user, enter }) => {
  user.hasServers({
    s: asking(user, { paint: { ...colours, minItems: 2, maxItems: 2 } }, ["paint"]),
  });
  await enter();
  const turn = await say(page, "let it ask me");
  await turn.getByLabel("red").check();
  await button(turn, "Send").click();
  await expect(turn).toContainText("Choose at least 2.");
  await turn.getByLabel("green").check();
  await turn.getByLabel("blue").check();
  await button(turn, "Send").click();
  await expect(turn).toContainText("Choose no more than 2.");
  await turn.getByLabel("green").uncheck();
  expect(await sent(turn)).toEqual({ paint: ["red", "blue"] });
});
