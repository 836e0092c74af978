#!/usr/bin/env bats
# What every command's output has in common.
load helpers

@test "the header is a comment, or plain, or left out" {
    printf 'x\n1\n' >table
    nn-act relu table | is '#x' 1
    nn-act --output-header plain relu table | is x 1
    nn-act --output-header none relu table | is 1
}

@test "a stream has 9 digits and a report 6, unless --digits says otherwise" {
    [[ $(nn-act linear <<<0.123456789123) == 0.123456789 ]]
    [[ $(nn-act --digits 2 linear <<<0.123456789123) == 0.12 ]]
    [[ $(nn-regress -g mae <<<$'0 0.123456789\n1 1.123456789') == 0.123457 ]]
}

@test "a label is quoted where it would not read back" {
    printf 'x,label\n1,a b\n1,#a\n1,"NA"\n1,[a]\n1,"a""b"\n1,""\n1,\n1,a\n' | nn-act -c x relu | cut -f 2 >out
    printf '%s\n' label '"a b"' '"#a"' '"NA"' '"[a]"' '"a""b"' '""' NA a | diff - out
}

@test "-q drops the notes" {
    printf 'A title\nx,y\n1,2\n3,4\n' >table
    says . nn-act relu table
    [[ -z $(nn-act -q relu table 2>&1 >out) ]]
}
