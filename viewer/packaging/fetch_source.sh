#!/bin/sh
# fetch_source.sh PACKAGE FOLDER unpacks the system's source of a library as FOLDER, to be built for another
# platform. It needs no root, and keeps its own package lists beside FOLDER.
set -eu
package=$1
folder=$(realpath -m -- "$2")
apt=${folder%/*}/apt

# own_apt LIST ARGUMENT...
own_apt() {
    list=$1
    shift
    apt-get -qq -o Dir::Etc::SourceList="$apt/$list.list" -o Dir::Etc::SourceParts="$apt/parts" \
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Sources come from wherever the system takes its own packages.
list_sources() {
    mkdir -p "$apt/parts" "$apt/lists/partial" "$apt/cache"
    # shellcheck disable=SC2016  # apt fills these in
    apt-get indextargets --format '$(ORIGIN) $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
        awk '$1 == "Debian" || $1 == "Ubuntu" { print "deb-src", $2, $3, $4 }' | sort -u >"$apt/updated.list"
    awk '$3 !~ /-/' "$apt/updated.list" >"$apt/release.list"
    [ -s "$apt/updated.list" ] || { echo "apt has no package lists; run 'apt-get update'." >&2 && exit 1; }
    own_apt updated update
    touch "$apt/listed"
}

download() (
    rm -rf "$folder.part"
    mkdir "$folder.part"
    cd "$folder.part"
    own_apt "$1" --download-only --only-source source "$package" >"$apt/log" 2>&1
)

mkdir -p "$apt"
exec 9>"$apt/lock"
flock 9
# Lists go stale when the archive replaces a package.
[ -n "$(find "$apt/listed" -mtime 0 2>/dev/null)" ] || list_sources

echo "Fetching the source of $package"
# A mirror may list the source of an update that it does not hold.
if ! download updated; then
    download release || { cat "$apt/log" >&2 && exit 1; }
    echo "The mirror lacks the source of the latest update to $package, so this is the release's own." >&2
fi
dpkg-source --no-check --no-copy -q -x "$folder.part"/*.dsc "$folder.part/tree" >/dev/null
rm -rf "$folder"
mv "$folder.part/tree" "$folder"
rm -rf "$folder.part"
