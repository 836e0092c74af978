# Makes bash completion for the commands from their --help, and so from their option tables.

BEGIN {
    print "# Completion for the nn-* commands.\n_nn()"
    print "{\n    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words="
    print "    case ${1##*/}:$before:$word in"
}

/^Usage: / {
    command = $2
    commands[++count] = command
    if ($4 ~ /\|/)
        operands[command] = $4
}

/^  (-., |    )--/ {
    at = $1 ~ /^--/ ? 1 : 2
    options[command] = options[command] " " $at
    if ($(at + 1) ~ /\|/)
        print "    " command ":" $at ":*) words='" spaced($(at + 1)) "' ;;"
}

END {
    for (i = 1; i <= count; i++) {
        command = commands[i]
        print "    " command ":*:-*) words='" substr(options[command], 2) "' ;;"
        if (command in operands)
            print "    " command ":*" command ":*) words='" spaced(operands[command]) "' ;;"
        all = all " " command
    }
    print "    nn-act:*nn-act:* | nn-train:--act:* | nn-train:--output:*)"
    print "        words=$(nn-act --list --output-header none | cut -f 1) ;;"
    print "    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}"
    print "complete -o default -F _nn" all
}

function spaced(words)
{
    gsub(/\|/, " ", words)
    return words
}
