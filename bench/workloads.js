// Writes the benchmark inputs to target/bench: seeded random files, and real files if ROBOTS_CORPUS is set.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { WORKLOAD_DIRECTORY } from "./shared.js";

let randomState = 9309;
/** Returns an integer in `[0, limit)` from a Lehmer generator (MINSTD). */
const getRandomInt = (limit) => (randomState = (randomState * 48271) % 2147483647) % limit;
const getRandomItem = (items) => items[getRandomInt(items.length)];
const generateArray = (length, generateItem) => Array.from({ length }, generateItem);
const syllables = generateArray(
  300,
  () => getRandomItem("bcdfghklmnprstvw") + getRandomItem("aeiou") + getRandomItem(["", "n", "r", "st"]),
);
const generateWord = () => generateArray(2 + getRandomInt(2), () => getRandomItem(syllables)).join("");
const directoryNames = generateArray(40, generateWord);

function generatePath() {
  const directoryName = getRandomItem(directoryNames);
  const slug = generateArray(1 + getRandomInt(3), generateWord).join(getRandomItem("/-"));
  const suffix = getRandomItem(["", "/", ".html", `?${generateWord()}=${getRandomInt(999)}`]);
  return `/${directoryName}/${slug}${suffix}`;
}

const generateWildcardPattern = () =>
  getRandomItem([
    `/*/${generateWord()}/`,
    `/*?${generateWord()}=`,
    `/${getRandomItem(directoryNames)}/*-${generateWord()}`,
    `/*${generateWord()}*.pdf$`,
  ]);

function generateRobots(ruleCount, wildcardPercent) {
  const rules = generateArray(ruleCount, () => {
    const field = getRandomInt(8) ? "Disallow" : "Allow";
    return `${field}: ${getRandomInt(100) < wildcardPercent ? generateWildcardPattern() : generatePath()}\n`;
  });
  return Buffer.from(`User-agent: GPTBot\nDisallow: /\n\nUser-agent: *\n${rules.join("")}`);
}

const extractPatterns = (robots) =>
  Array.from(robots.toString().matchAll(/^(?:dis)?allow: *([/*][^\s#]*)/gim), (match) => match[1]);

/** Generates `urlCount` URLs on `origin`, of which `matchPercent` percent are derived from the patterns of `robots`. */
function generateUrls(robots, urlCount, matchPercent, origin = "https://www.example.com") {
  const patterns = extractPatterns(robots);
  const generateMatchingPath = () =>
    getRandomItem(patterns)
      .replace(/^\*/, "/*")
      .replace(/[^$]$/, (lastCharacter) => lastCharacter + getRandomItem(["", "*"]))
      .replace(/\$$/, "")
      .replaceAll("*", generateWord);
  return generateArray(
    urlCount,
    () => origin + (patterns.length && getRandomInt(100) < matchPercent ? generateMatchingPath() : generatePath()),
  );
}

function writeSite(setName, name, robots, urls) {
  mkdirSync(`${WORKLOAD_DIRECTORY}/${setName}`, { recursive: true });
  writeFileSync(`${WORKLOAD_DIRECTORY}/${setName}/${name}.txt`, robots);
  writeFileSync(`${WORKLOAD_DIRECTORY}/${setName}/${name}.urls`, `${urls.join("\n")}\n`);
}

rmSync(WORKLOAD_DIRECTORY, { recursive: true, force: true });
const corpusDirectory = process.env.ROBOTS_CORPUS;
console.log(
  corpusDirectory ? "Real files come from ROBOTS_CORPUS." : "ROBOTS_CORPUS is not set, so all files are generated.",
);
const robotsFiles = corpusDirectory
  ? readdirSync(`${corpusDirectory}/robots`).map((fileName) => [
      fileName.slice(0, -4),
      readFileSync(`${corpusDirectory}/robots/${fileName}`),
    ])
  : generateArray(400, (_, index) => [
      `site-${index}`,
      generateRobots(index % 20 ? 2 + getRandomInt(60) : getRandomInt(900), 30),
    ]);

for (const [name, robots] of [
  ...robotsFiles,
  ["generated-plain", generateRobots(5000, 0)],
  ["generated-wild", generateRobots(5000, 90)],
]) {
  const patterns = extractPatterns(robots);
  if (patterns.length > 1000) {
    const isWildcardHeavy = patterns.filter((pattern) => /\*./.test(pattern)).length > patterns.length / 10;
    writeSite(isWildcardHeavy ? "wild" : "plain", name, robots, generateUrls(robots, 20_000, 50));
  }
  if (name.startsWith("generated")) continue;
  writeSite("files", name, robots, generateUrls(robots, 1, 50));
  const listPath = `${corpusDirectory}/urls/${name}.txt`;
  if (corpusDirectory && !existsSync(listPath)) continue;
  const urls = corpusDirectory
    ? readFileSync(listPath, "utf8")
        .split("\n")
        .filter((url) => URL.canParse(url))
    : generateUrls(robots, 80, 0);
  // robots-parser returns a verdict only for URLs on the origin of its robots.txt.
  const { origin } = new URL(urls[0]);
  const sameOriginUrls = urls.filter((url) => new URL(url).origin === origin);
  writeSite("sites", name, robots, [
    ...sameOriginUrls,
    ...generateUrls(robots, Math.ceil(sameOriginUrls.length / 4), 100, origin),
  ]);
}

for (const [name, ruleCount, wildcardPercent] of [
  ["typical", 30, 30],
  ["hundreds", 300, 30],
  ["thousands", 3000, 100],
  ["500-kib", 14_200, 30],
  ["largest", 32_000, 10],
  ["tenfold", 320_000, 10],
]) {
  const robots = generateRobots(ruleCount, wildcardPercent);
  writeSite("lists", name, robots, generateUrls(robots, 200_000, 20));
}
