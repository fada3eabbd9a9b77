// Paths, workload loading, timing and result formatting for the benchmarks.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

export const REPOSITORY_ROOT = join(import.meta.dirname, "..");
export const WORKLOAD_DIRECTORY = join(REPOSITORY_ROOT, "target", "bench");
export const BINARY_PATH = join(REPOSITORY_ROOT, "target", "release", "robots-tester");
export const AGENT = "ExampleBot";

/** Loads the robots.txt and the URL list that workloads.js wrote for site `name` of set `setName`. */
export function loadSite(setName, name) {
  const [robotsPath, listPath] = ["txt", "urls"].map(
    (extension) => `${WORKLOAD_DIRECTORY}/${setName}/${name}.${extension}`,
  );
  // The JSON round trip turns V8's sliced strings into flat strings, which is how a crawler holds its URLs.
  const urls = JSON.parse(JSON.stringify(readFileSync(listPath, "utf8").trimEnd().split("\n")));
  return { name, robotsPath, listPath, text: readFileSync(robotsPath, "utf8"), urls };
}

export function loadSites(setName) {
  return readdirSync(`${WORKLOAD_DIRECTORY}/${setName}`)
    .filter((fileName) => fileName.endsWith(".txt"))
    .map((fileName) => loadSite(setName, basename(fileName, ".txt")));
}

/** Calls `operation` repeatedly until `budgetMs` has elapsed. Returns the minimum duration and the last result. */
export async function measureTime(operation, budgetMs = 1500) {
  let [durationMs, result] = [Infinity, undefined];
  for (const deadline = performance.now() + budgetMs; performance.now() < deadline;) {
    const startTime = performance.now();
    result = await operation();
    durationMs = Math.min(durationMs, performance.now() - startTime);
  }
  return { durationMs, result };
}

/** Runs `command` and returns its output. Throws unless the exit status is 0 or 1. */
export function runCommand(command, args) {
  const { status, stdout, stderr } = spawnSync(command, args, { maxBuffer: 1 << 30 });
  if (status !== 0 && status !== 1)
    throw new Error(`${command} ${args.join(" ")} exited with status ${status}: ${stderr}`);
  return { stdout, stderr };
}

/** Times the binary with `args`, discarding its output. `peakMemoryMib` is 0 if GNU time is not installed. */
export async function measureCli(args, budgetMs = 300) {
  const gnuTimePrefix =
    process.platform === "linux" && existsSync("/usr/bin/time") ? ["/usr/bin/time", "-f", "%M"] : [];
  const [command, ...commandArgs] = [...gnuTimePrefix, BINARY_PATH, ...args];
  const { durationMs, result } = await measureTime(
    () => spawnSync(command, commandArgs, { stdio: ["ignore", "ignore", "pipe"], encoding: "utf8" }),
    budgetMs,
  );
  if (result.status > 2 || /^error/m.test(result.stderr))
    throw new Error(`robots-tester ${args[0]} exited with status ${result.status}: ${result.stderr}`);
  return {
    durationMs,
    peakMemoryMib: gnuTimePrefix.length && Math.round(result.stderr.trim().split("\n").pop() / 1024),
  };
}

/** Writes `content` to `fileName` in `WORKLOAD_DIRECTORY`, and returns the path. */
export function writeInputFile(fileName, content) {
  const path = `${WORKLOAD_DIRECTORY}/${fileName}`;
  writeFileSync(path, content);
  return path;
}

export const formatDuration = (durationMs) => `${durationMs.toFixed(durationMs < 100 ? 1 : 0)} ms`;

/**
 * Prints the durations of `measurement` and of robots-parser's `peerMeasurement`, and up to three results that differ.
 * `getLabel` describes the result at an index.
 */
export function printComparison(title, targetSpeedup, measurement, peerMeasurement, getLabel) {
  const mismatchIndices = measurement.result.flatMap((verdict, index) =>
    verdict === peerMeasurement.result[index] ? [] : [index],
  );
  const speedup = (peerMeasurement.durationMs / measurement.durationMs).toFixed(1);
  console.log(
    `${title}: ${formatDuration(measurement.durationMs)}; robots-parser ${formatDuration(peerMeasurement.durationMs)}; ` +
      `${speedup}x (goal ${targetSpeedup}x); ${mismatchIndices.length} of ${measurement.result.length} differ`,
  );
  const stride = Math.floor(mismatchIndices.length / 3) + 1;
  for (let offset = 0; offset < mismatchIndices.length; offset += stride)
    console.log(`      ${getLabel(mismatchIndices[offset]).slice(0, 120)}`);
}
