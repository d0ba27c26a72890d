#!/bin/sh
# Zips Glovebox.app, with a checksum, into DIST (default: dist).
# SIGNING_IDENTITY names a Developer ID certificate, and NOTARY_PROFILE credentials that notarytool has stored.
# shellcheck source=GloveboxHelper/Bundle/common.sh
. GloveboxHelper/Bundle/common.sh

identity=${SIGNING_IDENTITY:-}
notary=${NOTARY_PROFILE:-}
if [ -n "$notary" ] && [ -z "$identity" ]; then
    fail "Apple notarises only what a Developer ID has signed. Set SIGNING_IDENTITY, or unset NOTARY_PROFILE."
fi

GloveboxHelper/Bundle/app.sh release

# A copy is signed, so that the built app keeps the signature that its permissions are tied to.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
app=$scratch/Glovebox.app
cp -R "$(built_app release)" "$app"
name=Glovebox-$(version)-macos-$(uname -m).zip

# No entitlement is needed: QuickJS has no JIT, and the app loads only Apple's libraries.
if [ -n "$identity" ]; then
    sign_app "$app" --sign "$identity" --options runtime --timestamp
else
    sign_app "$app" --sign -
fi

zip_app() {
    rm -f "$scratch/$name"
    ditto -c -k --sequesterRsrc --keepParent "$app" "$scratch/$name"
}
zip_app

if [ -n "$notary" ]; then
    echo "Waiting for Apple to notarise the app."
    # notarytool may exit with 0 after a rejection, so the verdict decides.
    verdict=$(xcrun notarytool submit "$scratch/$name" --keychain-profile "$notary" \
        ${NOTARY_KEYCHAIN:+--keychain "$NOTARY_KEYCHAIN"} --wait --output-format json) || true
    printf '%s\n' "$verdict" | grep -q '"status" *: *"Accepted"' ||
        fail "$verdict" "The app was not notarised. For the reasons, run: xcrun notarytool log ID --keychain-profile $notary"
    # A ticket cannot be stapled to a zip.
    xcrun stapler staple "$app" || fail "The ticket could not be stapled to the app. Try again in a few minutes."
    zip_app
else
    echo "Warning: the app is not notarised, so macOS blocks a downloaded copy until it is allowed in Privacy & Security." >&2
fi

(cd "$scratch" && shasum -a 256 "$name" >"$name.sha256")
dist=${DIST:-dist}
mkdir -p "$dist"
mv "$scratch/$name" "$scratch/$name.sha256" "$dist/"
echo "Built $dist/$name"
