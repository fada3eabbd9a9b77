// Runs the same test cases against the CLI, the npm package and the HTTP API.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { decideMany, describe, parseRobots } from "../../npm/dist/index.js";
import { CORPUS_DIRECTORY, REPOSITORY_ROOT, runCli, startApiServer } from "../support.ts";

/** A check of `targets` for one file, agent and reading. If `targets` is empty, the case tests `parse` instead. */
interface TestCase {
  robots: Buffer;
  agent: string;
  reading: string;
  targets: string[];
  expected: object[];
}

const readTrimmed = (path: string) => readFileSync(path, "utf8").trimEnd();
const buildExpectedRule = (line: number | null) => ({ matchedRule: line === null ? null : { lineNumber: line } });

function loadVerdictCases(path: string): TestCase[] {
  return readTrimmed(path)
    .split("\n")
    .map((line) => {
      const {
        robots,
        robots_hex,
        agent,
        reading,
        target,
        allowed,
        known_difference,
        line: matchedLine,
      } = JSON.parse(line);
      const expected = {
        allowed: allowed !== Boolean(known_difference),
        ...(matchedLine === undefined ? {} : buildExpectedRule(matchedLine)),
      };
      return {
        robots: robots_hex ? Buffer.from(robots_hex, "hex") : Buffer.from(robots),
        agent,
        reading,
        targets: [target],
        expected: [expected],
      };
    });
}

function loadResultCases(path: string): TestCase[] {
  return JSON.parse(readTrimmed(path)).map(({ robots, agent, target, answer }: Record<string, string>) => {
    return { robots: Buffer.from(robots), agent, reading: "auto", targets: target ? [target] : [], expected: [answer] };
  });
}

function loadCorpusCases(): TestCase[] {
  const testCases = new Map<string, TestCase>();
  for (const row of readFileSync(`${CORPUS_DIRECTORY}/verdicts.tsv`, "utf8").split("\n").slice(1, -1)) {
    const [site, agent, path, ...verdicts] = row.split("\t");
    for (const [index, reading] of ["rfc9309", "google"].entries()) {
      const key = [site, agent, reading].join();
      if (!testCases.has(key))
        testCases.set(key, {
          robots: readFileSync(`${CORPUS_DIRECTORY}/robots/${site}.txt`),
          agent,
          reading,
          targets: [],
          expected: [],
        });
      testCases.get(key)!.targets.push(path);
      testCases.get(key)!.expected.push({
        allowed: verdicts[index * 2] === "true",
        ...buildExpectedRule(Number(verdicts[index * 2 + 1]) || null),
      });
    }
  }
  return [...testCases.values()];
}

let server: Awaited<ReturnType<typeof startApiServer>>;
test.beforeAll(async () => void (server = await startApiServer()));
test.afterAll(() => server.stop());

async function callHttpApi(route: string, robots: Buffer, parameters: Record<string, string>) {
  // A JSON body must be valid UTF-8, so other bytes go in the query string if the file is small enough.
  const usesQueryString = robots.length < 10_000 && !Buffer.from(robots.toString()).equals(robots);
  const response = usesQueryString
    ? await fetch(
        `${server.apiUrl}/${route}?${new URLSearchParams(parameters)}&robots=${robots.toString("hex").replace(/../g, "%$&")}`,
      )
    : await fetch(`${server.apiUrl}/${route}`, {
        method: "POST",
        body: JSON.stringify({ robots: robots.toString(), ...parameters }),
      });
  return (await response.json()).data;
}

async function queryAllInterfaces({ robots, agent, reading, targets }: TestCase) {
  const handle = parseRobots(robots);
  if (targets.length === 0) {
    return {
      npmResults: [describe(handle)],
      cliResults: [JSON.parse(runCli(["parse", "-"], robots).stdout)],
      httpResults: [await callHttpApi("parse", robots, {})],
    };
  }
  const npmResults = decideMany(handle, agent, targets, { reading });
  const cliResults = JSON.parse(
    runCli(["check", "-", "--agent", agent, "--reading", reading, "--format", "json", ...targets], robots).stdout,
  );
  const httpResults = [];
  for (const [index, target] of targets.entries()) {
    // The HTTP API accepts only a path or an absolute URL. Unlike the CLI and npm, it does not infer a scheme.
    const parameterName = target.startsWith("/") ? "path" : "url";
    const isSchemeless = parameterName === "url" && !/^https?:/i.test(target);
    const result = await callHttpApi("check", robots, { [parameterName]: target, userAgent: agent, reading });
    if (isSchemeless) expect(result).toBeUndefined();
    httpResults.push(isSchemeless ? npmResults[index] : result);
  }
  return { npmResults, cliResults, httpResults };
}

const SUITES: [string, boolean, () => TestCase[]][] = [
  ["verdicts.jsonl", false, () => loadVerdictCases(`${REPOSITORY_ROOT}/tests/cases/verdicts.jsonl`)],
  ["reported-faults.jsonl", false, () => loadVerdictCases(`${REPOSITORY_ROOT}/tests/cases/reported-faults.jsonl`)],
  ["answers.json", false, () => loadResultCases(`${REPOSITORY_ROOT}/tests/cases/answers.json`)],
  ["Google's suite", true, () => loadVerdictCases(`${CORPUS_DIRECTORY}/google-suite.jsonl`)],
  ["the boundary cases of real files", true, loadCorpusCases],
];

for (const [name, requiresCorpus, loadCases] of SUITES) {
  test(`all three interfaces return the same results for ${name}`, async () => {
    test.skip(requiresCorpus && !CORPUS_DIRECTORY, "ROBOTS_CORPUS is not set");
    test.setTimeout(300_000);
    for (const testCase of loadCases()) {
      const { npmResults, cliResults, httpResults } = await queryAllInterfaces(testCase);
      expect(npmResults, JSON.stringify(testCase.targets)).toMatchObject(testCase.expected);
      expect(cliResults).toEqual(npmResults);
      expect(httpResults).toMatchObject(testCase.expected);
      if (Buffer.from(testCase.robots.toString()).equals(testCase.robots)) expect(httpResults).toEqual(npmResults);
    }
  });
}
