// The main thread's handle to a worker, which starts on its first request and can be terminated during a job.

/** Fires `reply` for each message from the worker, and `failure` if the worker cannot be loaded. */
export class WorkerClient extends EventTarget {
  private worker?: Worker;

  /** `workerUrl` and `glueUrl` are blob URLs, so that starting a worker needs no network request. */
  constructor(
    private readonly workerUrl: string,
    private readonly glueUrl: string,
    private readonly module: Promise<WebAssembly.Module>,
  ) {
    super();
  }

  private startWorker(): Worker {
    const worker = new Worker(this.workerUrl, { type: "module" });
    const reportFailure = (): void => void this.dispatchEvent(new Event("failure"));
    worker.onmessage = ({ data }): void => void this.dispatchEvent(new MessageEvent("reply", { data }));
    worker.onerror = reportFailure;
    this.module.then((module) => worker.postMessage({ module, glueUrl: this.glueUrl }), reportFailure);
    return worker;
  }

  postRequest(request: unknown): void {
    this.worker ??= this.startWorker();
    this.worker.postMessage({ request });
  }

  /** Cancels the current job and discards any of its replies that have not been delivered. */
  terminate(): void {
    if (!this.worker) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = undefined;
  }
}

/** Fetches the script at `url` and returns a blob URL for it. */
export async function fetchAsBlobUrl(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`request for ${url} failed with status ${response.status}`);
  return URL.createObjectURL(new Blob([await response.arrayBuffer()], { type: "text/javascript" }));
}
