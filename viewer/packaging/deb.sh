#!/bin/sh
# Builds a Debian package in PACKAGE_FOLDER, run by packaging.mk. It needs no root.
set -eu
umask 022

if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "Building a package needs dpkg-dev. Run 'make setup deb'." >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/debian/trailback
libdir=/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)

INSTALL_ROOT=$tree INSTALL_PREFIX=/usr INSTALL_LIBDIR=$libdir sh viewer/packaging/install.sh install >/dev/null
strip --strip-unneeded "$tree/usr/bin/trailback" "$tree$libdir"/*.so."$VERSION"
strip --strip-debug --enable-deterministic-archives "$tree$libdir"/*.a
chmod 644 "$tree$libdir"/*.so."$VERSION"
gzip -9n "$tree/usr/share/man/man1/trailback.1"
install -m 644 LICENSE "$tree/usr/share/doc/trailback/copyright"

mkdir "$tree/DEBIAN"
echo "activate-noawait ldconfig" >"$tree/DEBIAN/triggers"
for library in libtrailback libtrailback-player; do
    echo "$library ${VERSION%%.*} trailback (>= $VERSION)"
done >"$tree/DEBIAN/shlibs"
(cd "$tree" && find usr -type f -exec md5sum {} + | LC_ALL=C sort -k 2 >DEBIAN/md5sums)

# dpkg-shlibdeps works only inside what looks like a source package.
printf 'Source: trailback\n\nPackage: trailback\nArchitecture: any\n' >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$tree/usr/bin/trailback" "$tree$libdir"/*.so."$VERSION")
address=$(git config user.email 2>/dev/null || git log -1 --format=%ae 2>/dev/null || echo root@localhost)
architecture=$(dpkg --print-architecture)

FILL_VERSION=$VERSION FILL_ARCHITECTURE=$architecture FILL_LIBRARIES=${libraries#shlibs:Depends=} \
    FILL_MAINTAINER=${DEB_MAINTAINER:-"The Trailback authors <$address>"} \
    FILL_SIZE=$(du -sk --apparent-size "$tree/usr" | cut -f 1) \
    awk -f viewer/packaging/fill.awk viewer/packaging/control.in >"$tree/DEBIAN/control"

package=$PACKAGE_FOLDER/trailback_${VERSION}_$architecture.deb
mkdir -p -- "$PACKAGE_FOLDER"
dpkg-deb --root-owner-group -Zgzip -z6 --build "$tree" "$package" >/dev/null
echo "Wrote $package"
