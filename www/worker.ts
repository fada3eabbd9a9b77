// The worker's entry point. One message delivers the compiled module, and every other is forwarded to Rust.

import { instantiateModule } from "./wasm.ts";

/** The exports of crates/web/src/bin/jobs.rs. Requests and replies are opaque to this script. */
interface WorkerExports {
  runJob(request: unknown, postReply: (reply: unknown) => void): void;
  reportCrash(postReply: (reply: unknown) => void): void;
}

interface InitMessage {
  module: WebAssembly.Module;
  glueUrl: string;
}

// A request can arrive before the module, and then awaits this promise.
let resolveInitMessage: (initMessage: InitMessage) => void;
const initMessage = new Promise<InitMessage>((resolve) => (resolveInitMessage = resolve));
const createInstance = (): Promise<WorkerExports> =>
  initMessage.then(({ glueUrl, module }) => instantiateModule(glueUrl, module));
let instance = createInstance();

function postReply(reply: unknown): void {
  postMessage(reply);
}

async function handleRequest(request: unknown): Promise<void> {
  const exports = await instance;
  try {
    exports.runJob(request, postReply);
  } catch {
    instance = createInstance();
    (await instance).reportCrash(postReply);
  }
}

// `reportError` fires the worker's `error` event on the main thread.
onmessage = ({ data }: MessageEvent<InitMessage | { request: unknown }>): void => {
  if ("request" in data) handleRequest(data.request).catch(reportError);
  else resolveInitMessage(data);
};
