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

@test "JSON has numbers as numbers, null for what is missing, and copied fields with their text" {
    printf 'id,x\n007,-1\n1.50,NA\n"2",inf\n?,2\n12345678901234567890,1e-9\n' |
        nn-act -c x --output-format json linear >out
    diff - out <<-'END'
	[
	{"id": "007", "x": -1},
	{"id": 1.50, "x": null},
	{"id": "2", "x": 1.7976931348623157e308},
	{"id": null, "x": 2},
	{"id": "12345678901234567890", "x": 1e-09}
	]
	END
}

@test "a label that looks like a number is a string in JSON" {
    printf '1 1\n0 0\n' | nn-confusion --long --output-format json | grep -Fx '{"truth": "1", "prediction": "1", "count": 1}'
}

@test "no two members of a JSON object have one name" {
    nn-act --append --output-format json relu,relu <<<1 |
        grep -Fx '{"column1": 1, "relu:column1": 1, "relu:column1.3": 1}'
}

@test "JSON and CSV parse back to the same labels, whatever bytes those hold" {
    says 'not UTF-8' "$BUILD/unit/formats"
}

@test "a long stream is one JSON array, and line by line each row is one object" {
    seq 100000 | nn-act --output-format json linear |
        cmp - <(echo '[' && seq 100000 | sed 's/.*/{"column1": &},/; $s/,$//' && echo ']')
    seq 2 | nn-act --line-buffered --output-format json linear | is '{"column1": 1}' '{"column1": 2}'
}

@test "CSV keeps a spreadsheet from running a label or a name, and says so" {
    printf '@n\tx\n=1+1\t-1\n-1\t-1\n-\t1\n+a,b\t1\n-2+3\t1\n' >table
    says apostrophe nn-act -c x --output-format csv linear table |
        is "'@n,x" "'=1+1,-1" -1,-1 -,1 "\"'+a,b\",1" "'-2+3,1"
}

@test "Markdown escapes its own marks, and puts numbers to the right" {
    printf 'a_b\tx\n*a|b*\t1\n<i>_[x](y)\t2\n' | nn-act -c x --output-format markdown linear >out
    diff - out <<-'END'
	| a_b | x |
	| --- | ---: |
	| \*a\|b\* | 1 |
	| \<i\>\_\[x\](y) | 2 |
	END
}

@test "Markdown shows a URL as it is, with no backslash inside a link" {
    printf 'page\tx\nhttp://a.example/~b?c=_1&d|e\t1\nwww.a.example/`_\t2\n' | nn-act -c x --output-format markdown linear >out
    diff - <(tail -n 2 out) <<-'END'
	| `http://a.example/~b?c=_1&d\|e` | 1 |
	| www\.a.example/\`\_ | 2 |
	END
}

@test "the other formats name their columns where tsv would not" {
    nn-act --output-format csv relu <<<'1 2' | is column1,column2 1,2
    says 'only for tsv' nn-act --output-format csv --output-header none relu <<<1 | is column1 1
}
