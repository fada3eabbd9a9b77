// The equivalent of `robots-tester check --format csv`, written with robots-parser.
// Usage: node bench/peer-cli.js ROBOTS LIST AGENT

import { readFileSync } from "node:fs";
import robotsParser from "robots-parser";

const [robotsPath, listPath, agent] = process.argv.slice(2);
const urls = readFileSync(listPath, "utf8").trimEnd().split("\n");
const robots = robotsParser(new URL("/robots.txt", urls[0]).href, readFileSync(robotsPath, "utf8"));
const rows = urls.map((url) => `${url},${agent},${robots.isAllowed(url, agent) ? "permitted" : "refused"}\n`);
process.stdout.write(`target,agent,verdict\n${rows.join("")}`);
