// A tour of every screen. With SCREENSHOTS naming a folder, it leaves pictures there to look at.

import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";

import { ask, box, button, expect, KEY, PEERS, plan, say, test } from "./support";
import { textIn } from "./support/texts";

const LOOKS = [
  { name: "light", colorScheme: "light", width: 1180, height: 780 },
  { name: "dark", colorScheme: "dark", width: 1180, height: 780 },
  { name: "narrow", colorScheme: "light", width: 360, height: 640 },
] as const;

const WORDS = {
  en: {
    files: {
      "Documents/Lease 2026.md":
        "# Pets\n\nThe tenant may keep one cat, with a pet deposit of $300.",
      "Documents/Moving checklist.txt":
        "Ask the landlord when the deposit comes back. Book the van.",
    },
    typed: "deposit",
    find: "What did I write about the deposit?",
    question: "Does my lease allow a cat?",
    answer: "Yes, **one cat**, with a pet deposit of $300 (Lease 2026.md, Pets).",
    videos: "Find me a good kimchi stew video",
    draw: "Draw a fox",
    time: "Is Seoul awake at this hour?",
  },
  ko: {
    files: {
      "Documents/임대차 계약서.md":
        "# 반려동물\n\n임차인은 보증금 30만 원을 더 내고 고양이 한 마리를 기를 수 있다.",
      "Documents/이사 준비.txt": "보증금 돌려받는 날짜를 집주인에게 확인하기. 이삿짐 센터 예약.",
    },
    typed: "보증금",
    find: "보증금에 대해 뭐라고 썼지?",
    question: "우리 집에서 고양이 키워도 돼?",
    answer: "네, 보증금 30만 원을 더 내면 **한 마리**까지 됩니다 (임대차 계약서.md, 반려동물).",
    videos: "김치찌개 잘 끓이는 영상 좀 골라줘",
    draw: "여우 한 마리 그려줘",
    time: "서울 사람들은 지금 깨어 있을까?",
  },
};

async function inspect(page: Page, screen: string) {
  for (const { name, colorScheme, width, height } of LOOKS.toReversed()) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height });
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ iframes: false })
      .analyze();
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    const findings = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft([...findings, ...(await tooWide(page))], `${screen}, ${name}`).toEqual([]);
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: `${folder}/${screen}-${name}.png` });
  }
  expect.soft(await beyondTab(page), screen).toEqual([]);
}

/** What would have to be scrolled sideways. */
const tooWide = (page: Page) =>
  page
    .locator("html, dialog, .transcript, .screen, .lobby")
    .evaluateAll((all) =>
      all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => `too wide: ${it.className}`),
    );

/** The controls that the Tab key never comes to. Within a group, the arrows lead on. */
async function beyondTab(page: Page) {
  const missed = await page.evaluateHandle(() => {
    const controls =
      "a, button, [role=button], summary, select, textarea, input:not([type=radio]:not(:checked))";
    const all = (document.querySelector("dialog") ?? document).querySelectorAll(controls);
    const missed = new Set(
      [...all].filter((it) => it.checkVisibility() && !it.matches(":disabled")),
    );
    missed.delete(document.activeElement as Element);
    addEventListener("focusin", ({ target }) => missed.delete(target as Element));
    return missed;
  });
  for (let presses = 0; presses < 150 && (await missed.evaluate((it) => it.size)); presses++) {
    await page.keyboard.press("Tab");
  }
  return missed.evaluate((it) => [...it].map((control) => control.outerHTML));
}

