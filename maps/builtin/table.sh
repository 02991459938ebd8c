#!/bin/sh
# Prints a C initializer, {"name", bytes}, for each map file given.
set -eu
for file in "$@"; do
    printf '{"%s", (const unsigned char[]){\n' "$(basename "$file" .json)"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    printf '0}},\n'
done
