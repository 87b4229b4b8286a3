import { expect, say, test } from "./support";

test("a program that fails just after it started is no longer said to be open", async ({
  page,
  user,
  enter,
}) => {
  const program = user.write(".bin/crasher", "#!/bin/sh\nsleep 1\nexit 1\n", 0o755);
  const entry = `[Desktop Entry]\nType=Application\nName=Crasher\nExec=${program}\n`;
  user.write(".local/share/applications/crasher.desktop", entry);
  await enter();
  const turn = await say(page, "open Crasher");
  await expect(turn).toContainText("Crasher did not open after all");
  await expect(turn).not.toContainText("Opened Crasher");

  await page.reload();
  await expect(turn).toContainText("Crasher did not open after all");
});
