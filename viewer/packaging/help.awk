# Reads `trailback --help`, then each command's, and writes part of the man page (want=synopsis or
# want=sections) or the completion's tables (want=completion). Command 0 is the window, which has no name.

/^Usage: / {
    command = command_count++
    names[command] = command ? $3 : ""
    usages[command] = substr($0, length("Usage: trailback ") + 1)
    next
}

/^[A-Z]/ && !(command in summaries) { summaries[command] = $0 }

/^  --/ && $1 != "--help," {
    if (!($1 in placeholders)) {
        options[option_count++] = $1
        match(substr($0, 3), /  +/)
        placeholders[$1] = substr($0, length($1) + 4, RSTART - length($1) - 2)
        meanings[$1] = substr($0, RSTART + RLENGTH + 2)
    }
    takers[$1] = takers[$1] (taker_counts[$1]++ ? ", " : "") (command ? names[command] : "the window")
    taken[command] = taken[command] $1 " "
}

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

function print_synopsis(    i) {
    for (i = 0; i < command_count; i++) print "\\fBtrailback\\fR " roff(usages[i])
}

function print_sections(    i, option) {
    print ".SH COMMANDS"
    for (i = 0; i < command_count; i++) print ".TP\n" (i ? ".B " names[i] : "(none)") "\n" roff(summaries[i])
    print ".SH OPTIONS"
    for (i = 0; i < option_count; i++) {
        option = options[i]
        print ".TP\n\\fB" roff(option) "\\fR \\fI" roff(placeholders[option]) "\\fR\n" roff(meanings[option])
        if (taker_counts[option] < command_count) print ".br\n(for " takers[option] ")"
    }
}

# An option's keywords end its meaning, as in "time zero: start (default), life or event:NAME".
function keywords_of(meaning) {
    if (!sub(/^[^:]*: /, "", meaning)) return ""
    gsub(/ \(default\)|,| or/, "", meaning)
    gsub(/:[A-Z]+/, ":", meaning)
    return meaning
}

function print_completion(    i, commands, valued, files, keywords) {
    for (i = 1; i < command_count; i++) commands = commands names[i] " "
    for (i = 0; i < option_count; i++) {
        if (placeholders[options[i]] != "") valued = valued options[i] " "
        if (placeholders[options[i]] ~ /FILE|OUT/) files = files options[i] " "
        keywords = keywords " [" options[i] "]='" keywords_of(meanings[options[i]]) "'"
    }
    print "    local commands='" commands "'"
    print "    local take_a_value=' " valued "'"
    print "    local -A keywords=(" keywords " )"
    print "    local take_a_file=' " files "'"
    print "    local options\n    case ${COMP_WORDS[1]} in"
    for (i = 1; i < command_count; i++) print "    " names[i] ") options='" taken[i] "' ;;"
    print "    *) options='" taken[0] "' ;;\n    esac"
}

END {
    if (command_count < 2 || !option_count) {
        print "help.awk: found no commands or no options in the program's help" >"/dev/stderr"
        exit 1
    }
    if (want == "synopsis") print_synopsis()
    else if (want == "sections") print_sections()
    else print_completion()
}
