// For each stress case, finds the subcommands with the highest duration and peak memory. The limits are 5 s and 1 GiB.

import { prependRule, STRESS_CASES } from "../tests/stress-cases.js";
import { formatDuration, measureCli, writeInputFile } from "./shared.js";

const findMaxBy = (items, key) => items.reduce((max, item) => (item[key] > max[key] ? item : max));

console.log("\n| File | Slowest | Largest |\n|---|---|---|");
for (const { name, generateRobots, target } of STRESS_CASES) {
  const robotsPath = writeInputFile("stress.txt", generateRobots());
  const editedPath = writeInputFile("edited.txt", prependRule(generateRobots()));
  const commands = [
    ["check", robotsPath, target, "-a", "Googlebot", "-a", "*", "-f", "json"],
    ["check", robotsPath, target],
    ["parse", robotsPath],
    ["lint", robotsPath],
    ["diff", robotsPath, editedPath],
    ["lint", "--fix", editedPath],
  ];
  const measurements = [];
  for (const args of commands)
    measurements.push({ command: args[1] === "--fix" ? "lint --fix" : args[0], ...(await measureCli(args, 1)) });
  const [slowest, largest] = [findMaxBy(measurements, "durationMs"), findMaxBy(measurements, "peakMemoryMib")];
  console.log(
    `| ${name} | \`${slowest.command}\`, ${formatDuration(slowest.durationMs)} ` +
      `| \`${largest.command}\`, ${largest.peakMemoryMib} MiB |`,
  );
}
