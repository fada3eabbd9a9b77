// Run-time type checks, for callers without a type checker. The values themselves are validated in Rust.

export function describeValue(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "an array" : typeof value;
}

type PrimitiveType = "string" | "number" | "boolean";

function requireType(name: string, value: unknown, type: PrimitiveType): void {
  if (typeof value !== type) throw new TypeError(`${name} must be a ${type}, not ${describeValue(value)}`);
}

export function requireOptionalType(name: string, value: unknown, type: PrimitiveType): void {
  if (value !== undefined) requireType(name, value, type);
}

/** Returns a copy of the array option `values`, or `undefined` if the option was omitted. */
export function toOptionalStrings(name: string, values: readonly string[] | undefined): string[] | undefined {
  if (values === undefined) return undefined;
  if (!Array.isArray(values)) throw new TypeError(`${name} must be an array, not ${describeValue(values)}`);
  const invalidIndex = values.findIndex((value) => typeof value !== "string");
  if (invalidIndex >= 0) requireType(`${name}[${invalidIndex}]`, values[invalidIndex], "string");
  return [...values];
}

/** The part of `URL` that is used. It is declared here so that the package does not require the DOM types. */
export interface UrlObject {
  readonly href: string;
}

export function toUrlText(name: string, value: string | UrlObject): string {
  if (typeof value === "string") return value;
  if (typeof value?.href !== "string")
    throw new TypeError(`${name} must be a string or a URL, not ${describeValue(value)}`);
  return value.href;
}

export function toUrlTexts(name: string, values: readonly (string | UrlObject)[]): readonly string[] {
  if (!Array.isArray(values)) throw new TypeError(`${name} must be an array, not ${describeValue(values)}`);
  return values.findIndex((value) => typeof value !== "string") < 0
    ? values
    : Array.from(values, (value, index) => toUrlText(`${name}[${index}]`, value));
}

/** Throws if `options` has a key outside `knownNames`. A misspelt option would otherwise get the default value. */
export function requireOptions(options: unknown, knownNames: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`options must be an object, not ${describeValue(options)}`);
  }
  for (const name in options) {
    if (!knownNames.includes(name))
      throw new TypeError(`unknown option ${name}; the options are ${knownNames.join(", ")}`);
  }
}
