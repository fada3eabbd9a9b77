import * as engine from "../generated/engine.js";
import type {
  Access,
  Answer,
  CrawlDelay,
  DiffAnswer,
  FetchOutcome,
  FetchPolicy,
  LintAnswer,
  ParseAnswer,
  Reading,
  Severity,
  Signals,
} from "../generated/types.js";
import {
  describeValue,
  requireOptionalType,
  requireOptions,
  toOptionalStrings,
  toUrlText,
  toUrlTexts,
} from "./arguments.js";
import { encoder, Handle } from "./handles.js";

export type * from "../generated/types.js";

/** A parsed robots.txt. It needs no explicit cleanup. */
export interface Robots {
  /** Frees its WebAssembly memory immediately. The handle stays usable. */
  free(): void;
}

/** A path or a URL, as a string or a `URL` object. */
export type Target = string | { readonly href: string };

export interface ParseOptions {
  /** Any URL on the origin that the file came from. A target on another origin is then an error. */
  origin?: Target;
}

export interface Options {
  /** Whose interpretation to apply. Defaults to `"auto"`. */
  reading?: Reading;
}

export interface DiffOptions extends Options {
  /** The agents to compare the files for. Defaults to all possible agents. */
  agents?: readonly string[];
  /** Paths or URLs. The result lists those whose verdict changes. */
  targets?: readonly Target[];
}

export interface LintOptions {
  /** The least severe finding that sets `failed`. Defaults to `"error"`. */
  failOn?: Severity;
  /** Codes to suppress. */
  ignore?: readonly string[];
}

export interface FixOptions {
  /** Also remove the rules that other rules cover. */
  tidy?: boolean;
  /** Codes to leave unfixed. */
  ignore?: readonly string[];
}

export interface FixAnswer {
  /** The fixed file. */
  bytes: Uint8Array;
  /** The number of findings that were fixed. */
  fixes: number;
  /** False if the work budget ran out with fixes still untried. */
  complete: boolean;
  /** A message that reports `fixes` and `complete`. */
  note: string;
}

/** Each item is `"training"`, `"ai-search"`, `"assistant"`, `"search"` or a token. A token outranks a purpose. */
export interface PolicyOptions {
  refuse?: readonly string[];
  permit?: readonly string[];
}

export interface PolicyAnswer {
  /** The edited file. */
  bytes: Uint8Array;
  /** False if the policy already applied. */
  changed: boolean;
  /** Sentences that describe the changes and their side effects. */
  notes: string[];
}

export interface FetchOptions {
  /** Whose behaviour to apply. Defaults to `"rfc9309"`. */
  policy?: FetchPolicy;
  /** The time for which the request has been failing. Defaults to 0. */
  failingForSeconds?: number;
  /** The age of the last good copy, if there is one. */
  copyAgeSeconds?: number;
}

/** The number of targets per call into WebAssembly, which bounds its memory use. */
const TARGETS_PER_BATCH = 4096;
const READING_OPTION_NAMES = ["reading"];

function getReadingOption(options: Options | undefined, knownNames = READING_OPTION_NAMES): string | undefined {
  if (options === undefined) return undefined;
  requireOptions(options, knownNames);
  requireOptionalType("reading", options.reading, "string");
  return options.reading;
}

function prepareEngine(robots: Robots, userAgent: string, options: Options | undefined): engine.Engine {
  const handle = Handle.from(robots);
  if (typeof userAgent !== "string")
    throw new TypeError(
      `userAgent must be a string, not ${describeValue(userAgent)}; the order is (robots, userAgent, target)`,
    );
  return handle.getEngineForAgent(userAgent, getReadingOption(options));
}

/** Reads a robots.txt of up to 16 MiB. Any content is valid. */
export function parseRobots(textOrBytes: string | Uint8Array | ArrayBuffer, options?: ParseOptions): Robots {
  if (typeof options === "string" || ArrayBuffer.isView(options))
    throw new TypeError("the order is parseRobots(text, { origin: url })");
  // In `texts.map(parseRobots)`, the second argument is an index.
  if (options === undefined || typeof options === "number") return new Handle(textOrBytes);
  requireOptions(options, ["origin"]);
  return new Handle(textOrBytes, options.origin === undefined ? undefined : toUrlText("origin", options.origin));
}

/** Returns the verdict with its evidence, or `{target, error}` for a target that cannot be read. */
export function decide(robots: Robots, userAgent: string, target: Target, options?: Options): Answer {
  const preparedEngine = prepareEngine(robots, userAgent, options);
  return JSON.parse(preparedEngine.check(toUrlText("target", target))) as Answer;
}

/** Returns only the verdict. Throws for a target that cannot be read. */
export function isAllowed(robots: Robots, userAgent: string, target: Target, options?: Options): boolean {
  const preparedEngine = prepareEngine(robots, userAgent, options);
  return preparedEngine.allows(toUrlText("target", target));
}

