// Clicks through the pages that ../pages.test has written. Expected values come from the
// programs' source, or from another report of the same run.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import type { Locator } from "playwright-core";
import { addressOf, launch } from "./browser";

/** Copies a page, with other data. */
function rewrite(from: string, to: string, change: (packed: Buffer) => Buffer) {
  const replace = (data: string) => change(Buffer.from(data, "base64")).toString("base64");
  writeFileSync(to, readFileSync(from, "utf8").replace(/(?<=octet-stream">)[^<]*/, replace));
}

async function main() {
  const { browser, page } = await launch();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(`${error.stack}`));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on(
    "request",
    (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()),
  );

  async function open(file: string, state = "") {
    await page.goto("about:blank");
    await page.goto(addressOf(file, state));
    await page.waitForSelector("main");
  }
  async function show(view: string) {
    await page.locator("header nav a", { hasText: view }).click();
    await page.waitForSelector(`main[aria-label="${view}"]`);
  }
  /** Waits until the text of an element matches, with each run of spaces as one. */
  async function sees(selector: string, pattern: RegExp) {
    const handle = await page
      .waitForFunction(
        ({ selector, pattern }) =>
          pattern.test(
            document.querySelector<HTMLElement>(selector)?.innerText.replace(/\s+/g, " ") ?? "",
          ),
        { selector, pattern },
      )
      .catch(() => undefined);
    if (!handle)
      assert.fail(`${pattern} is not in ${await page.locator(selector).allInnerTexts()}`);
  }
  const selects = (tiles: string) =>
    page.waitForFunction((tiles) => document.querySelector("input")?.value === tiles, tiles);
  const tile = (number: number) => page.locator(`#tile-${number}`);
  const colourBy = (name: string) =>
    page.locator("[aria-label='Colour by'] a", { hasText: name }).click();
  /** Moves the mouse to a point of an element, given as shares of its width and height. */
  async function point(element: Locator, x = 0.5, y = 0.5) {
    const box = await element.boundingBox();
    assert(box);
    await page.mouse.move(box.x + x * box.width, box.y + y * box.height);
  }
  async function drag(from: () => Promise<void>, to: () => Promise<void>) {
    await from();
    await page.mouse.down();
    await to();
    await page.mouse.up();
  }

  const tests: Record<string, () => Promise<void>> = {
    async "opens on the answer"() {
      await open("hang.html");
      await sees(
        ".verdict",
        /Hang Tile 1033 returned early at heat.c:35.*ipu break heat.c:35 -t 1033/,
      );
      assert.equal(await page.locator(".grid td").count(), 1472);
      assert.deepEqual(
        await page.locator(".grid .suspect").evaluateAll((all) => all.map(({ id }) => id)),
        ["tile-1033"],
      );
      await sees(
        ".legend",
        /settle at heat.c:36 \(1,471 tiles\) A .*swap_halos at heat.c:27 \(1 tile\)/,
      );
      await sees(
        ".panel",
        /Tile 1033 waiting suspect.*Locals tile 1033 tiles 1472 left 1032 right 1034/i,
      );
    },

    async "shows a tile that is clicked"() {
      await tile(70).click();
      await sees(".panel", /Tile 70 .*Locals step 5 .*Globals .*heat \{20, 20,/i);
      await sees(".snippet [aria-current=true]", /36 ipu_sync\(\);/);
      await page.locator(".frames button", { hasText: / main$/ }).click();
      await sees(".panel", /Locals tile 70 /i);
      await sees(".snippet [aria-current=true]", /48 settle\(step\);/);
    },

    async "selects with the mouse and the keyboard"() {
      await drag(
        () => point(tile(1)),
        () => point(tile(67)),
      );
      await selects("1-3,65-67");
      await tile(9).click({ modifiers: ["Control"] });
      await selects("1-3,9,65-67");
      await page.goBack();
      await selects("1-3,65-67");
      await tile(5).click();
      for (const key of ["ArrowDown", "ArrowRight", "Shift+ArrowRight"])
        await page.keyboard.press(key);
      await selects("70-71");
      await page.keyboard.press("Escape");
      await selects("");
      await page.keyboard.type("/1472");
      await sees("[role=alert]", /The last is 1471/);
      await page.keyboard.press("Backspace");
      await page.keyboard.press("Enter");
      await sees(".panel", /Tile 147 /);
    },

    async "keeps the selection from view to view, and in the address"() {
      await page.keyboard.press("2");
      await sees(
        "main",
        /tile 1033 supervisor the odd one out main heat.c:45 .* 1,471 tiles, supervisor 1 selected/,
      );
      await page.locator("a.tiles", { hasText: /^tile 1033$/ }).click();
      await show("Traffic");
      await page.reload();
      // Six steps have passed a float each way between it and each neighbour.
      await sees("aside", /96 bytes between 4 pairs/);
      await sees("aside", /tile 1032 tile 1033 24 /);
      await show("Source");
      await sees(".listing [aria-current=true]", /35 return; ?early-return: tile 1033/);
    },

    async "shows one IPU of many"() {
      await open("pod.html");
      await sees(".ipus [aria-current=true]", /IPU 4: 1 suspect/);
      await page.locator(".ipus a", { hasText: "IPU 15" }).click();
      await tile(31).click();
      await sees(".panel", /Tile 31 /);
    },

    async "colours by cycles, and by expressions"() {
      await open("slow.html");
      await sees(".profile", /others wait for tile 1 /);
      await colourBy("Cycles");
      await page.locator(".legend a").last().click();
      await selects("1");
      await colourBy("Waiting");
      await page.locator(".legend a").first().click();
      await selects("1");
      await colourBy("$tile * 2");
      await tile(7).hover();
      await sees(".tooltip", /Tile 7 \$tile \* 2 = 14/);
    },

    async "zooms the timeline from the chip to a span"() {
      await open("slow.html", "view=timeline");
      const { cycles } = JSON.parse(readFileSync("slow.json", "utf8"));
      const whole = new RegExp(`^0 to ${cycles.toLocaleString("en")}$`);
      await sees("output", whole);
      const chart = page.locator(".brush .overlay").first();
      const row = (tile: number) => (tile + 0.5) / 8;
      await point(chart, 0.3, row(1));
      await sees(".tooltip", /Tile 1 compute in /);
      await point(chart, 0.3, row(4));
      await sees(".tooltip", /Tile 4 sync in settle at heat.c:36/);
      await drag(
        () => point(chart, 0.25, row(1)),
        () => point(chart, 0.5, row(3)),
      );
      await selects("1-3");
      const [from, to] = (await page.innerText("output"))
        .replaceAll(",", "")
        .split(" to ")
        .map(Number);
      assert(
        Math.abs(Number(from) / cycles - 0.25) < 0.01 && Math.abs(Number(to) / cycles - 0.5) < 0.01,
      );
      await chart.click({ position: { x: 50, y: 5 } });
      await selects("0");
      await sees("aside", /exchange in swap_halos at heat.c:27: 4 bytes from tile 7/);
      await page.getByText("Whole run").click();
      await sees("output", whole);
      await page.keyboard.press("+");
      await page.waitForURL(/cycles=\d+-\d+/);
      await point(chart);
      await page.mouse.wheel(0, 2000);
      await sees("output", whole);
    },

    async "shows who sends to whom"() {
      await open("slow.html", "view=traffic");
      // Each tile gets a float from both its neighbours, in each of eight steps.
      await sees("aside", /512 bytes between 16 pairs/);
      const matrix = page.locator(".brush .overlay");
      await point(matrix, 7.5 / 8, 0.5 / 8);
      await sees(".tooltip", /32 bytes from tile 0 to tile 7/);
      await matrix.click({ position: { x: 5, y: 5 } });
      await sees("aside", /128 bytes between 4 pairs/);
    },

    async "adds up the cycles of the selection"() {
      await open("slow.html", "view=flame&tiles=1");
      await sees("aside tbody tr", /^bugs_of_a_worker /);
      const callee = page.locator(".flame button[aria-label^=bugs_of_a_worker]");
      await callee.click();
      await page.waitForSelector(".flame .above[aria-label^=relax]");
      await page.locator("aside a", { hasText: "bugs_of_a_worker" }).click();
      await sees("[aria-label=Files] [aria-current=true]", /heat-bugs.h/);
      const loop = page.locator("tr", { hasText: "200 + never_set" });
      await loop.click();
      assert.match(await loop.innerText(), /^[\d,]{6,}\s+[6-9]\d\.\d%/);
      await sees("aside", /bugs_of_a_worker .* add \$m\d, \$m\d, 200/);
      // No other tile enters that loop.
      await page.fill("#selection", "0,2-7");
      await page.keyboard.press("Enter");
      await sees(".listing [aria-current=true]", /^ ?46 for/);
    },

    async "makes a NaN stand out, and shows findings and memory"() {
      await open("race.html");
      await sees(".verdict", /Race On tile 3, two contexts use one word/);
      assert.deepEqual([await tile(2).innerText(), await tile(5).innerText()], ["N", "I"]);
      await colourBy("Findings");
      await sees(".legend", /R race \(1 tile\) no finding \(7 tiles\)/);
      await colourBy("Memory");
      await page.locator(".legend a").last().click();
      await selects("7");
      await show("Memory");
      await sees("[aria-label=Areas]", /heap \S+ \S+ \S+ 10\d,\d\d\d/);
      await sees("main", /Region 1 .* 13, 14 0x80000 .* 37, 38 0xe0000/);
      await show("Findings");
      await sees("main", /Not shown: 1 finding/);
      await page.keyboard.press("Escape");
      await sees(".finding", /race .*tile 3 .*Shared = ipu_worker_id\(\)/);
    },

    async "shows variables of every kind, and text as text"() {
      await open("stop.html", "tiles=4");
      await sees(".legend", /Green \(8 tiles\)/);
      await sees(".panel", /Corner.Shade Green \(long\)Cells\[0\] 4 /);
      await sees(
        ".panel",
        /Corner \{X = 4, Sign = -2, Shade = Green, Weights = \{0.5, 2\}\} Letter 113 'q'/,
      );
      await sees(".panel", /Greeting "<\/script><b>\\x1b\[1m" Cells \{(4, ){16}\.\.\.\}/);
      await sees("header", /<u>values.elf/);
      await show("Source");
      await sees("main", /<i>a b.cpp .* 1 \/\/ <\/script><img src="x".* \{\{data\}\}/);
      assert.equal(await page.locator("img, i, u").count(), 0);
      assert.match(await page.title(), /^<u>values.elf: /);
      await open("vertex.html");
      await sees(".panel", /x \{1, 2, 3\} y \{2, 4, 6\} factor 2/);
    },

    async "says why a view has no data"() {
      await open("core.html");
      await sees(".verdict", /Fault Tile 1 faulted in bugs_of_a_worker/);
      await sees(".contexts [aria-current=true]", /W3 !/);
      const reasons = {
        Timeline: /core file has no timeline/,
        Traffic: /no counts/,
        Findings: /No checker was on/,
      };
      for (const [view, reason] of Object.entries(reasons)) {
        await show(view);
        await sees(".empty", reason);
      }
      await open("bare.html", "view=stacks");
      await sees(".empty", /Every tile has exited/);
      await show("Source");
      await sees(".empty", /Build the program with -g/);
      await open("offline.html", "view=timeline");
      await sees(".empty", /Nothing has run yet/);
      await open("part.html", "tiles=0&colour=x&cycles=x&view=x");
      await sees(".panel", /Tile 0 This page does not cover it/);

      // The page of a card lacks these parts.
      rewrite("core.html", "card.html", (packed) => {
        const data = JSON.parse(`${inflateSync(packed)}`);
        for (const part of ["checks", "profile", "costs", "listings"]) delete data[part];
        return deflateSync(JSON.stringify(data));
      });
      await open("card.html");
      for (const view of ["Timeline", "Traffic", "Flame graph", "Findings"]) {
        await show(view);
        await sees(".empty", /Only a simulated device/);
      }
      await show("Source");
      await sees(".listing [aria-current=true]", /^ ?42 cells/);

      rewrite("bare.html", "damaged.html", (packed) => packed.subarray(0, 500));
      await page.goto(addressOf("damaged.html"));
      await sees(".empty", /data cannot be read/);
    },

    async "does not pass off a changed file as the source"() {
      await open("newer.html", "view=source");
      await sees(".notice", /pod.c is newer than the program/);
      await open("same.html", "view=source");
      await sees(".listing", /int main/);
      assert.equal(await page.locator(".notice").count(), 0);
      await open("changed.html", "view=source");
      await sees(".empty", /pod.c has changed since the program was built/);
    },

    async "follows the system's theme, or the button"() {
      await page.emulateMedia({ colorScheme: "dark" });
      await open("bare.html");
      await page.waitForSelector("[data-theme=dark]");
      await page.getByLabel("Use the light theme").click();
      await page.reload();
      await page.waitForSelector("[data-theme=light]");
    },
  };

  page.setDefaultTimeout(60_000);
  for (const [name, test] of Object.entries(tests)) {
    await test().catch((error) => problems.push(`The page ${name}: ${error.stack}`));
  }
  await browser.close();
  assert(!problems.length, problems.join("\n\n"));
}

main();
