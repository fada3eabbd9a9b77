#!/usr/bin/env bash
# Installs missing dependencies. The argument selects which: `packages` for the linters, `tools` to
# build the page and the npm package, `browsers` to test them. The Makefile puts .tools/bin on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

MIN_RUST_VERSION=1.100
MIN_NODE_VERSION=26
TRUNK_VERSION=0.22.1

has_command() { command -v "$1" >/dev/null; }
exit_with_error() { echo "robots-tester: $1" >&2; exit 1; }

# require_version NAME INSTALLED MINIMUM URL
require_version() {
  printf '%s\n' "$3" "$2" | sort -V -C ||
    exit_with_error "$1 $3 or later is required, but ${2:-none} is installed. See $4."
}

install_packages() {
  require_version Rust "$(rustc --version 2>/dev/null | cut -d' ' -f2)" $MIN_RUST_VERSION https://rustup.rs
  require_version Node.js "$(node --version 2>/dev/null | tr -d v)" $MIN_NODE_VERSION https://nodejs.org
  has_command cc || exit_with_error "A C compiler is missing; Rust needs one to link."
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --loglevel=error
}

install_wasm_target() {
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] && return
  { has_command rustup && rustup target add wasm32-unknown-unknown; } ||
    { has_command micromamba && micromamba create --quiet --yes --prefix "$PWD/.tools/rust" --channel conda-forge \
      "rust>=$MIN_RUST_VERSION" "rust-std-wasm32-unknown-unknown>=$MIN_RUST_VERSION"; } ||
    exit_with_error "Rust's wasm32-unknown-unknown target is missing; add it with rustup or your package manager."
}

install_tools() {
  install_packages
  install_wasm_target
  # Trunk only runs other programs, so an unoptimised build is fast enough, and compiles much sooner.
  [ "$(trunk --version 2>/dev/null)" = "trunk $TRUNK_VERSION" ] ||
    cargo install --locked --force --debug --root .tools trunk --version $TRUNK_VERSION
  # The command's version must equal that of the wasm-bindgen crate.
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    cargo install --locked --force --root .tools wasm-bindgen-cli --version "$version" --bin wasm-bindgen
}

# install_debian_package PACKAGE: fails unless the user is root and apt is available.
install_debian_package() {
  [ "$(id -u)" = 0 ] && has_command apt-get && apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1" >/dev/null
}

install_browsers() {
  [ -n "${CHROMIUM:-}" ] || has_command chromium || has_command chromium-browser || has_command google-chrome ||
    install_debian_package chromium || npx playwright install chromium ||
    exit_with_error "Chromium is missing; install it, or set CHROMIUM to its path."
  # Without Firefox, its one test reports that it was skipped.
  [ -n "${FIREFOX:-}" ] || has_command firefox-esr || has_command firefox || install_debian_package firefox-esr || true
}

"install_$1"
