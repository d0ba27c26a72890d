#!/usr/bin/env bash
# A Debian 13 root in the cache folder, for what Debian 12 lacks: Swift, GNOME 48's apps, and the Wayland desktops.
#   debian13.sh --install GROUP  makes the root if need be, and adds what it lacks of a group of packages.txt
#   debian13.sh COMMAND...       runs a command in it, with the caller's environment
# The root sees the checkout, the cache, the working and temporary folders, and the folder in DEBIAN13_SHARED.
set -euo pipefail

ci=$(cd "$(dirname "$0")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/glovebox
root=$cache/swift-root

if (($# == 0)) || [[ $1 == --install && $# != 2 ]]; then
    echo "Usage: $0 COMMAND... | --install GROUP" >&2
    exit 2
fi

# The namespace ends with the command, and its mounts with it.
in_private_mounts() {
    local as_root=()
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "The Debian 13 root needs sudo, and there is none here. For Swift, put version 6 on the PATH instead." >&2
            exit 1
        fi
        as_root=(sudo "--preserve-env=http_proxy,https_proxy,no_proxy")
    fi
    exec "${as_root[@]}" unshare --mount --propagation private "$ci/debian13-root.sh" "$@"
}

root_has() {
    local states
    states=$(dpkg-query --admindir="$root/var/lib/dpkg" --show --showformat='${db:Status-Status}\n' "$@" 2>/dev/null) &&
        [[ $(sort --unique <<<"$states") == installed ]]
}

if [[ $1 == --install ]]; then
    mapfile -t packages < <(awk -v group="$2" '$1 == group { for (i = 2; i <= NF; i++) print $i }' "$ci/packages.txt")
    [[ -e $root/.complete ]] && root_has "${packages[@]}" && exit
    mkdir -p "$cache"
    "$ci/packages.sh" debian13 >&2
    in_private_mounts install "$root" "${packages[@]}" >&2
fi

shared=("${TMPDIR:-/tmp}" /tmp "$(dirname "$ci")" "$cache" "$PWD" "${DEBIAN13_SHARED:-/}")
mapfile -d '' environment < <(env -0)
in_private_mounts enter "$root" "$EUID:$(id -g)" "${shared[@]}" -- \
    env --ignore-environment --chdir="$PWD" "${environment[@]}" PATH=/usr/bin:/bin LC_ALL=C.UTF-8 "$@"
