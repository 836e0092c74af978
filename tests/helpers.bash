# What the bats files share. Each test runs in an empty folder, with the commands on its PATH.
# shellcheck disable=SC2154 # bats sets status, output and stderr

bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
BUILD=${NN_BUILD:-$ROOT/build}
export ROOT BUILD DATA=$ROOT/tests/data PATH=$BUILD/bin:$PATH LC_ALL=C

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    set -o pipefail
}

needs() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# The sanitizers reserve terabytes, so their builds cannot run under a cap on memory. They also
# make training 15 times slower, which is too slow for a simulation.
needs_plain_build() {
    [[ -z ${NN_SANITIZED:-} ]] || skip "not under the sanitizers"
}

# is LINE...: stdin has these lines, field by field. A number may differ by one part in 10^9, LOW..HIGH
# is a range, and * is anything.
is() {
    EXPECTED=$(printf '%s\n' "$@") awk '
        function numeric(x) { return x ~ /^-?[0-9.]+(e[-+]?[0-9]+)?$/ }
        function matches(got, want, bounds) {
            if (got "" == want "" || want == "*") return 1
            if (split(want, bounds, /\.\./) == 2 && numeric(got))
                return got + 0 >= bounds[1] + 0 && got + 0 <= bounds[2] + 0
            return numeric(got) && numeric(want) && (got - want) ^ 2 <= 1e-18 * want ^ 2 + 1e-28
        }
        BEGIN { lines = split(ENVIRON["EXPECTED"], expected, "\n") }
        {
            seen = seen $0 "\n"
            wrong = wrong || split(expected[NR], want) != NF
            for (i = 1; i <= NF; i++) wrong = wrong || !matches($i, want[i])
        }
        END {
            if (!wrong && NR == lines) exit
            printf "expected:\n%s\ngot:\n%s", ENVIRON["EXPECTED"], seen
            exit 1
        }'
}

# fails STATUS PATTERN COMMAND...: it ends so, with such a message, and prints nothing.
fails() {
    run --separate-stderr "${@:3}"
    echo "status $status; stdout: $output; stderr: $stderr"
    [[ $status -eq $1 && -z $output && $stderr =~ $2 ]]
}

# says PATTERN COMMAND...: it succeeds with such a message. Its output passes through.
says() {
    "${@:2}" 2>"$BATS_TEST_TMPDIR/said" || return
    grep -Eq -e "$1" "$BATS_TEST_TMPDIR/said" && return
    cat "$BATS_TEST_TMPDIR/said" >&2
    return 1
}

# seeded SEED PROGRAM [FILE]: awk, with a random() that is the same in every awk.
seeded() {
    awk -v state="$(($1 * 7919 + 12345))" '
        function random() { state = state * 48271 % 2147483647; return state / 2147483647 }
        function normal() { return sqrt(-2 * log(random())) * cos(6.283185307 * random()) }
        '"$2" "${@:3}"
}

# shellcheck disable=SC2016 # the program is awk's
shuffled() {
    seeded "$1" '{ print random(), $0 }' | sort -g | cut -d ' ' -f 2-
}

# The table on stdin, with its rows N times over.
repeated() {
    awk -v n="$1" '{ for (i = NR == 1 ? n - 1 : 0; i < n; i++) print }'
}

# on_terminal COMMAND: what a terminal of 80 columns gets from a line of bash, with LF for CRLF.
# The test must start with needs_terminal.
on_terminal() {
    SHELL=$BASH script -qec "stty columns 80; $1" /dev/null | sed $'s/\r$//'
}

needs_terminal() {
    script -qec true /dev/null </dev/null &>/dev/null || skip "there is no script(1) from util-linux"
}

has_comma_locale() {
    [[ $(env LC_ALL=de_DE.UTF-8 locale decimal_point 2>/dev/null) == , ]]
}

# abroad COMMAND...: runs it in a locale with a decimal comma, where there is one.
abroad() {
    if has_comma_locale; then env LC_ALL=de_DE.UTF-8 "$@"; else "$@"; fi
}
