// Measures the features that have no benchmark of their own at three input sizes, to reveal superlinear growth.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { diff, lint, parseRobots } from "../npm/dist/index.js";
import { createPageFile, importList, openRobots, withTesterPage } from "./browser.js";
import {
  AGENT,
  BINARY_PATH,
  formatDuration,
  loadSite,
  measureCli,
  measureTime,
  runCommand,
  writeInputFile,
} from "./shared.js";
import { buildWorkbook } from "./workbook.js";

const URL_COUNTS = [1000, 100_000, 1_000_000];

const sites = ["typical", "largest", "tenfold"].map((name) => loadSite("lists", name));
const baseSite = loadSite("lists", "hundreds");
const urlLists = URL_COUNTS.map((length) =>
  Array.from({ length }, (_, index) => baseSite.urls[index % baseSite.urls.length]),
);
const editFirstRule = (text) => text.replace(/Disallow: \/\w+/, "Disallow: /edited");

/** Measures the binary with `args`, and returns the duration and peak memory as the text of a table cell. */
async function benchmarkCli(...args) {
  const { durationMs, peakMemoryMib } = await measureCli(args);
  return formatDuration(durationMs) + (peakMemoryMib ? `, ${peakMemoryMib} MiB` : "");
}

/**
 * Prints a Markdown table with a column for each of `inputs` and a row for each of `benchmarks`. A benchmark returns
 * the cell's text, a duration in milliseconds or the result of `measureTime`.
 */
async function printTable(headers, inputs, benchmarks) {
  console.log(`\n| | ${headers.join(" | ")} |\n|---|---|---|---|`);
  for (const [title, runBenchmark] of Object.entries(benchmarks)) {
    const results = await Array.fromAsync(inputs, runBenchmark);
    const cells = results.map((result) =>
      typeof result === "string" ? result : formatDuration(result.durationMs ?? result),
    );
    console.log(`| ${title} | ${cells.join(" | ")} |`);
  }
}

const server = spawn(BINARY_PATH, ["serve", "--port", "0"]);
const origin = String(await once(server.stdout, "data"))
  .trim()
  .replace("Listening on ", "");
const measurePost = (route, body) =>
  measureTime(
    async () => (await fetch(`${origin}/api/robots-txt/${route}`, { method: "POST", body })).arrayBuffer(),
    300,
  );

/** Opens `text`, and returns the milliseconds from a click on `buttonSelector` until `expectedText` is rendered. */
const measureClick = (text, buttonSelector, outputSelector, expectedText) =>
  withTesterPage(async (page) => {
    await openRobots(page, text);
    await page.waitForTimeout(text.length / 1500 + 500);
    return page.evaluate(
      ([buttonSelector, outputSelector, expectedText]) => {
        return window.measureUntil(
          () => document.querySelector(buttonSelector).click(),
          () => document.querySelector(outputSelector).textContent.includes(expectedText),
        );
      },
      [buttonSelector, outputSelector, expectedText],
    );
  });

await printTable(
  sites.map(({ text }) => `${Math.round(text.length / 1000).toLocaleString("en")} KB`),
  sites,
  {
    "`parse`": ({ robotsPath }) => benchmarkCli("parse", robotsPath),
    "`lint`": ({ robotsPath }) => benchmarkCli("lint", robotsPath),
    "`diff`, one rule edited": ({ robotsPath, text }) =>
      benchmarkCli("diff", robotsPath, writeInputFile("edited.txt", editFirstRule(text))),
    "`ai`": ({ robotsPath }) => benchmarkCli("ai", robotsPath),
    "`report`": ({ robotsPath }) => benchmarkCli("report", robotsPath),
    "HTTP `check`": ({ text }) => measurePost("check", JSON.stringify({ robots: text, path: "/a" })),
    "HTTP `parse`": ({ text }) => measurePost("parse", JSON.stringify({ robots: text })),
    "npm `lint`": ({ text }) => measureTime(() => lint(parseRobots(text)), 300),
    "npm `diff`": ({ text }) => measureTime(() => diff(parseRobots(text), parseRobots(editFirstRule(text))), 300),
    "Page: open": ({ text }) => withTesterPage((page) => openRobots(page, text)),
    "Page: AI access": ({ text }) => measureClick(text, "#tab-access", "#panel-access", "Training:"),
    "Page: share link, or its refusal": ({ text }) => measureClick(text, "#share button", "#share-box", "link"),
  },
);
server.kill();

