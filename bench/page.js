// Compares the page with robots-parser in the same browser, and measures input latency and dropped frames under load.

import { buildSync } from "esbuild";
import {
  createPageFile,
  formatLongestTask,
  importList,
  openRobots,
  resetLongestTask,
  withTesterPage,
} from "./browser.js";
import { formatDuration, loadSite, printComparison, REPOSITORY_ROOT } from "./shared.js";

const AGENTS = ["PoliteCrawler", "PoliteCrawler", "Claude-User", "GPTBot", "ClaudeBot", "Googlebot"];
const ROW_COUNT = 100_000;

await withTesterPage(async (page) => {
  const { text, urls: allUrls } = loadSite("lists", "hundreds");
  const urls = allUrls.slice(0, ROW_COUNT);
  await openRobots(page, text);
  const durationMs = await importList(page, await createPageFile(page, "urls.txt", urls.join("\n")), ROW_COUNT);
  const result = (await page.locator("#grid-head small:has(button)").allTextContents()).map((total) =>
    Number(total.replace(/\D/g, "")),
  );

  const stdin = { contents: 'window.robotsParser = require("robots-parser/Robots.js")', resolveDir: REPOSITORY_ROOT };
  await page.evaluate(buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text);
  const peerMeasurement = await page.evaluate(
    ([text, urls, agents]) => {
      const startTime = performance.now();
      const robots = new window.robotsParser("https://www.example.com/robots.txt", text);
      const result = agents.map((agent) => urls.filter((url) => !robots.isAllowed(url, agent)).length);
      return { durationMs: performance.now() - startTime, result };
    },
    [text, urls, AGENTS],
  );
  printComparison(
    "Page, import to all totals, 100,000 URLs by 6 agents",
    20,
    { durationMs, result },
    peerMeasurement,
    (index) => `the total for ${AGENTS[index]}`,
  );
});

await withTesterPage(async (page) => {
  const { text, urls } = loadSite("lists", "500-kib");
  await openRobots(page, text.replace("Disallow: /\n", "Disallow: /x\n"));
  const file = await createPageFile(page, "urls.txt", urls.slice(0, ROW_COUNT).join("\n"));
  await resetLongestTask(page);
  await importList(page, file, ROW_COUNT);
  await page.locator(".cm-line").nth(1).click();

  // Each keystroke toggles GPTBot's verdicts. Latency is measured from keydown to the first task after the next frame.
  const latencies = [];
  for (let keystrokeIndex = 0; keystrokeIndex < 100; keystrokeIndex++) {
    const latencyHandle = await page.evaluateHandle(
      (expectedVerdict) => {
        let startTime;
        addEventListener("keydown", (event) => (startTime = event.timeStamp), { once: true, capture: true });
        const verdictUpdate = window.measureUntil(
          () => {},
          () => document.querySelector("#grid-body .row").children[4].textContent.startsWith(expectedVerdict),
        );
        // The array prevents `evaluateHandle` from awaiting the promise before the key is pressed.
        return [
          verdictUpdate.then(
            () =>
              new Promise((resolve) =>
                requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - startTime))),
              ),
          ),
        ];
      },
      keystrokeIndex % 2 ? "Permitted" : "Refused",
    );
    await page.keyboard.press(keystrokeIndex % 2 ? "x" : "Backspace");
    latencies.push(await latencyHandle.evaluate(([latency]) => latency));
    await page.waitForTimeout(80);
  }
  latencies.sort((a, b) => a - b);
  console.log(
    `Page, ${text.length} bytes and 100,000 URLs, keystroke to painted cells: ` +
      `median ${formatDuration(latencies[50])}, 95th percentile ${formatDuration(latencies[94])}`,
  );

  await page.waitForTimeout(1500);
  const frameIntervals = await page.evaluate(async () => {
    const timestamps = [];
    while (timestamps.push(await new Promise(requestAnimationFrame)) <= 300)
      document.getElementById("grid").scrollTop += 150;
    return timestamps.slice(1).map((timestamp, index) => timestamp - timestamps[index]);
  });
  const droppedFrameCount = frameIntervals.reduce(
    (sum, intervalMs) => sum + Math.max(0, Math.round(intervalMs / (1000 / 60)) - 1),
    0,
  );
  console.log(
    `Page, the same: longest task ${await formatLongestTask(page)} (goal 100 ms); ` +
      `${droppedFrameCount} frames dropped in 300 of scrolling`,
  );
});
