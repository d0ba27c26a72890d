#!/usr/bin/env bash
# Runs the Rust tests and then the end-to-end suite, and fails if either does.
# shellcheck source=.ci/common.sh
source .ci/common.sh

use_venv venv tests/requirements.txt
cargo build --locked --workspace
cargo test --locked --workspace --no-run
glovebox=$(target_dir)/debug/glovebox

status=0
with_scratch_home "$glovebox" desktop -- cargo test --locked --workspace --no-fail-fast || status=1
# The tests mostly wait for apps, so more of them run at once than a small machine has cores.
GLOVEBOX_BINARY=$glovebox pytest tests/e2e --numprocesses 3 --dist loadscope -m 'not alone' \
    --ignore tests/e2e/macos --ignore tests/e2e/toolkits --ignore tests/e2e/desktops || status=1
GLOVEBOX_BINARY=$glovebox pytest tests/e2e -m alone \
    --ignore tests/e2e/macos --ignore tests/e2e/toolkits --ignore tests/e2e/desktops || status=1
exit "$status"
