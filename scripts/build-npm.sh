#!/usr/bin/env bash
# Builds the npm package into npm/dist. `make npm` runs this with the tools on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

rm -rf npm/dist npm/generated
# SIMD speeds up searching. Panic messages must not name the builder's home directory.
CARGO_ENCODED_RUSTFLAGS="-Ctarget-feature=+simd128"$'\x1f'"--remap-path-prefix=$HOME=~" \
  cargo build --locked --profile npm --target wasm32-unknown-unknown -p robots-tester-bindings-wasm
wasm-bindgen --target web --omit-default-module-path --out-dir npm/generated --out-name engine \
  "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/npm/robots_tester_bindings_wasm.wasm"
wasm-opt -O3 --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-simd \
  npm/generated/engine_bg.wasm -o npm/generated/engine_bg.wasm
rm npm/generated/engine_bg.wasm.d.ts
cargo run --locked --quiet -p robots-tester-bindings-wasm --example types > npm/generated/types.ts

cp LICENSE npm/
npx tsc --project npm
rm npm/dist/src/{arguments,handles}.d.ts
bundle() { npx esbuild npm/src/index.ts --bundle --target=es2022 --log-level=warning "$@"; }
inline=(--alias:engine.wasm=./npm/generated/engine_bg.wasm --loader:.wasm=binary)
bundle "${inline[@]}" --format=esm --outfile=npm/dist/index.js
bundle "${inline[@]}" --format=cjs --outfile=npm/dist/index.cjs
# Cloudflare Workers compile no WebAssembly from bytes, so there it is a module of its own.
cp npm/generated/engine_bg.wasm npm/dist/engine.wasm
bundle --alias:engine.wasm=./engine.wasm --external:./engine.wasm --format=esm --outfile=npm/dist/workers.js
