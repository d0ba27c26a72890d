#!/usr/bin/env bash
# Installs HEAD from the .deb and with `cargo install --git`, and runs the full smoke test on each with
# the sources gone. The .deb is really installed, as root, and removed at the end.
# shellcheck source=.ci/common.sh
source .ci/common.sh

if [[ $(dpkg-query --show --showformat='${db:Status-Status}' glovebox 2>/dev/null) == installed ]]; then
    echo "The glovebox package is installed, and this check would replace it. Run: sudo dpkg --remove glovebox" >&2
    exit 1
fi
as_root=()
((EUID == 0)) || as_root=(sudo)

scratch=$(mktemp -d -t glovebox-check-XXXXXX)
# cargo keeps a checkout of its own, named after the clone.
clone=$scratch/${scratch##*/}
# shellcheck disable=SC2031
remove_cargo_checkout() {
    rm -rf "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"${clone##*/}"-*
}
installed=false
clean_up() {
    if $installed; then "${as_root[@]}" dpkg --purge glovebox; fi
    remove_cargo_checkout
    rm -rf "$scratch"
}
trap clean_up EXIT

# The two builds share their dependencies.
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$cache/target}")
export CARGO_TARGET_DIR
git init --quiet --initial-branch=main "$clone"
git -C "$clone" pull --quiet "$PWD" HEAD
(cd "$clone" && DIST=$scratch/dist .ci/dist.sh)
cargo install --locked --git "file://$clone" glovebox --root "$scratch/cargo"
installed=true
"${as_root[@]}" dpkg --install "$scratch"/dist/*.deb

mv "$clone" "$scratch/moved"
remove_cargo_checkout

smoke_from() (
    home=$(mktemp -d -p "$scratch")
    [[ -x $1/glovebox ]] && cd "$home" &&
        env -i HOME="$home" PATH="$1:/usr/bin:/bin" LANG=C.UTF-8 GLOVEBOX_APPROVAL=allow-all \
            timeout 300 glovebox desktop -- glovebox smoke --full
)
check smoke_from /usr/bin
check smoke_from "$scratch/cargo/bin"
report_checks
echo "Both installs pass the full smoke test."
