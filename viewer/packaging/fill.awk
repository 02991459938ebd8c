# Copies a template, with each @NAME@ replaced by the environment's FILL_NAME, whatever characters that holds.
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
