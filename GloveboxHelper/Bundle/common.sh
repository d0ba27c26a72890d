# shellcheck shell=sh
# Shared by the scripts that run on a Mac, from the top of the checkout.
# They keep to POSIX, since macOS has bash 3.2 and BSD tools.
set -eu

bundle_id=app.glovebox.helper
export MACOSX_DEPLOYMENT_TARGET=14.0

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Where the app of a profile is built. In a checkout, iCloud Drive may add attributes that codesign refuses.
built_app() {
    printf '%s\n' "${XDG_CACHE_HOME:-$HOME/.cache}/glovebox/app/$1/Glovebox.app"
}

version() {
    sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml
}

# sign_app APP OPTION...: the bundle's signature seals the command's, so that comes first.
sign_app() {
    bundle=$1
    shift
    { codesign --force "$@" --identifier "$bundle_id.cli" "$bundle/Contents/Helpers/glovebox" &&
        codesign --force "$@" --identifier "$bundle_id" "$bundle"; } ||
        fail "Signing failed. If the keychain is locked, run \`security unlock-keychain\` and try again."
    codesign --verify --deep --strict "$bundle"
}

require_tools() {
    system=$(sw_vers -productVersion)
    [ "${system%%.*}" -ge 14 ] || fail "Glovebox needs macOS 14 or later, and this is $system."
    xcode-select -p >/dev/null 2>&1 || fail "Apple's Command Line Tools are missing. Run: xcode-select --install"
    command -v cargo >/dev/null || fail "cargo is not on the PATH. Install Rust from https://rustup.rs and try again."
}

# Sets `glovebox` to the command in the app of a profile, with a state folder and a host that end with the script.
use_scratch_host() {
    glovebox=$(built_app "$1")/Contents/Helpers/glovebox
    GLOVEBOX_HOME=$(mktemp -d /tmp/glovebox.XXXXXX)
    export GLOVEBOX_HOME GLOVEBOX_APPROVAL=allowlist
    trap '"$glovebox" quit >/dev/null || true; rm -rf "$GLOVEBOX_HOME"' EXIT
    trap 'exit 130' INT TERM
}

is_glovebox() {
    grep -qsF "$bundle_id" "$1/Contents/Info.plist"
}
