// Compares `logs` with a grep and awk pipeline and with GoAccess, and measures its peak memory and its speed in the page.

import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync, statSync, writeSync } from "node:fs";
import { formatLongestTask, openRobots, resetLongestTask, withTesterPage } from "./browser.js";
import { BINARY_PATH, formatDuration, measureCli, measureTime, WORKLOAD_DIRECTORY, writeInputFile } from "./shared.js";

const ROBOTS = "User-agent: *\nDisallow: /blog/\nAllow: /blog/tags/\nDisallow: /*?flav=\nDisallow: /private/\n";
const BROWSER_USER_AGENT = "Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0";
const LINES_PER_CHUNK = 5000;

const robotsPath = writeInputFile("log-robots.txt", ROBOTS);
const logPath = `${WORKLOAD_DIRECTORY}/access.log`;

const formatBotUserAgent = (token) => `Mozilla/5.0 (compatible; ${token}/2.1; +https://example.com/bot.html)`;
const formatLogLine = (target, userAgent) =>
  `192.0.2.1 - - [01/Dec/2026:10:00:00 +0000] "GET ${target} HTTP/1.1" 200 5120 "-" "${userAgent}"\n`;
const generateChunk = (startIndex, generateLine) =>
  Array.from({ length: LINES_PER_CHUNK }, (_, offset) => generateLine(startIndex + offset)).join("");

/** Writes `lineCount` lines to `logPath`. `getChunk` takes a line index, and returns `LINES_PER_CHUNK` lines from it. */
function writeLog(lineCount, getChunk) {
  const descriptor = openSync(logPath, "w");
  for (let startIndex = 0; startIndex < lineCount; startIndex += LINES_PER_CHUNK)
    writeSync(descriptor, getChunk(startIndex));
  closeSync(descriptor);
}

const corpusDirectory = process.env.ROBOTS_CORPUS;
const typicalChunk = corpusDirectory
  ? readFileSync(`${corpusDirectory}/logs/combined.log`)
  : generateChunk(0, (index) =>
      formatLogLine(`/blog/${index}`, index % 5 ? BROWSER_USER_AGENT : formatBotUserAgent("Googlebot")),
    );
const logsArgs = ["logs", robotsPath, logPath, "-f", "json"];
const measureCommand = async (command, args) =>
  (await measureTime(() => spawnSync(command, args, { stdio: "ignore" }), 3000)).durationMs;

writeLog(1e6, () => typicalChunk);
const cliDurationMs = await measureCommand(BINARY_PATH, logsArgs);
console.log(`Logs, 1,000,000 lines (${Math.round(statSync(logPath).size / 1e6)} MB): ${formatDuration(cliDurationMs)}`);
const pipeline =
  `grep -iE 'googlebot|bingbot|gptbot|claudebot|yandexbot|baiduspider' "$0" ` + `| awk '{print $7}' | sort | uniq -c`;
for (const [peerName, targetSpeedup, command, args] of [
  ["grep, awk, sort and uniq", 2, "sh", ["-c", pipeline, logPath]],
  [
    "GoAccess",
    50,
    "goaccess",
    [logPath, "--log-format=COMBINED", "--no-progress", "-o", `${WORKLOAD_DIRECTORY}/goaccess.json`],
  ],
]) {
  if (spawnSync(command, ["--version"]).error) {
    console.log(`  ${peerName} is not installed`);
    continue;
  }
  const peerDurationMs = await measureCommand(command, args);
  const speedup = (peerDurationMs / cliDurationMs).toFixed(1);
  console.log(`  ${peerName}: ${formatDuration(peerDurationMs)}; ${speedup}x (goal ${targetSpeedup}x)`);
}

for (const [title, lineCount, generateLine] of [
  [
    "10,000,000 crawler requests for 1,000,000 paths",
    1e7,
    (index) =>
      formatLogLine(
        `/private/products/outdoor/item-${(index * 7919) % 1e6}.html`,
        formatBotUserAgent(["GPTBot", "bingbot", "CCBot"][index % 3]),
      ),
  ],
  [
    "2,000,000 headers that all differ",
    2e6,
    (index) => formatLogLine(`/private/${index}`, formatBotUserAgent(`Robot${index}Bot`)),
  ],
]) {
  writeLog(lineCount, (startIndex) => generateChunk(startIndex, generateLine));
  const { durationMs, peakMemoryMib } = await measureCli(logsArgs, 1);
  console.log(`Logs, ${title}: ${formatDuration(durationMs)}, ${peakMemoryMib} MiB (goal 500 MiB)`);
}

writeLog(Math.ceil(1e9 / typicalChunk.length) * LINES_PER_CHUNK, () => typicalChunk);
await withTesterPage(async (page) => {
  await openRobots(page, ROBOTS);
  await resetLongestTask(page);
  const startTime = performance.now();
  await page.setInputFiles("#pick-logs", logPath);
  await page.getByText("crawlers fetched refused pages").waitFor();
  const duration = formatDuration(performance.now() - startTime);
  console.log(`Page, a log of 1 GB: ${duration} (goal 10 s); longest task ${await formatLongestTask(page)}`);
});
rmSync(logPath);