const benchmarkCheck = (fileName, content, format) =>
  benchmarkCli(
    "check",
    baseSite.robotsPath,
    "--targets",
    writeInputFile(fileName, content),
    "--agent",
    AGENT,
    "--format",
    format,
  );
const encodeAsLetters = (index) => String.fromCharCode(97 + (index % 26), 97 + Math.floor(index / 26));
const disallowAllGroups = Array.from(
  { length: 200 },
  (_, index) => `\nUser-agent: Bot${encodeAsLetters(index)}\nDisallow: /\n`,
);
const restrictiveRobotsPath = writeInputFile("restrictive.txt", baseSite.text + disallowAllGroups.join(""));
const buildSitemap = (urls) => `<urlset>\n${urls.map((url) => `<url><loc>${url}</loc></url>\n`).join("")}</urlset>`;
const writeUrlList = (urls) => writeInputFile("list.txt", urls.join("\n"));
await printTable(
  URL_COUNTS.map((urlCount) => `${urlCount.toLocaleString("en")} URLs`),
  urlLists,
  {
    "Plain list to CSV": (urls) => benchmarkCheck("list.txt", urls.join("\n"), "csv"),
    "Table to CSV": (urls) => benchmarkCheck("list.csv", `Status,Address\n200,${urls.join("\n200,")}`, "csv"),
    "Sitemap to CSV": (urls) => benchmarkCheck("list.xml", buildSitemap(urls), "csv"),
    "Gzipped sitemap to CSV": (urls) => benchmarkCheck("list.xml.gz", gzipSync(buildSitemap(urls)), "csv"),
    "Workbook to CSV": (urls) => benchmarkCheck("list.xlsx", buildWorkbook(urls), "csv"),
    "Plain list to JSON": (urls) => benchmarkCheck("list.txt", urls.join("\n"), "json"),
    "Plain list to Markdown": (urls) => benchmarkCheck("list.txt", urls.join("\n"), "markdown"),
    "Plain list to table": (urls) => benchmarkCheck("list.txt", urls.join("\n"), "table"),
    "`test`": (urls) => {
      const { stdout } = runCommand(BINARY_PATH, [
        "check",
        baseSite.robotsPath,
        "--targets",
        writeUrlList(urls),
        "--format",
        "csv",
      ]);
      return benchmarkCli("test", baseSite.robotsPath, writeInputFile("expected.csv", stdout));
    },
    "`diff`, with 200 crawlers newly refused": (urls) =>
      benchmarkCli(
        "diff",
        baseSite.robotsPath,
        restrictiveRobotsPath,
        "--targets",
        writeUrlList(urls),
        "--format",
        "json",
      ),
    "`report`": (urls) => benchmarkCli("report", baseSite.robotsPath, "--targets", writeUrlList(urls)),
    "Page, 6 agents: import and totals; then CSV export": (urls) =>
      withTesterPage(async (page) => {
        await openRobots(page, baseSite.text);
        const importMs = await importList(page, await createPageFile(page, "list.txt", urls.join("\n")), urls.length);
        await page.getByText("Export", { exact: true }).click();
        const { durationMs: exportMs } = await measureTime(
          () =>
            Promise.all([
              page.waitForEvent("download"),
              page.getByRole("button", { name: "CSV", exact: true }).click(),
            ]),
          1,
        );
        return `${formatDuration(importMs)}; ${formatDuration(exportMs)}`;
      }),
    "Page, 6 agents: import of a workbook, and totals": (urls) =>
      withTesterPage(async (page) => {
        await openRobots(page, baseSite.text);
        return importList(page, await createPageFile(page, "list.xlsx", buildWorkbook(urls)), urls.length);
      }),
  },
);
