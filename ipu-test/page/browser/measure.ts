// For each of the given pages, prints the seconds that it takes to open and to draw each view:
// by the clock, and in the CPU time of the page's thread.

import { addressOf, launch, views } from "./browser";

const drawn = () =>
  new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))));

async function main() {
  const { browser, page } = await launch();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  async function readClocks() {
    await page.evaluate(drawn);
    const { metrics } = await session.send("Performance.getMetrics");
    return ["Timestamp", "ThreadTime"].map(
      (wanted) => metrics.find(({ name }) => name === wanted)?.value ?? NaN,
    );
  }
  async function time(action: () => Promise<unknown>) {
    const before = await readClocks();
    await action();
    return (await readClocks()).map((after, index) => after - (before[index] ?? NaN));
  }

  const figures: Record<string, Record<string, number[]>> = {};
  for (const file of process.argv.slice(2)) {
    // This starts the process that shows files, and leaves the last page behind.
    await page.goto(addressOf("."));
    const open = async () => {
      await page.goto(addressOf(file));
      await page.waitForFunction(() => document.querySelector(".grid"));
    };
    const own: Record<string, number[]> = { open: await time(open) };
    for (const [index, view] of [...views.entries()].slice(1))
      own[view] = await time(() => page.keyboard.press(`${index + 1}`));
    figures[file] = own;
  }
  await browser.close();
  console.log(JSON.stringify(figures));
}

main();
