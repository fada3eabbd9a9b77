// For each file in DIRECTORY, uses robots-parser to print which of 46 crawlers may fetch the home page.
// Usage: node bench/peer-multi-file.js DIRECTORY

import { readdirSync, readFileSync } from "node:fs";
import robotsParser from "robots-parser";

const crawlerTable = readFileSync(`${import.meta.dirname}/../crates/core/src/crawlers/crawlers.tsv`, "utf8");
const tokens = crawlerTable
  .split("\n")
  .slice(1, 47)
  .map((row) => row.split("\t")[0]);
const directory = process.argv[2];
for (const fileName of readdirSync(directory)) {
  const robots = robotsParser("https://example.com/robots.txt", readFileSync(`${directory}/${fileName}`, "utf8"));
  console.log(
    tokens.map((token) => `${fileName},${token},${robots.isAllowed("https://example.com/", token)}`).join("\n"),
  );
}
