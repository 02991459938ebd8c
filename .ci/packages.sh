#!/bin/sh
# packages.sh install PACKAGE...   installs those that are missing, through sudo if not root
# packages.sh explain PACKAGE...   names those that are missing, and fails
set -eu
action=$1
shift

if ! command -v dpkg-query >/dev/null; then
    echo "Install your system's equivalents of these Debian packages, then run make: $*" >&2
    exit 1
fi

missing=
for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done

if [ "$action" = explain ]; then
    echo "Missing packages:${missing:- none, yet pkg-config cannot find the libraries}" >&2
    echo "Run 'make setup' to install them." >&2
    exit 1
fi
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086  # one argument a package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
