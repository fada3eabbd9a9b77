// Parsed files are stored in WebAssembly memory, which the garbage collector does not track. Each handle
// therefore stores the file's bytes, the oldest parsed files are evicted, and an evicted file is reparsed on use.

import { checkSize, Engine, initSync } from "../generated/engine.js";
import wasm from "engine.wasm";
import { describeValue } from "./arguments.js";

/** Maximum total size of the parsed files. Each file counts as its length plus `FILE_OVERHEAD_BYTES`. */
const MAX_LOADED_BYTES = 32 << 20;
const FILE_OVERHEAD_BYTES = 4096;

initSync({ module: wasm });

export const encoder = new TextEncoder();
const loadedHandles = new Set<Handle>();
let loadedBytes = 0;

export class Handle {
  readonly bytes: Uint8Array;
  #engine: Engine | undefined;
  #userAgent: string | undefined;
  #reading: string | undefined;

  constructor(
    file: unknown,
    private readonly origin?: string,
  ) {
    // `instanceof` would fail for a buffer that was created outside Jest's sandbox.
    const content =
      Object.prototype.toString.call(file) === "[object ArrayBuffer]" ? new Uint8Array(file as ArrayBuffer) : file;
    if (typeof content === "string") this.bytes = encoder.encode(content);
    else if (ArrayBuffer.isView(content))
      this.bytes = new Uint8Array(content.buffer, content.byteOffset, content.byteLength).slice();
    else
      throw new TypeError(
        `the robots.txt must be a string, a Uint8Array or an ArrayBuffer, not ${describeValue(file)}`,
      );
    checkSize(this.bytes.length);
    // Parse eagerly, so that an invalid `origin` throws here.
    if (origin !== undefined) this.getEngine();
  }

  static from(robots: unknown): Handle {
    if (robots instanceof Handle) return robots;
    throw new TypeError(`robots must be what parseRobots returns, not ${describeValue(robots)}`);
  }

  getEngine(): Engine {
    if (!this.#engine) {
      this.#engine = new Engine(this.bytes, this.origin);
      loadedBytes += this.bytes.length + FILE_OVERHEAD_BYTES;
      if (loadedBytes > MAX_LOADED_BYTES) Handle.#evictOldest();
      loadedHandles.add(this);
    }
    return this.#engine;
  }

  /** Evicts a quarter of the limit at once, because a Set is slow to find its oldest member after many deletions. */
  static #evictOldest(): void {
    for (const handle of loadedHandles) {
      if (loadedBytes <= MAX_LOADED_BYTES * 0.75) break;
      handle.free();
    }
  }

  getEngineForAgent(userAgent: string, reading: string | undefined): Engine {
    const engine = this.getEngine();
    if (userAgent !== this.#userAgent || reading !== this.#reading) {
      engine.selectAgent(userAgent, reading);
      this.#userAgent = userAgent;
      this.#reading = reading;
    }
    return engine;
  }

  free(): void {
    if (!loadedHandles.delete(this)) return;
    loadedBytes -= this.bytes.length + FILE_OVERHEAD_BYTES;
    this.#engine?.free();
    this.#engine = this.#userAgent = undefined;
  }
}
