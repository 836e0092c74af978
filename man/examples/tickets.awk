# Usage: awk -f tickets.awk > tickets.csv
# Makes up messages to a shop for nn-tour(7), the same in every awk. A message has one or two
# subjects, which are its tags. Now and then a subject is told in words that fit any tag.

function random()
{
    state = state * 48271 % 2147483647
    return state / 2147483647
}

function pick(list,    items)
{
    return items[1 + int(random() * split(list, items, "|"))]
}

function sentence(tag)
{
    if (random() < 0.1)
        return pick("something is wrong|please call me|I need help")
    return pick("my|the|our") " " pick(things[tag]) " " pick(faults[tag])
}

BEGIN {
    state = 20260202
    things["billing"] = "invoice|refund|payment|receipt"
    faults["billing"] = "is wrong|is missing|is too high|is late"
    things["delivery"] = "parcel|order|box|courier"
    faults["delivery"] = "is late|is missing|never came|is damaged"
    things["login"] = "password|account|code|user name"
    faults["login"] = "is wrong|is locked|does not work|has expired"
    print "id,message,tags"
    for (id = 1; id <= 500; id++) {
        first = pick("billing|delivery|login")
        second = pick("billing|delivery|login")
        message = sentence(first)
        if (second == first)
            print id "," message "," first
        else
            print id "," message " and " sentence(second) "," first "|" second
    }
}
