// The page's entry point. It starts the WebAssembly module and its workers, and restarts them after a trap.

import { Editor } from "./editor.ts";
import { compileModule, instantiateModule } from "./wasm.ts";
import { fetchAsBlobUrl, WorkerClient } from "./worker-client.ts";
import { patch } from "./patch.ts";

/** The exports of crates/web/src/bin/page.rs. */
interface PageExports {
  start(
    editor: Editor,
    generalWorker: WorkerClient,
    logWorker: WorkerClient,
    patchElement: typeof patch,
    isRecovering: boolean,
  ): void;
  stop(): void;
}

function getElement(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

const editor = new Editor(getElement("editor"));
const { glue = "", wasm = "" } = getElement("engine").dataset;
const glueUrl = new URL(glue, document.baseURI).href;
/** Trunk does not hash the worker's file names, so this query prevents an HTTP cache from mixing two releases. */
const versionQuery = `?${new URLSearchParams({ page: wasm, deployed: String(Date.parse(document.lastModified)) })}`;

const pageModule = compileModule(wasm);
// Always fetch the worker's module next, so that no network request depends on user input.
const workerModule = pageModule.then(() => compileModule(`jobs_bg.wasm${versionQuery}`));

const workerScripts = Promise.all([
  fetchAsBlobUrl(`worker.js${versionQuery}`),
  fetchAsBlobUrl(`jobs.js${versionQuery}`),
]);

async function createWorkerClient(): Promise<WorkerClient> {
  const client = new WorkerClient(...(await workerScripts), workerModule);
  client.addEventListener("failure", () => (getElement("worker-failure").hidden = false));
  return client;
}

/** Calls `callback` once, on the first panic, stack overflow or out-of-memory error. */
function onTrap(callback: () => void): void {
  const controller = new AbortController();
  const handleError = (error: unknown): void => {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) return;
    controller.abort();
    callback();
  };
  addEventListener("error", ({ error }) => handleError(error), { signal: controller.signal });
  addEventListener("unhandledrejection", ({ reason }) => handleError(reason), { signal: controller.signal });
}

function onNextEdit(callback: () => void): void {
  const controller = new AbortController();
  const handleEdit = (): void => {
    controller.abort();
    callback();
  };
  for (const eventType of ["input", "editor-edit", "editor-undo"])
    addEventListener(eventType, handleEdit, { capture: true, signal: controller.signal });
}

async function startApp(isRecovering: boolean): Promise<void> {
  const instance = pageModule.then((module) => instantiateModule<PageExports>(glueUrl, module));
  const [exports, generalWorker, logWorker] = await Promise.all([instance, createWorkerClient(), createWorkerClient()]);
  onTrap(() => {
    generalWorker.terminate();
    logWorker.terminate();
    getElement("stopped").hidden = false;
    // The same input would trap again, so restart only after an edit.
    onNextEdit(() => void startApp(true));
    exports.stop();
  });
  getElement("stopped").hidden = true;
  // Start outside this promise, so that a trap during startup reaches `onTrap` and is not reported as a load failure.
  queueMicrotask(() => exports.start(editor, generalWorker, logWorker, patch, isRecovering));
}

startApp(false).catch(() => {
  getElement("load-failure").hidden = false;
});
