# Given Rust, Node.js and make, every target installs what else it needs into .tools and node_modules.

export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/.tools/rust/bin:$(CURDIR)/node_modules/.bin:$(PATH)
PORT ?= 8080

.PHONY: serve dist npm cli docs check test bench lint lint-wasm-and-fuzz packages tools browsers

serve: dist
	node scripts/serve.js dist $(PORT)

# Panic messages name source files, and must not name the builder's home directory.
dist: tools
	CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=$(HOME)=~" trunk build --offline --locked

npm: tools
	bash scripts/build-npm.sh

cli:
	cargo build --locked --release -p robots-tester

docs:
	cargo run --locked --quiet -p robots-tester-analysis --example reference > docs/problems.md

# The checks that need no release build, WebAssembly or browser.
check: lint
	cargo test --locked --workspace

# The ignored tests are those named slow_*, and those that need ROBOTS_CORPUS.
test: check lint-wasm-and-fuzz dist npm cli browsers
	cargo test --locked --workspace --tests -- --ignored $(if $(ROBOTS_CORPUS),,slow_)
	npx playwright test

bench: dist npm cli browsers
	node bench/workloads.js
	cargo bench --locked --quiet -p robots-tester-bench
	node bench/npm.js
	node bench/cli.js
	node bench/page-load.js
	node bench/page.js
	node bench/logs.js
	node bench/multi-file.js
	node bench/scaling.js
	node bench/stress.js

lint: packages
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
	npx prettier --check --log-level warn .
	npx eslint .
	npx tsc

lint-wasm-and-fuzz: tools
	cargo clippy --locked --target wasm32-unknown-unknown -p robots-tester-web -p robots-tester-bindings-wasm -- -D warnings
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	@# Nothing is linked here, so libFuzzer need not be compiled.
	CUSTOM_LIBFUZZER_PATH=/libnone.a cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target/fuzz -- -D warnings

packages tools browsers:
	@bash scripts/setup.sh $@
