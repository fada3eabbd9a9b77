// The bundler inlines the WebAssembly, so that one import works anywhere and nothing is fetched.
declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
