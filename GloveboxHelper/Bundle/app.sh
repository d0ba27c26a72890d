#!/bin/sh
# Builds, assembles and signs Glovebox.app: app.sh debug|release
# shellcheck source=GloveboxHelper/Bundle/common.sh
. GloveboxHelper/Bundle/common.sh

profile=${1:-}
case $profile in
debug) cargo_profile=dev ;;
release) cargo_profile=release ;;
*) fail "Usage: $0 debug|release" ;;
esac
require_tools

cargo build --locked --profile "$cargo_profile" --package glovebox
target=$(cargo metadata --format-version 1 --no-deps | sed -E 's/.*"target_directory":"([^"]*)".*/\1/')
printed=$(GloveboxHelper/build.sh "$profile") || fail "$printed" "The Swift build failed. If the errors are in" \
    "Package.swift or name the module SwiftBridging, reinstall the Command Line Tools."
host=$(printf '%s\n' "$printed" | tail -n 1)

# The last good app stays until this one is signed.
app=$(built_app "$profile")
draft=${app%/*}/draft/Glovebox.app
rm -rf "${draft%/*}"
trap 'rm -rf "${draft%/*}"' EXIT
mkdir -p "$draft/Contents/MacOS" "$draft/Contents/Helpers" "$draft/Contents/Resources"
sed "s/@VERSION@/$(version)/" GloveboxHelper/Bundle/Info.plist >"$draft/Contents/Info.plist"
cp "$host" "$draft/Contents/MacOS/GloveboxHelper"
cp "$target/$profile/glovebox" "$draft/Contents/Helpers/glovebox"
cp GloveboxHelper/Bundle/Glovebox.icns LICENSE "$draft/Contents/Resources/"
xattr -cr "$draft"

# -v would hide the certificate for being untrusted, which codesign does not mind.
identity=$(security find-identity -p codesigning | awk '/"Glovebox Local Signing"/ { print $2; exit }')
[ -z "$identity" ] || echo "Signing with the local certificate. If a keychain dialog appears, choose Always Allow."
sign_app "$draft" --sign "${identity:--}"

rm -rf "$app"
mv "$draft" "$app"
echo "Built $app"
if [ -z "$identity" ]; then
    cat >&2 <<WARNING
Warning: the app is signed ad hoc. Each rebuild then loses Accessibility and Screen Recording, although
System Settings still shows them as on. To keep them, run this once, and then \`make install\`:
    "$app/Contents/Helpers/glovebox" signing --create
WARNING
fi
