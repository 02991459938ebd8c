# Copies a template, with each @NAME@ replaced by the environment's FILL_NAME, whatever characters that holds.
# A line that is only @NAME@ may take the file that FILL_NAME_FILE names.
/^@[A-Z_]+@$/ && ("FILL_" substr($0, 2, length($0) - 2) "_FILE") in ENVIRON {
    file = ENVIRON["FILL_" substr($0, 2, length($0) - 2) "_FILE"]
    while ((getline line <file) > 0) print line
    next
}

{
    done = ""
    rest = $0
    while (match(rest, /@[A-Z_]+@/)) {
        name = "FILL_" substr(rest, RSTART + 1, RLENGTH - 2)
        if (!(name in ENVIRON)) {
            print FILENAME ":" FNR ": " name " is not set" >"/dev/stderr"
            exit 1
        }
        done = done substr(rest, 1, RSTART - 1) ENVIRON[name]
        rest = substr(rest, RSTART + RLENGTH)
    }
    print done rest
}
