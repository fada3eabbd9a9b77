// Compares `ai` on up to 25,000 small files with a Node.js script that checks only the home page with robots-parser.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import {
  formatDuration,
  loadSites,
  measureCli,
  measureTime,
  REPOSITORY_ROOT,
  runCommand,
  WORKLOAD_DIRECTORY,
} from "./shared.js";

const smallSites = loadSites("files").filter(({ text }) => text.length < 4000 && !text.includes("<"));
const inputDirectory = `${WORKLOAD_DIRECTORY}/multi-file`;

for (const fileCount of [2500, 25_000]) {
  mkdirSync(inputDirectory, { recursive: true });
  for (let index = 0; index < fileCount; index++)
    writeFileSync(`${inputDirectory}/${index}.txt`, smallSites[index % smallSites.length].text);
  const peerMeasurement = await measureTime(
    () => runCommand("node", [`${REPOSITORY_ROOT}/bench/peer-multi-file.js`, inputDirectory]),
    1,
  );
  for (const format of ["table", "csv"]) {
    const { durationMs, peakMemoryMib } = await measureCli(["ai", inputDirectory, "-f", format], 2000);
    const speedup = (peerMeasurement.durationMs / durationMs).toFixed(1);
    console.log(
      `ai, ${fileCount} files, ${format}: ${formatDuration(durationMs)}, ${peakMemoryMib} MiB; ` +
        `robots-parser ${formatDuration(peerMeasurement.durationMs)}; ${speedup}x (goal 2x)`,
    );
  }
  rmSync(inputDirectory, { recursive: true });
}
