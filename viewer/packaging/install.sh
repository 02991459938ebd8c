#!/bin/sh
# install.sh install|uninstall, run by packaging.mk. Both walk the one list in each_file, and neither writes in
# the checkout, so `sudo make install` after `make` leaves nothing there that belongs to root.
set -eu
umask 022
action=$1
here=viewer/packaging

# Installed files name these folders, and not every shell expands the tilde in PREFIX=~/.local.
absolute() {
    case $1 in
    \~ | \~/*) realpath -ms -- "$HOME${1#?}" ;;
    *) realpath -ms -- "${1:-/}" ;;
    esac
}

root=${INSTALL_ROOT:+$(absolute "$INSTALL_ROOT")}
prefix=$(absolute "$INSTALL_PREFIX")
prefix=${prefix%/}
libdir=$(absolute "$INSTALL_LIBDIR")
share=$prefix/share

each_file() {
    copy 755 "$prefix/bin" "$BUILD/trailback"
    copy 644 "$prefix/include" recorder/trailback.h viewer/trailback_player.h
    for library in trailback trailback-player; do
        copy 644 "$libdir" "$BUILD/lib$library.a"
        copy 755 "$libdir" "$BUILD/lib$library.so.$VERSION"
        symlink "$libdir/lib$library.so.${VERSION%%.*}" "lib$library.so.$VERSION"
        symlink "$libdir/lib$library.so" "lib$library.so.${VERSION%%.*}"
        fill "$libdir/pkgconfig" "$library.pc"
    done
    fill "$libdir/cmake/Trailback" TrailbackConfig.cmake
    fill "$libdir/cmake/Trailback" TrailbackConfigVersion.cmake
    fill "$share/man/man1" trailback.1
    fill "$share/bash-completion/completions" trailback completion.bash
    fill "$share/applications" trailback.desktop
    copy 644 "$share/icons/hicolor/scalable/apps" "$here/trailback.svg"
    copy 644 "$share/trailback/schemas" formats/schemas/*.json
    copy 644 "$share/trailback/amalgamation" "$BUILD/amalgamation/trailback.c" "$BUILD/amalgamation/trailback.h"
    if [ "$action" = uninstall ] || [ -f "$BUILD/web/index.html" ]; then
        copy 644 "$share/trailback/web" "$BUILD/web/index.html" "$BUILD/web/trailback-player.js" "$BUILD/web/licences.txt"
    else
        echo "Going on without the web build, so this copy cannot share; 'make setup install' includes it." >&2
    fi
    for binding in recorder/bindings/*; do
        copy 644 "$share/trailback/bindings/${binding##*/}" "$binding"/*
    done
    # The fonts are inside the program and the player.
    copy 644 "$share/doc/trailback" "$BUILD/font-licences.txt"
    for page in README.md LICENSE docs/*.md docs/images/* examples/*.c; do
        [ ! -f "$page" ] || copy 644 "$share/doc/trailback/$(dirname "$page")" "$page"
    done
}

# Makes way for the file $1. Removing it, not writing over it, spares a program that is running from it.
# Succeeds if the caller is then to write it.
make_way() {
    if ! rm -f -- "$root$1" || { [ "$action" = install ] && ! mkdir -p -- "$root${1%/*}"; }; then
        refuse "$1"
    fi
    [ "$action" = uninstall ] || [ -w "$root${1%/*}" ] || refuse "$1"
    [ "$action" = install ]
}

refuse() {
    echo "Cannot $action $root$1. Use sudo, or a folder of your own: make $action PREFIX=~/.local" >&2
    exit 1
}

# copy MODE FOLDER FILE...
copy() {
    mode=$1 folder=$2
    shift 2
    for file in "$@"; do
        if make_way "$folder/${file##*/}"; then install -m "$mode" -- "$file" "$root$folder"; fi
    done
}

# symlink PATH TARGET
symlink() {
    if make_way "$1"; then ln -s -- "$2" "$root$1"; fi
}

# fill FOLDER NAME [TEMPLATE] writes a template with each @NAME@ replaced by the variable FILL_NAME.
fill() {
    if make_way "$1/$2"; then awk -f "$here/fill.awk" "$here/${3:-$2}.in" >"$root$1/$2"; fi
}

every_help() {
    "$BUILD/trailback" --help
    for command in $("$BUILD/trailback" --help | awk '/^  [a-z]/ { print $1 }'); do
        "$BUILD/trailback" "$command" --help
    done
}

escape_for_pkg_config() {
    printf '%s\n' "$1" | sed 's/[ "#'\''\\]/\\&/g'
}

# A desktop entry's Exec has two layers of escapes: a quoted argument, inside a string value.
escape_for_desktop() {
    printf '%s\n' "$1" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g; /[^A-Za-z0-9_./-]/s/.*/"&"/'
}

set_template_values() {
    help=$(every_help)
    set -a
    # shellcheck disable=SC2034  # fill.awk reads them
    {
        FILL_VERSION=$VERSION
        FILL_PLAYER_LIBS=$PLAYER_LIBS
        FILL_PREFIX=$(escape_for_pkg_config "$prefix")
        FILL_LIBDIR=$(escape_for_pkg_config "$libdir")
        case $FILL_LIBDIR in "$FILL_PREFIX"/*) FILL_LIBDIR="\${prefix}${FILL_LIBDIR#"$FILL_PREFIX"}" ;; esac
        FILL_INCLUDE_FROM_LIBDIR=$(realpath -m --relative-to="$root$libdir" -- "$root$prefix/include")
        FILL_PROGRAM=$(escape_for_desktop "$prefix/bin/trailback")
        FILL_SHARE=$(printf '%s\n' "$share" | sed 's/\\/\\e/g; s/-/\\-/g')
        FILL_SYNOPSIS=$(printf '%s\n' "$help" | awk -v want=synopsis -f "$here/help.awk")
        FILL_MAN_SECTIONS=$(printf '%s\n' "$help" | awk -v want=sections -f "$here/help.awk")
        FILL_COMPLETION_TABLES=$(printf '%s\n' "$help" | awk -v want=completion -f "$here/help.awk")
    }
    set +a
}

remove_own_folders() {
    for folder in "$libdir/cmake/Trailback" "$share/trailback" "$share/doc/trailback"; do
        [ ! -d "$root$folder" ] || find "$root$folder" -depth -type d -empty -delete
    done
}

# Programs find a library in /usr/local/lib only through the loader's cache.
refresh_loader_cache() {
    PATH=$PATH:/usr/sbin:/sbin
    if [ -z "$root" ] && [ "$(id -u)" = 0 ] && ldconfig -NXv 2>/dev/null | cut -d: -f1 | grep -qxF -- "$libdir"; then
        ldconfig
    fi
}

if [ "$action" = install ]; then
    set_template_values
    each_file
    echo "Installed Trailback $VERSION in $root$prefix"
else
    each_file
    remove_own_folders
    echo "No file of Trailback $VERSION is left in $root$prefix"
fi
refresh_loader_cache
