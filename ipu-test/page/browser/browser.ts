import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const views = [
  "Chip",
  "Stacks",
  "Timeline",
  "Traffic",
  "Flame graph",
  "Source",
  "Memory",
  "Findings",
];

/** A tab of a laptop's size, with no network. */
export async function launch() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, offline: true });
  return { browser, page };
}

/** Of a file in the present folder. */
export const addressOf = (file: string, state = "") => `${pathToFileURL(file)}#${state}`;