for (const lang of ["en", "ko"] as const) {
  test(`every screen is accessible, in ${lang}`, async ({ page, user, hosted }) => {
    test.slow();
    const [t, words] = [textIn(lang), WORDS[lang]];
    const see = (screen: string) => inspect(page, `${lang}-${screen}`);
    const visit = (address: string) => page.goto(`${user.url}/#/${address}`);
    user.env.JIPSA_LANG = lang;
    user.env.JIPSA_IMAGE_MODEL = "gemini";
    for (const [name, text] of Object.entries(words.files)) user.write(name, text);
    user.write("Downloads/scan.pdf", "");
    user.write(".jipsa/secrets.json", JSON.stringify({ gemini: KEY }));
    user.hasServers({
      everything: { ...PEERS.everything, permissions: { "*": "allow" } },
      gone: { command: "gone" },
    });

    await page.goto(await user.link());
    await expect(page.getByRole("checkbox")).toHaveCount(3);
    await see("welcome");
    await button(page, t("folders_other")).click();
    await expect(button(page, "Documents")).toBeVisible();
    await see("folder-picker");
    await page.keyboard.press("Escape");
    await button(page, t("next")).click();
    await expect(button(page, t("welcome_skip"))).toBeVisible();
    await see("welcome-model");
    await page.getByLabel(t("model_providers.compatible")).check();
    await page.getByLabel(t("model_name"), { exact: true }).fill("scripted");
    await page.getByLabel(t("model_url")).fill(`${hosted.origin}/v1`);
    await page.getByLabel(t("model_key")).fill(KEY);
    hosted.says("Yes");
    await button(page, t("model_try")).click();
    await expect(page.getByText(t("chat_greeting"))).toBeVisible();
    await see("greeting");

    await user.run("index");
    await button(page, t("composer_tools")).click();
    await see("tools");
    await button(page, t("servers_add")).click();
    await see("server-paste");
    await page.getByLabel(t("servers_ways.form")).check();
    await button(page, t("servers_add_pair")).click();
    await see("server-form");
    await page.getByLabel(t("servers_ways.paste")).check();
    await page
      .getByLabel(t("servers_paste"))
      .fill(JSON.stringify({ mcpServers: { time: PEERS.time } }));
    await button(page, t("next")).click();
    await button(page, t("servers_test")).click();
    await expect(page.getByText("convert_time")).toBeVisible();
    await see("server-review");
    await button(page, t("servers_add_these", { count: 1 })).click();
    await page.getByLabel("gone").uncheck();
    await button(page, t("composer_done")).click();

    await ask(page, words.find);
    hosted.says(plan([["search_files", { query: words.typed }]], "answer"), words.answer);
    await ask(page, words.question);
    await see("files");
    await box(page).fill(words.typed);
    await expect(page.getByRole("option")).toHaveCount(2);
    await see("suggestions");
    await box(page).fill("");
    await button(page, t("turn_routine")).first().click();
    await page.getByLabel(t("turn_routine_name")).fill(words.typed);
    await see("routine");
    await button(page, t("save")).click();
    await button(page.locator(".toast"), t("close")).click();

    await visit("");
    hosted.says(plan([["search_videos", { query: "kimchi" }]]));
    await (await ask(page, words.videos)).locator(".title").first().click();
    await see("videos");
    await button(page, t("close")).click();
    hosted.says(plan([["generate_image", { prompt: "a fox" }]]));
    await button(await ask(page, words.draw), t("things_edit")).click();
    await page.locator("summary").last().click();
    await see("image");

    await visit("");
    hosted.says(plan([["time/get_current_time", { timezone: "Asia/Seoul" }]]));
    await expect((await say(page, words.time)).locator(".question")).toBeVisible();
    await see("question");
    await button(page, t("question_answers.always")).click();
    await expect(page.locator(".afterword")).toBeVisible();
    hosted.says(plan([["everything/trigger-elicitation-request", {}]]));
    await expect((await say(page, "…?")).locator("form")).toBeVisible();
    await see("form");
    await button(page, t("question_decline")).click();

    await visit("servers");
    await page.getByText(t("servers_permissions_of", { count: 2 })).click();
    await see("servers");
    for (const section of Object.keys(t.table("settings_sections"))) {
      await visit(`settings/${section}`);
      await expect(page.locator(".screen").locator(".list, pre, form").first()).toBeVisible();
      await see(section);
    }

    await page.goto(`${user.url}/widget`);
    await ask(page, words.find);
    await see("widget");
    await user.run("token", "--api", "--rotate");
    await page.reload();
    await expect(page.getByRole("heading")).toBeVisible();
    await see("signed-out");
  });
}
