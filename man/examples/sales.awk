# Usage: awk -f sales.awk > sales.csv
# Makes up two years of a shop's daily sales for nn-tour(7), the same in every awk. Sales grow
# slowly, and are higher at the weekend and on days with an offer.

function random()
{
    state = state * 48271 % 2147483647
    return state / 2147483647
}

# A count from the Poisson distribution.
function poisson(mean,    count, product)
{
    for (product = random(); product > exp(-mean); product *= random())
        count++
    return count + 0
}

BEGIN {
    state = 20250101
    split("31 28 31 30 31 30 31 31 30 31 30 31", days_in)
    print "day,offer,sold"
    for (month = 0; month < 24; month++) {
        for (day = 1; day <= days_in[1 + month % 12]; day++) {
            weekend = (passed + 2) % 7 >= 5 # the first day is a Wednesday
            offer = random() < 0.2
            mean = (10 + passed / 100) * (weekend ? 2 : 1) * (offer ? 1.5 : 1)
            passed++
            printf "%d-%02d-%02d,%s,%d\n", 2025 + int(month / 12), 1 + month % 12, day,
                offer ? "yes" : "no", poisson(mean)
        }
    }
}
