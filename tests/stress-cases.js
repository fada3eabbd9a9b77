// Worst-case robots.txt files near the size limits. The tests check their verdicts, and bench/stress.js times them.

const generateLines = (lineCount, generateLine) =>
  Array.from({ length: lineCount }, (_, index) => generateLine(index)).join("");
const encodeAsLetters = (index) =>
  [...index.toString(26)].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join("");
const WILDCARD_AGENT_LINE = "User-agent: *\n";
const MIB = 1 << 20;

/** `allowed` is the expected verdict on `target` for an agent that no group names. */
export const STRESS_CASES = [
  {
    name: "forty stars",
    generateRobots: () => `${WILDCARD_AGENT_LINE}Disallow: /${"*a".repeat(40)}b\nAllow: /${"*c".repeat(40)}`,
    target: `/${"a".repeat(30_000)}`,
    allowed: true,
  },
  {
    name: "escapes that match two ways",
    generateRobots: () =>
      WILDCARD_AGENT_LINE + generateLines(200, (index) => `Disallow: /*${"%2A".repeat(5000)}${index}\n`),
    target: `/${"*".repeat(30_000)}`,
    allowed: true,
  },
  {
    name: "200,000 wildcard rules",
    generateRobots: () =>
      WILDCARD_AGENT_LINE +
      generateLines(
        200_000,
        (index) => `${index % 2 ? "Allow" : "Disallow"}: /*${encodeAsLetters(index)}*/${index}$\n`,
      ),
    target: "/a/0",
    allowed: false,
  },
  {
    name: "200,000 rules with no long piece",
    generateRobots: () =>
      WILDCARD_AGENT_LINE +
      generateLines(200_000, (index) => `Disallow: /*${[...encodeAsLetters(index)].join("*")}*!\n`),
    target: `/${"a".repeat(30_000)}`,
    allowed: true,
  },
  {
    name: "50,000 agents over 50,000 rules",
    generateRobots: () =>
      generateLines(50_000, (index) => `User-agent: bot${encodeAsLetters(index)}\n`) +
      WILDCARD_AGENT_LINE +
      generateLines(50_000, (index) => `Disallow: /${index}/\n`),
    target: "/7/",
    allowed: false,
  },
  {
    name: "50,000 agents that also have a group each",
    generateRobots: () =>
      generateLines(50_000, (index) => `User-agent: ${encodeAsLetters(index)}\n`) +
      generateLines(50_000, (index) => `Disallow: /${index}/\n`) +
      generateLines(50_000, (index) => `User-agent: ${encodeAsLetters(index)}\nAllow: /${index}/x\n`),
    target: "/7/",
    allowed: true,
  },
  {
    name: "3,000 agents that share one long pattern",
    generateRobots: () =>
      generateLines(3000, (index) => `User-agent: ${encodeAsLetters(index)}\n`) +
      `Disallow: /${"a".repeat(500_000)}\n` +
      generateLines(3000, (index) => `User-agent: ${encodeAsLetters(index)}\nDisallow: /${index}\n`),
    target: "/7",
    allowed: true,
  },
  {
    name: "many findings beside very long lines",
    generateRobots: () =>
      `#${"a".repeat(MIB)}\n${"Disallow: /a\n".repeat(50_000)}` +
      generateLines(20_000, (index) => `User-agent: ${encodeAsLetters(index)}\nCrawl-delay: 1\n`) +
      `User-agent: ${"a".repeat(2 * MIB)}\nDisallow: /`,
    target: "/a",
    allowed: true,
  },
  {
    name: "300,000 groups",
    generateRobots: () =>
      generateLines(
        300_000,
        (index) => `${WILDCARD_AGENT_LINE}User-agent: ${encodeAsLetters(index)}\nDisallow: /${index}/\n`,
      ),
    target: "/7/",
    allowed: false,
  },
  {
    name: "200,000 signals",
    generateRobots: () =>
      WILDCARD_AGENT_LINE +
      generateLines(200_000, (index) => `Content-Signal: /${index}/ ai-train=no\nCrawl-delay: ${index}\n`),
    target: "/",
    allowed: true,
  },
  {
    name: "one line of 16 MiB",
    generateRobots: () => `${WILDCARD_AGENT_LINE}Disallow: /${"a".repeat(16 * MIB - 100)}`,
    target: "/b",
    allowed: true,
  },
  { name: "16 MiB of line breaks", generateRobots: () => "\n".repeat(16 * MIB - 100), target: "/", allowed: true },
  { name: "16 MiB of invalid lines", generateRobots: () => "x\n".repeat(8 * MIB - 100), target: "/", allowed: true },
];

/** Adds a rule at the start of `robots`, where it is within the size limit of every reading. */
export const prependRule = (robots) => `${WILDCARD_AGENT_LINE}Disallow: /*new*x\n${robots}`;
