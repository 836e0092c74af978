# Usage: awk -f loans.awk > loans.csv
# Makes up a table of loans for nn-tour(7), the same in every awk. The risk that a loan is not paid
# back rises with the debt and with late payments, and falls with the income. Age has no effect.

function random()
{
    state = state * 48271 % 2147483647
    return state / 2147483647
}

BEGIN {
    state = 20260101
    print "id,age,income,debt,late,default"
    for (id = 1; id <= 600; id++) {
        age = 20 + int(50 * random())
        income = 1000 * (20 + int(80 * random()))
        debt = 1000 * int(60 * random())
        late = int(5 * random() ^ 3)
        odds = exp(debt / 12000 - income / 25000 + 0.8 * late - 2)
        unpaid = random() < odds / (1 + odds) ? "yes" : "no"
        printf "A%03d,%d,%d,%d,%d,%s\n", id, age, income, debt, late, unpaid
    }
}
