import { spawnSync } from "node:child_process";
import { join } from "node:path";

import { expect, test, type User } from "./support";
import { sourcesIn, textIn } from "./support/texts";

/** What the lint says of these two files, for a page that uses the texts `hello` and `bye`. */
function faultsOf(user: User, en: string, ko: string) {
  user.write("locales/en/page/a.ftl", en);
  user.write("locales/ko/page/a.ftl", ko);
  user.write("src/text/uses.ts", 't("hello"); t("bye");');
  const script = join(import.meta.dirname, "../scripts/texts.js");
  const options = { cwd: user.home, encoding: "utf8" } as const;
  const { status, stderr } = spawnSync(process.execPath, [script, "locales", "src"], options);
  expect(status).toBe(stderr ? 1 : 0);
  return stderr;
}

test("a faulty text is reported with its file and line", ({ user }) => {
  const en = "hello = Hello\nbye = Bye, { $name }\n";
  expect(faultsOf(user, en, en)).toBe("");
  expect(user.read("src/text/ids.d.ts")).toContain('"bye": [{ "name": string | number }]');
  for (const [ko, fault] of [
    ["hello = 안녕\nbye = { $name ]\n", "locales/ko/page/a.ftl:2: Expected token"],
    ["hello = 안녕\n", "locales/en/page/a.ftl:2: bye is missing in ko"],
    ["hello = 안녕\nbye = { $who }\n", "ko/page/a.ftl:2: bye has the variables who, not name"],
    [`${en}hello = 또\n`, "ko/page/a.ftl:3: hello is also at locales/ko/page/a.ftl:1"],
    [`${en}extra = 더\n`, "ko/page/a.ftl:3: extra is missing in en"],
  ]) {
    expect(faultsOf(user, en, ko)).toContain(fault);
  }
  const spare = `${en}spare = Spare\n`;
  expect(faultsOf(user, spare, spare)).toBe("locales/en/page/a.ftl:3: spare is not used\n");
});

test("texts count and write numbers as their language does", () => {
  const [en, ko] = [textIn("en"), textIn("ko")];
  const files = [1, 12_345].map((count) => en("folders_files", { count }));
  expect(files).toEqual(["1 file", "12,345 files"]);
  expect(en("things_more_files", { count: 1 })).toBe("1 more file also matches.");
  expect(en("turn_calls", { count: 0 })).toBe("No model call");
  expect(ko("folders_files", { count: 12_345 })).toBe("파일 12,345개");
  expect(ko("seconds", { count: 1.26 })).toBe("1.3초");
  expect(en.word("tools", "constructor")).toBeUndefined();
});

test("no Korean text puts a particle that depends on a name after one", () => {
  const guess = /\}[’”)]?[을를이가은는와과으로라나랑]|[을이은와]\([를가는과]\)|\(으\)/g;
  expect(sourcesIn("ko").join("\n").match(guess)).toBeNull();
});
