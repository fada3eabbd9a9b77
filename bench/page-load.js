// Measures the time to the first painted verdict, with an empty cache and a throttled network.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import sirv from "sirv";
import { withBlankPage } from "./browser.js";
import { formatDuration, REPOSITORY_ROOT, WORKLOAD_DIRECTORY } from "./shared.js";

const RUN_COUNT = 5;
const BYTES_PER_SECOND = 10e6 / 8;
const NETWORK_CONDITIONS = {
  offline: false,
  latency: 40,
  downloadThroughput: BYTES_PER_SECOND,
  uploadThroughput: BYTES_PER_SECOND,
};

const siteDirectory = `${WORKLOAD_DIRECTORY}/gzipped-site`;
rmSync(siteDirectory, { recursive: true, force: true });
cpSync(`${REPOSITORY_ROOT}/dist`, siteDirectory, { recursive: true });
let compressedByteCount = 0;
for (const fileName of readdirSync(siteDirectory)) {
  const compressed = gzipSync(readFileSync(`${siteDirectory}/${fileName}`));
  writeFileSync(`${siteDirectory}/${fileName}.gz`, compressed);
  compressedByteCount += compressed.length;
}

/** Runs in the page. Measures from navigation start to the first task after the frame that paints a grid cell. */
function observeFirstVerdict() {
  window.firstVerdictMs = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("[role=gridcell]")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { subtree: true, childList: true });
  });
}

async function measurePageLoad(page, url) {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", NETWORK_CONDITIONS);
  await page.addInitScript(observeFirstVerdict);
  await page.goto(url);
  return page.evaluate(() => window.firstVerdictMs);
}

const durations = [];
for (let runIndex = 0; runIndex < RUN_COUNT; runIndex++)
  durations.push(await withBlankPage(sirv(siteDirectory, { gzip: true }), measurePageLoad));
durations.sort((a, b) => a - b);
const [median, slowest] = [durations[RUN_COUNT >> 1], durations.at(-1)].map(formatDuration);
console.log(
  `Page, first verdict at 10 Mbit/s and 40 ms, ${Math.round(compressedByteCount / 1000)} KB gzipped: ` +
    `median ${median}, slowest of ${RUN_COUNT} ${slowest} (goal 1000 ms)`,
);
