#!/usr/bin/env bash
# The part of debian13.sh that runs as root, in a mount namespace of its own.
#   debian13-root.sh install ROOT PACKAGE...
#   debian13-root.sh enter ROOT UID:GID FOLDER... -- COMMAND...
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

# Prints nothing where apt follows another distribution, which leaves the choice to debootstrap.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands this itself.
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

mount_system() {
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    # GNOME Shell starts no Xwayland unless it can read its own control group.
    mount --rbind /sys "$root/sys"
}

give_up() {
    tail "$root.log"
    echo "$1 failed; see $root.log. Run this again."
    exit 1
}

create() {
    echo "Installing Debian 13 into $root, once."
    rm -rf --one-file-system "$root"
    local mirror
    mirror=$(debian_mirror)
    debootstrap --variant=minbase trixie "$root" ${mirror:+"$mirror"} >"$root.log" 2>&1 || give_up debootstrap
    # The marker must not reach the disk before the files that it vouches for.
    sync --file-system "$root"
    touch "$root/.complete"
}

install() {
    exec 9>"$root.lock"
    flock --nonblock 9 || { echo "Waiting for another download into $root." && flock 9; }
    [[ -e $root/.complete ]] || create

    echo "Installing $* into $root. That takes some minutes, and 3.4 GB for Swift."
    mount_system
    apt-config dump | grep -E '^Acquire::https?::Proxy' >"$root/etc/apt/apt.conf.d/proxy" || true
    # No package may start a service on the machine.
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
    chmod +x "$root/usr/sbin/policy-rc.d"
    # shellcheck disable=SC2016 # The inner shell expands this.
    chroot "$root" env -u TMPDIR LC_ALL=C.UTF-8 DEBIAN_FRONTEND=noninteractive sh -ec '
        dpkg --configure --pending
        apt-get update -q
        apt-get install -q --yes --no-upgrade --no-install-recommends -o Dpkg::Options::=--force-unsafe-io "$@"
        apt-get clean' sh "$@" >>"$root.log" 2>&1 || give_up apt-get
    sync --file-system "$root"
}

enter() {
    local user=$1
    shift
    mount_system
    while [[ $1 != -- ]]; do
        if [[ -d $1 && $1 != / ]]; then
            mkdir -p "$root$1"
            mount --bind "$1" "$root$1"
        fi
        shift
    done
    shift
    exec chroot --userspec="$user" "$root" "$@"
}

action=$1 root=$2
shift 2
case $action in
install) install "$@" ;;
enter) enter "$@" ;;
*) exit 2 ;;
esac
