# Usage: awk [-v rows=N] [-v loyalty=L] -f customers.awk > customers.csv
# Makes up a table of customers for nn-tour(7), the same in every awk. Customers who call often are
# likely to leave. The monthly plan and a complaint also raise the risk, and a loyalty above 0
# lowers it for everyone.

function random()
{
    state = state * 48271 % 2147483647
    return state / 2147483647
}

function below(limit)
{
    return int(random() * limit)
}

function pick(list,    items)
{
    return items[1 + below(split(list, items, "|"))]
}

function comment(unhappy)
{
    return pick("I think|They say|We found|It seems|Last week|So far|Once again|This month") " the " \
        pick("app|service|support|delivery|website|invoice|hotline|upgrade|set-up|contract") " was " \
        pick("very|rather|quite|really|always|mostly") " " \
        pick(unhappy ? "slow|broken|confusing|expensive" : "good|quick|friendly|clear") " " \
        pick("for us|at home|at work|on the road|at night|at weekends")
}

BEGIN {
    state = 20240309
    print "id,joined,plan,spent,calls,comment,churn"
    for (id = 1; id <= (rows ? rows : 1000); id++) {
        joined = 2020 + below(5)
        joined = joined sprintf("-%02d", 1 + below(12))
        joined = joined sprintf("-%02d", 1 + below(28))
        plan = pick("monthly|yearly|family")
        spent = 1000 + below(9000)
        calls = below(10)
        unhappy = random() < 0.3
        odds = exp(calls - 7 - loyalty + 1.5 * (plan == "monthly") + 1.5 * unhappy)
        churn = random() < odds / (1 + odds) ? "yes" : "no"
        printf "%d,%s,%s,\"$%d,%03d\",%d,%s,%s\n", id, joined, plan, int(spent / 1000), spent % 1000,
            calls, comment(unhappy), churn
    }
}
