#!/bin/sh
# Usage: fuzz.sh FOLDER SECONDS NAME...
# Runs the fuzzers in FOLDER/fuzzers one after another, and fails if any of them finds something.
folder=$1
seconds=$2
shift 2
status=0
for name in "$@"; do
    mkdir -p "$folder/corpus/$name" "$folder/findings"
    log=$folder/$name.log
    dictionary=tests/fuzz/$name.dict
    [ -f "$dictionary" ] || dictionary=
    echo "Fuzzing $name for $seconds s; the log is $log"
    if "$folder/fuzzers/$name" -max_total_time="$seconds" -timeout=25 ${dictionary:+"-dict=$dictionary"} \
        -artifact_prefix="$folder/findings/$name-" "$folder/corpus/$name" "tests/fuzz/seeds/$name" >"$log" 2>&1
    then
        tail -n 1 "$log"
    else
        tail -n 60 "$log"
        status=1
    fi
done
exit $status
