#!/usr/bin/env bash
# Compares a release build with cua-driver and Playwright MCP on private desktops.
# shellcheck source=.ci/common.sh
source .ci/common.sh

use_venv bench-venv bench/requirements.txt
cargo build --locked --release --package glovebox
glovebox=$(target_dir)/release/glovebox

peers=$cache/bench-peers
mkdir -p "$peers"
cp bench/package.json "$peers"
npm install --prefix "$peers" --ignore-scripts --no-audit --no-fund
# Debian's copy of the Rust docs is older, and its Vec page shorter.
docs=$(rustc --print sysroot)/share/doc/rust/html
[[ -d $docs ]] || docs=/usr/share/doc/rust-doc/html

measure() { with_scratch_home "$glovebox" desktop -- python "$@"; }
check measure bench/read_speed.py "$glovebox"
check measure bench/page_read.py "$glovebox" "$peers/node_modules/.bin/playwright-mcp" "$docs"
report_checks
