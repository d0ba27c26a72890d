#!/usr/bin/env bash
# Gives real clients the config that `glovebox setup` writes, and checks what their own `mcp list` says.
# Each has an empty home folder, no account and only loopback. It is not part of CI: see docs/agents.md.
# shellcheck source=.ci/common.sh
source .ci/common.sh

if (($# != 2)); then
    echo "Usage: .ci/clients.sh GLOVEBOX_BINARY NPM_PREFIX" >&2
    exit 2
fi
binary=$(realpath "$1")
programs=$(realpath "$2")/node_modules/.bin:$(dirname "$(command -v node)"):/usr/bin:/bin:/usr/sbin:/sbin
# In a new network namespace Xvfb finds every display free, and would replace the socket file of :0.
isolate=(unshare --net --mount)
prepare="ip link set lo up && mount -t tmpfs tmpfs /tmp/.X11-unix && exec \"\$@\""
[[ -d /tmp/.X11-unix ]] || mkdir -m 1777 /tmp/.X11-unix
((EUID == 0)) || isolate+=(--map-root-user)
scratch=$(mktemp -d -t glovebox-clients-XXXXXX)
trap 'rm -rf "$scratch"' EXIT

# Runs a command in the project folder of the home folder $home, on a private desktop.
offline() {
    env -i --chdir="$home/project" HOME="$home" PATH="$programs" LC_ALL=C.UTF-8 NO_COLOR=1 \
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_TELEMETRY=1 DISABLE_AUTOUPDATER=1 \
        GEMINI_TELEMETRY_ENABLED=false OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_MODELS_FETCH=1 \
        "${isolate[@]}" sh -c "$prepare" - \
        timeout 60 "$binary" desktop -- "$@" </dev/null 2>&1
}

trial() {
    local client=$1 program=$2 expected=$3 home=$scratch/$1 listed
    mkdir -p "$home/project" "$home/.codex" "$home/.gemini"
    printf 'check_for_update_on_startup = false\n\n[analytics]\nenabled = false\n' >"$home/.codex/config.toml"
    echo '{"privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false}}' \
        >"$home/.gemini/settings.json"
    # Claude Code and Gemini CLI start servers only in a folder that the user trusts.
    printf '{"projects": {"%s": {"hasTrustDialogAccepted": true}}}\n' "$home/project" >"$home/.claude.json"
    printf '{"%s": "TRUST_FOLDER"}\n' "$home/project" >"$home/.gemini/trustedFolders.json"

    offline "$binary" setup --client "$client" --yes || return
    offline "$program" --version || return
    listed=$(offline "$program" mcp list) || true
    echo "$listed"
    grep -Eq "glovebox.*$expected" <<<"$listed"
}

check trial claude-code claude Connected
check trial codex codex enabled
check trial gemini gemini Connected
# A colour code comes before the word.
check trial opencode opencode '[m ]connected'
report_checks
