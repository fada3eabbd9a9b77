// Compares the npm package with robots-parser in Node.js. Each run parses every file and checks its URLs.

import robotsParser from "robots-parser";
import { isAllowed, isAllowedMany, parseRobots } from "../npm/dist/index.js";
import { AGENT, loadSites, measureTime, printComparison } from "./shared.js";

function checkWithPeer({ text, urls }) {
  const robots = robotsParser(new URL("/robots.txt", urls[0]).href, text);
  return urls.map((url) => robots.isAllowed(url, AGENT));
}

function checkEachUrl({ text, urls }) {
  const robots = parseRobots(text);
  return urls.map((url) => isAllowed(robots, AGENT, url));
}

const checkBatch = ({ text, urls }) => isAllowedMany(parseRobots(text), AGENT, urls);

for (const [setName, benchmarks] of [
  [
    "sites",
    [
      ["sites, call by call", 3, checkEachUrl],
      ["sites, in a batch", 10, checkBatch],
    ],
  ],
  ["plain", [["over 1,000 plain rules, in a batch", 100, checkBatch]]],
  ["wild", [["over 1,000 rules with wildcards, in a batch", 100, checkBatch]]],
]) {
  const sites = loadSites(setName);
  const labels = sites.flatMap(({ name, urls }) => urls.map((url) => `${name} ${url}`));
  const measureSites = async (checkSite) => {
    const { durationMs, result } = await measureTime(() => sites.map(checkSite));
    return { durationMs, result: result.flat() };
  };
  const peerMeasurement = await measureSites(checkWithPeer);
  for (const [title, targetSpeedup, checkSite] of benchmarks)
    printComparison(
      `npm, ${title}`,
      targetSpeedup,
      await measureSites(checkSite),
      peerMeasurement,
      (index) => labels[index],
    );
}
