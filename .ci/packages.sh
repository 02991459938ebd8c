#!/bin/sh
# packages.sh install PACKAGE...   installs those that are missing, through sudo if not root
# packages.sh try PACKAGE...       the same, but says so and succeeds if they cannot be had
# packages.sh check PACKAGE...     fails, naming them, if any is missing
# packages.sh explain PACKAGE...   names those that are missing, and fails
set -eu
action=$1
shift

if [ "$action" = try ]; then
    sh "$0" install "$@" || echo "Going on without these, which cannot be had: $*" >&2
    exit 0
fi

if ! command -v dpkg-query >/dev/null; then
    echo "Install your system's equivalents of these Debian packages, then run make: $*" >&2
    exit 1
fi

missing=
for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done

[ -n "$missing" ] || [ "$action" = explain ] || exit 0
if [ "$action" != install ]; then
    echo "Missing packages:${missing:- none, yet pkg-config cannot find the libraries}" >&2
    echo "Put 'setup' before the goal, as in 'make setup test', to install them." >&2
    exit 1
fi

echo "Installing:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086  # one argument a package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
