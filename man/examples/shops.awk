# Usage: awk -f shops.awk > sales.csv
# Makes up two years of daily sales in three shops for nn-tour(7), the same in every awk. Each shop
# has its own size, growth and weekend. Good and bad spells last for some weeks.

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
    shops = split("harbour market station", name)
    split("20 60 150", size)
    split("0.8 0.1 0.3", growth)
    split("2 1.4 0.6", weekend)
    split("31 28 31 30 31 30 31 31 30 31 30 31", days_in)
    print "day,shop,sold"
    for (month = 0; month < 24; month++) {
        for (day = 1; day <= days_in[1 + month % 12]; day++) {
            is_weekend = (passed + 2) % 7 >= 5 # the first day is a Wednesday
            passed++
            for (shop = 1; shop <= shops; shop++) {
                spell[shop] = 0.98 * spell[shop] + 0.05 * (random() - 0.5)
                mean = size[shop] * (1 + growth[shop] * passed / 730) * (1 + spell[shop])
                printf "%d-%02d-%02d,%s,%d\n", 2025 + int(month / 12), 1 + month % 12, day,
                    name[shop], poisson(mean * (is_weekend ? weekend[shop] : 1))
            }
        }
    }
}
