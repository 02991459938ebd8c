#!/bin/sh
# package.sh BUILD VERSION, run by unity.mk, lays out BUILD/unity/com.trailback.replay.
set -eu
build=$1
version=$2
here=recorder/unity
name=com.trailback.replay
package=$build/unity/$name

# platform GROUP TARGET ENABLED [SETTINGS]
platform() {
    printf '  - first:\n      %s: %s\n    second:\n      enabled: %s\n      settings: {%s}\n' "$1" "$2" "$3" "${4:-}"
}

# Left to itself, Unity would give each plugin to every platform.
plugin_settings() {
    printf 'PluginImporter:\n  serializedVersion: 2\n  platformData:\n'
    platform Any '' 0
    case $1 in
    Plugins/Linux/*)
        platform Editor Editor 1 'CPU: x86_64, OS: Linux, DefaultValueInitialized: true'
        platform Standalone Linux64 1 'CPU: x86_64'
        ;;
    Plugins/Windows/*)
        platform Editor Editor 1 'CPU: x86_64, OS: Windows, DefaultValueInitialized: true'
        platform Standalone Win64 1 'CPU: x86_64'
        ;;
    Plugins/Source/*)
        platform Editor Editor 0 'DefaultValueInitialized: true'
        platform iPhone iOS 1
        platform tvOS tvOS 1
        platform WebGL WebGL 1
        ;;
    esac
}

# Unity ignores a file of a read-only package that has no .meta. Scenes name their scripts by the guid, which
# comes from the path: moving a script within the package would take it off every object that has it.
meta() {
    printf 'fileFormatVersion: 2\nguid: %s\n' "$(printf %s "$name/$1" | md5sum | cut -c1-32)"
    if [ -d "$package/$1" ]; then
        echo 'folderAsset: yes'
    else
        case $1 in Plugins/*) plugin_settings "$1" ;; esac
    fi
}

# add FOLDER FILE...
add() {
    folder=$package/$1
    shift
    mkdir -p "$folder"
    cp -L "$@" "$folder"
}

# add_if_built FOLDER FILE GOAL
add_if_built() {
    if [ -f "$2" ]; then add "$1" "$2"; else echo "The package has no ${2##*/}; 'make setup $3 unity' adds it."; fi
}

rm -rf "$package"
# The assembly is not named Trailback, which on Windows would be the same file as trailback.dll.
add Runtime "$here/Trailback.Runtime.asmdef" recorder/bindings/csharp/Trailback*.cs recorder/bindings/unity*/*.cs
add Plugins/Source "$build/amalgamation/trailback.c" "$build/amalgamation/trailback.h"
# Unity runs on no other Linux.
if [ "$(uname -sm)" = "Linux x86_64" ]; then
    add Plugins/Linux "$build/libtrailback.so"
    add_if_built Plugins/Linux "$build/standalone/libtrailback-player.so" standalone
fi
add_if_built Plugins/Windows "$build/windows/trailback.dll" windows
add_if_built Plugins/Windows "$build/windows/trailback-player.dll" windows
cp LICENSE "$package/LICENSE.md"
sed "s/@VERSION@/$version/" "$here/package.json.in" >"$package/package.json"

paths=$(cd "$package" && find . -mindepth 1)
for path in $paths; do
    meta "${path#./}" >"$package/$path.meta"
done
