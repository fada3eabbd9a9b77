// Compares `check` with a Node.js script that uses robots-parser. Both write the verdicts of 200,000 URLs as CSV.

import { AGENT, BINARY_PATH, loadSite, measureTime, printComparison, REPOSITORY_ROOT, runCommand } from "./shared.js";

/** Times `command`. The result is the verdict column of its CSV output. */
async function measureCsvCommand(command, args) {
  const { durationMs, result } = await measureTime(() => runCommand(command, args).stdout);
  return {
    durationMs,
    result: result
      .toString()
      .trimEnd()
      .split("\n")
      .slice(1)
      .map((row) => row.split(",")[2]),
  };
}

for (const [siteName, title, targetSpeedup] of [
  ["hundreds", "300 rules", 25],
  ["thousands", "3,000 wildcard rules", 200],
]) {
  const { robotsPath, listPath, urls } = loadSite("lists", siteName);
  const measurement = await measureCsvCommand(BINARY_PATH, [
    "check",
    robotsPath,
    "--targets",
    listPath,
    "--agent",
    AGENT,
    "--format",
    "csv",
  ]);
  const peerMeasurement = await measureCsvCommand("node", [
    `${REPOSITORY_ROOT}/bench/peer-cli.js`,
    robotsPath,
    listPath,
    AGENT,
  ]);
  printComparison(`Command line, ${title}`, targetSpeedup, measurement, peerMeasurement, (index) => urls[index]);
}
