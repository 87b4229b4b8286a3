// How a conversation of 1,000 turns feels. It prints figures, and judges none.

import { ask, box, expect, fill, test, turns } from "./support";

const spread = (times: number[]) => {
  const at = (share: number) =>
    times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))];
  return `median ${at(0.5).toFixed(1)} ms, p95 ${at(0.95).toFixed(1)} ms`;
};

test("1,000 turns", async ({ page, user, enter }) => {
  test.slow();
  for (const name of ["a", "b", "c"])
    user.write(`Documents/${name}.txt`, `A zebra called ${name}.`);
  await user.run("index", "Documents");
  await enter();
  await fill(user, "long", 1000);

  const opening = await page.evaluate(async () => {
    const start = performance.now();
    location.hash = "#/c/long";
    while (!document.querySelector("article")) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
  console.log(`Opening: ${opening.toFixed(0)} ms`);

  const scroll = (step: number) =>
    page.locator(".transcript").evaluate(async (it, step) => {
      const times = [];
      const isAtEnd = () => (step > 0 ? it.scrollTop >= 0 : !it.querySelector(".column > button"));
      for (let last = performance.now(); !isAtEnd(); last = performance.now()) {
        it.scrollTop += step;
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - last);
      }
      return times;
    }, step);
  console.log(`A frame, scrolling back while turns load: ${spread(await scroll(-200))}`);
  await expect(turns(page)).toHaveCount(1000);
  console.log(`A frame, scrolling with all loaded: ${spread(await scroll(200))}`);

  const keys = await box(page).evaluateHandle((it) => {
    const times: number[] = [];
    it.addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp))),
    );
    return times;
  });
  await box(page).pressSequentially("how many PDFs and spreadsheets do I have by now?", {
    delay: 80,
  });
  console.log(`From a key to its frame: ${spread(await keys.jsonValue())}`);
  await ask(page, "open my home folder");
});
