// Opens the built page in Chromium, and instruments it for in-page timing.

import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { chromiumPath } from "../scripts/browsers.js";
import { formatDuration, REPOSITORY_ROOT } from "./shared.js";

/** Runs in the page. `measureUntil` resolves to the milliseconds from calling `action` until `isComplete` is true. */
function instrumentPage() {
  window.measureUntil = (action, isComplete) =>
    new Promise((resolve) => {
      const startTime = performance.now();
      const observer = new MutationObserver(() => {
        if (!isComplete()) return;
        observer.disconnect();
        resolve(performance.now() - startTime);
      });
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      action();
    });
  window.setInputFile = (inputId, file) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(file);
    Object.assign(document.getElementById(inputId), { files: dataTransfer.files }).dispatchEvent(new Event("input"));
  };
  window.longestTaskMs = 0;
  new PerformanceObserver((entryList) => {
    for (const { duration } of entryList.getEntries()) window.longestTaskMs = Math.max(window.longestTaskMs, duration);
  }).observe({ type: "longtask" });
}

/** Serves `requestHandler` on loopback, and calls `callback` with a blank page in a new browser and the server's URL. */
export async function withBlankPage(requestHandler, callback) {
  await using server = createServer(requestHandler).listen(0, "127.0.0.1");
  await once(server, "listening");
  await using browser = await chromium.launch({ executablePath: chromiumPath });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(120_000);
  return await callback(page, `http://127.0.0.1:${server.address().port}/`);
}

/** Calls `callback` with a page in which the tester is loaded and instrumented. */
export function withTesterPage(callback) {
  return withBlankPage(sirv(`${REPOSITORY_ROOT}/dist`), async (page, url) => {
    await page.addInitScript(instrumentPage);
    await page.goto(url);
    await page.waitForSelector("[role=gridcell]");
    return callback(page);
  });
}

/** Creates a `File` in the page, and returns a handle to it for `window.setInputFile`. */
export function createPageFile(page, fileName, content) {
  const base64 = Buffer.from(content).toString("base64");
  return page.evaluateHandle(
    ([fileName, base64]) => new File([Uint8Array.fromBase64(base64)], fileName),
    [fileName, base64],
  );
}

/** Opens `text` as the robots.txt, and returns the duration in milliseconds. */
export async function openRobots(page, text) {
  const file = await createPageFile(page, "robots.txt", text);
  return page.evaluate(
    (file) =>
      window.measureUntil(
        () => window.setInputFile("pick-robots", file),
        () => document.getElementById("notice").textContent.includes("Opened"),
      ),
    file,
  );
}

/** Imports `file` as the URL list, and returns the milliseconds until the totals of all `rowCount` rows are computed. */
export function importList(page, file, rowCount) {
  const expectedStatus = `${rowCount.toLocaleString("en")} rows`;
  return page.evaluate(
    ([file, expectedStatus]) =>
      window.measureUntil(
        () => window.setInputFile("pick-list", file),
        () => document.getElementById("list-status").textContent === expectedStatus,
      ),
    [file, expectedStatus],
  );
}

export function resetLongestTask(page) {
  return page.evaluate(() => (window.longestTaskMs = 0));
}

/** Formats the longest main-thread task since `resetLongestTask`. The browser reports only tasks of 50 ms or more. */
export async function formatLongestTask(page) {
  const durationMs = await page.evaluate(() => window.longestTaskMs);
  return durationMs ? formatDuration(durationMs) : "under 50 ms";
}
