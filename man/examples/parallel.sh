#!/usr/bin/env bash
# Usage: bash parallel.sh MODEL TABLE [BLOCK]
# Scores a table in shards under GNU parallel, and merges their counts into one exact report. The
# table's first line must be its header, which every shard gets. To use other machines, give
# parallel --sshlogin and --basefile "$MODEL".
set -euo pipefail
export MODEL=$1

counts=$(parallel --pipepart --arg-file "$2" --block "${3:-64M}" --header : --halt now,fail=1 \
    "bash -o pipefail -c 'nn-predict --no-scores -m \"\$MODEL\" | nn-confusion --long'")
nn-prf <<<"$counts"
