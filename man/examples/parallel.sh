#!/usr/bin/env bash
# Usage: bash parallel.sh MODEL TABLE [BLOCK]
#        bash parallel.sh --train TABLE SHARDS [OPTION]... >MODEL
# Works on a table in shards under GNU parallel. The table's first line must be its header, which
# every shard gets.
#
# The first form scores the shards, and merges their counts into one exact report. The second trains
# a model on each, with these options of nn-train, and prints them in a row, which is one ensemble.
# Each shard should be a fair sample, so shuffle a table that is sorted.
#
# Shards are cut between lines, so a table with a line break inside a quoted field is refused.
#
# To use other machines, which need the commands and bash, put the model in the present folder and
#     export PARALLEL='--sshlogin HOST,HOST --env with_rows --env score --env MODEL --basefile MODEL'
# with the model's name after --basefile. Training needs only --sshlogin and --env with_rows.
set -euo pipefail

# Runs a command on the shard on stdin, unless that has only a header, comments and blank lines.
with_rows() {
    local header line
    IFS= read -r header || return 0
    while IFS= read -r line || [[ -n $line ]]; do
        if [[ $line != '#'* && $line == *[^[:space:],\;\|]* ]]; then
            { printf '%s\n' "$header" "$line" && cat; } | "$@"
            return
        fi
    done
}

score() {
    set -o pipefail
    nn-predict --no-scores -m "$MODEL" | nn-confusion --long
}

# Fails if a line of the table opens a quoted field and does not close it.
check_quotes() {
    local separators=$',;|\t' header found
    IFS= read -r header <"$1" || true
    [[ $header == *["$separators"]* ]] || separators=' '
    local before='(([^"]*"[^"]*")*[^"]*['$separators'])? *' unclosed='"([^"]|"")*$'
    found=$(LC_ALL=C grep -anE -m 1 "^$before$unclosed" <"$1") || return 0
    echo "$1: line ${found%%:*}: a quoted field has a line break, where a shard could be cut;" \
        "remove such line breaks, or run nn-train or nn-predict on the whole table" >&2
    return 1
}

# each_shard TABLE BLOCK COMMAND...
each_shard() {
    check_quotes "$1" || return
    export -f with_rows score
    PARALLEL_SHELL=bash parallel --pipepart --arg-file "$1" --block "$2" --header : --keep-order \
        --halt now,fail=1 --quote with_rows "${@:3}"
}

if [[ ${1:?see the usage at the top of this script} == --train ]]; then
    [[ ${3:-} =~ ^[1-9][0-9]*$ ]] || { echo "SHARDS must be a number" >&2 && exit 2; }
    each_shard "$2" $(($(wc -c <"$2") / $3 + 1)) nn-train "${@:4}"
else
    counts=$(MODEL=$1 each_shard "$2" "${3:-64M}" score)
    nn-prf <<<"$counts"
fi
