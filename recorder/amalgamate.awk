# Joins the recorder's sources, and the parts of formats/ that they use, into one C file:
#
#     awk -v version=1.0.0 -f recorder/amalgamate.awk SOURCE.c ... > trailback.c
#
# The project's headers are put in place of their first #include. Functions, tables and macros that the public
# functions never reach are left out, and every other function becomes static. So the file needs no libm,
# raises no warning about unused code, and defines only trailback_* symbols.
#
# The sources are cut into pieces: a directive, a declaration or a definition, each with its comment.

# A line without its comments, strings and character constants.
function code_of(line,    bare) {
    bare = ""
    while (line != "") {
        if (in_comment) {
            if (!index(line, "*/")) break
            line = substr(line, index(line, "*/") + 2)
            in_comment = 0
        } else if (match(line, /\/\*|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/)) {
            in_comment = substr(line, RSTART, 1) == "/"
            bare = bare substr(line, 1, RSTART - 1) " "
            line = substr(line, RSTART + RLENGTH)
        } else {
            return bare line
        }
    }
    return bare
}

# What a piece defines, or "" if it always stays.
function name_of(bare,    words) {
    if (bare ~ /^ *#define /) {
        split(bare, words, /[ (]+/)
        bare = words[words[1] == "" ? 3 : 2]
        return bare ~ /^WIN32_/ ? "" : bare
    }
    if (bare ~ /^ *(#|typedef |struct [A-Za-z_]+ [{]|$)/) return ""
    gsub(/PRINTF_LIKE\([^)]*\)/, "", bare)
    return match(bare, /[A-Za-z_][A-Za-z_0-9]*[([]/) ? substr(bare, RSTART, RLENGTH - 1) : ""
}

function end_piece(    name, is_global) {
    name = name_of(piece_code)
    pieces++
    is_global = name != "" && name !~ /^trailback_/ && piece_code !~ /^ *(#|static )/
    text[pieces] = piece_comment (is_global ? "static " : "") piece_text
    code[pieces] = piece_code
    names[pieces] = name
    piece_comment = piece_text = piece_code = ""
}

function add_line(line,    bare) {
    bare = code_of(line)
    if (piece_text == "" && bare !~ /[^ ]/) {
        piece_comment = piece_comment line "\n"
        if (line == "") end_piece()
        return
    }
    piece_text = piece_text line "\n"
    piece_code = piece_code bare " "
    if (piece_text ~ /^#/) {
        if (line !~ /\\$/) end_piece()
        return
    }
    depth += gsub(/[{]/, "{", bare) - gsub(/[}]/, "}", bare)
    if (depth == 0 && bare ~ /[;}] *$/) end_piece()
}

function add_file(path,    line, status) {
    if (path in added) return
    added[path] = 1
    add_line("")
    add_line("/* ---- " path " ---- */")
    add_line("")
    while ((status = (getline line < path)) > 0) {
        if (line ~ /^#include "/) {
            add_file(substr(line, 11, length(line) - 11))
        } else if (line != "#pragma once") {
            add_line(line)
        }
    }
    if (status < 0) {
        print "amalgamate: cannot read " path > "/dev/stderr"
        exit 1
    }
    close(path)
}

function keep_what_is_reached(    found, i, count, words) {
    do {
        found = 0
        for (i = 1; i <= pieces; i++) {
            if (kept[i] || !(names[i] == "" || names[i] ~ /^trailback_/ || names[i] in reached)) continue
            found = kept[i] = 1
            count = split(code[i], words, /[^A-Za-z_0-9]+/)
            while (count > 0) reached[words[count--]] = 1
        }
    } while (found)
}

function print_preamble(    line) {
    print "/* Trailback's recorder " version " in one file. Compile it as C11, beside trailback.h."
    print " * Define TRAILBACK_NO_THREADS to do without threads, or TRAILBACK_BUILD_DLL for a Windows DLL."
    print " * Made by `make amalgamation`: changes belong in the sources that it names."
    print " *"
    while ((getline line < "LICENSE") > 0) print (line == "" ? " *" : " * " line)
    print " */"
    print "#if !defined(_WIN32) && !defined(_XOPEN_SOURCE)\n#define _XOPEN_SOURCE 700\n#endif"
    print "#if defined(__APPLE__) && !defined(_DARWIN_C_SOURCE)\n#define _DARWIN_C_SOURCE\n#endif"
    print "#if !defined(_WIN32) && !defined(_FILE_OFFSET_BITS)\n#define _FILE_OFFSET_BITS 64\n#endif"
    print "\n#include \"trailback.h\""
}

BEGIN {
    added["recorder/trailback.h"] = 1
    for (i = 1; i < ARGC; i++) add_file(ARGV[i])
    keep_what_is_reached()
    print_preamble()
    for (i = 1; i <= pieces; i++) {
        if (!kept[i] || (text[i] == "\n" && was_blank)) continue
        printf "%s", text[i]
        was_blank = text[i] ~ /(^|\n)\n$/
    }
}
