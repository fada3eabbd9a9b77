// Loads WebAssembly modules, on the main thread and in workers.

interface GlueModule {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

let instanceCount = 0;

export async function compileModule(url: string): Promise<WebAssembly.Module> {
  // Streaming compilation requires this Content-Type, which some servers do not send for .wasm files.
  const { body } = await fetch(url);
  return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

/** Returns the exports of a new instance of `module`. `glueUrl` is the URL of its wasm-bindgen script. */
export async function instantiateModule<Exports>(glueUrl: string, module: WebAssembly.Module): Promise<Exports> {
  // The glue script caches one instance, so replacing a trapped instance requires importing it from a new URL.
  const url = instanceCount++ === 0 ? glueUrl : `${glueUrl}#instance-${instanceCount}`;
  const glue = (await import(url)) as GlueModule & Exports;
  await glue.default({ module_or_path: module });
  return glue;
}
