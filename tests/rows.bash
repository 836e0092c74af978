# For the tests of the table reader, through tests/unit/rows.c.

# rows TEXT [OPTION...]: the rows of the text, which may have printf's escapes.
rows() {
    printf '%b\n' "$1" | "$BUILD/unit/rows" "${@:2}"
}

# silently COMMAND...: it succeeds with no message. Its output passes through.
silently() {
    "$@" 2>"$BATS_TEST_TMPDIR/said" && [[ ! -s $BATS_TEST_TMPDIR/said ]] && return
    cat "$BATS_TEST_TMPDIR/said" >&2
    return 1
}

# refuses PATTERN COMMAND...: it ends with status 1 and such a message, after any rows.
refuses() {
    local status=0
    "${@:2}" >/dev/null 2>"$BATS_TEST_TMPDIR/said" || status=$?
    cat "$BATS_TEST_TMPDIR/said"
    [[ $status -eq 1 ]] && grep -Eq -e "$1" "$BATS_TEST_TMPDIR/said"
}