/** Returns the result of `decide` for each of `targets`. */
export function decideMany(robots: Robots, userAgent: string, targets: readonly Target[], options?: Options): Answer[] {
  const preparedEngine = prepareEngine(robots, userAgent, options);
  return toUrlTexts("targets", targets).map((target) => JSON.parse(preparedEngine.check(target)) as Answer);
}

/** Returns only the verdict for each of `targets`, or `null` for an invalid one. This is the fastest call. */
export function isAllowedMany(
  robots: Robots,
  userAgent: string,
  targets: readonly Target[],
  options?: Options,
): (boolean | null)[] {
  const preparedEngine = prepareEngine(robots, userAgent, options);
  const texts = toUrlTexts("targets", targets);
  const verdicts: (boolean | null)[] = [];
  for (let start = 0; start < targets.length; start += TARGETS_PER_BATCH) {
    const batch = texts.slice(start, start + TARGETS_PER_BATCH);
    const codes = preparedEngine.allowsLines(encoder.encode(batch.join("\n")));
    // A line break inside a target would shift every verdict after it.
    if (codes.length === batch.length) for (const code of codes) verdicts.push(code === 2 ? null : code === 1);
    else
      for (const result of decideMany(robots, userAgent, batch, options))
        verdicts.push("error" in result ? null : result.allowed);
  }
  return verdicts;
}

/** Returns the file's groups, sitemaps, other records and invalid lines. */
export function describe(robots: Robots, options?: Options): ParseAnswer {
  return JSON.parse(Handle.from(robots).getEngine().describe(getReadingOption(options))) as ParseAnswer;
}

/** Returns the largest `Crawl-delay` that applies to the agent. */
export function crawlDelay(robots: Robots, userAgent: string, options?: Options): CrawlDelay | null {
  return prepareEngine(robots, userAgent, options).crawlDelay() as CrawlDelay | null;
}

/** Returns the usage signals that apply to `userAgent` for `target`. */
export function signals(robots: Robots, userAgent: string, target: Target, options?: Options): Signals {
  const preparedEngine = prepareEngine(robots, userAgent, options);
  return preparedEngine.signals(toUrlText("target", target)) as Signals;
}

/** Returns the file's lint findings. */
export function lint(robots: Robots, options: LintOptions = {}): LintAnswer {
  requireOptions(options, ["failOn", "ignore"]);
  const { failOn, ignore } = options;
  requireOptionalType("failOn", failOn, "string");
  return JSON.parse(Handle.from(robots).getEngine().lint(toOptionalStrings("ignore", ignore), failOn)) as LintAnswer;
}

/** Returns the file after applying the fixes that are proven to change no verdict. */
export function fix(robots: Robots, options?: FixOptions): Uint8Array {
  return fixAndReport(robots, options).bytes;
}

/** Like `fix`, but also returns the number of fixes and whether all were attempted. */
export function fixAndReport(robots: Robots, options: FixOptions = {}): FixAnswer {
  requireOptions(options, ["tidy", "ignore"]);
  const { tidy, ignore } = options;
  requireOptionalType("tidy", tidy, "boolean");
  return Handle.from(robots).getEngine().fix(toOptionalStrings("ignore", ignore), tidy) as FixAnswer;
}

/** Proves that no verdict differs between two files, or lists those that do. */
export function diff(before: Robots, after: Robots, options?: DiffOptions): DiffAnswer {
  const reading = getReadingOption(options, ["reading", "agents", "targets"]);
  const agents = toOptionalStrings("agents", options?.agents);
  const targets = options?.targets && [...toUrlTexts("targets", options.targets)];
  return JSON.parse(
    engine.diff(Handle.from(before).bytes, Handle.from(after).bytes, agents, reading, targets),
  ) as DiffAnswer;
}

/** Returns whether the site is open, partly refused or refused to each known crawler. */
export function aiAccess(robots: Robots, options?: Options): Access {
  return JSON.parse(Handle.from(robots).getEngine().aiAccess(getReadingOption(options))) as Access;
}

/** Returns the file with the crawlers in `options` refused or permitted. Throws if that would affect others. */
export function policy(robots: Robots, options: PolicyOptions): PolicyAnswer {
  requireOptions(options, ["refuse", "permit"]);
  const refusedNames = toOptionalStrings("refuse", options.refuse);
  const permittedNames = toOptionalStrings("permit", options.permit);
  return Handle.from(robots).getEngine().policy(refusedNames, permittedNames) as PolicyAnswer;
}

/** Returns what a crawler does, given the response to its request for `/robots.txt`. */
export function fetchStatus(
  response: number | "too-many-redirects" | "challenge" | "no-response",
  options: FetchOptions = {},
): FetchOutcome {
  requireOptions(options, ["policy", "failingForSeconds", "copyAgeSeconds"]);
  const { policy, failingForSeconds, copyAgeSeconds } = options;
  requireOptionalType("policy", policy, "string");
  requireOptionalType("failingForSeconds", failingForSeconds, "number");
  requireOptionalType("copyAgeSeconds", copyAgeSeconds ?? undefined, "number");
  return engine.fetchStatus(String(response), policy, failingForSeconds, copyAgeSeconds) as FetchOutcome;
}
