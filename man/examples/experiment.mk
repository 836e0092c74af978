# An experiment: which size of hidden layer is best? In an empty folder, run
#
#     make -j -f EXAMPLES/experiment.mk DATA=table.csv REQUIRE='accuracy>=0.9'
#
# The table's last column must hold classes. The steps are:
#  1. Split the table into training, validation and test rows.
#  2. Train a network for each size and seed, and rank these runs on the validation rows.
#  3. Compare the best two on the test rows (versus.tsv). Fail unless the best one meets REQUIRE.
#  4. For each size, give the mean of MEASURE over the seeds, with its 95% interval (means.tsv and
#     means.png). That interval shows the luck of training, not the luck of the test rows.
#
# The target gate does all this without the pictures, which need gnuplot.

SIZES ?= 8 32 128
SEEDS ?= 1 2 3 4 5
RUNS = $(foreach size,$(SIZES),$(SEEDS:%=$(size)-%))

# One of the measures of nn-prf.
MEASURE ?= accuracy

# Better than chance, with 95% confidence.
REQUIRE ?= kappa.low>0

# Users' text reaches the recipes in the environment, so that neither make nor the shell runs it.
HERE := $(subst $(notdir $(lastword $(MAKEFILE_LIST)))|,,$(strip $(MAKEFILE_LIST))|)
override DATA := $(or $(subst $$$$,$$,$(value DATA)),$(HERE)digits.txt)
export HERE DATA MEASURE REQUIRE

# A step that fails, anywhere in its pipe, leaves no target behind. Make 3.81 has no .SHELLFLAGS.
SHELL = bash -e -o pipefail
.DELETE_ON_ERROR:
.SECONDARY:

.PHONY: all gate always
all: means.png roc.png confusion.png learning.png gate

gate: versus.tsv means.tsv place-1.test
	@nn-prf --ci --require "$$REQUIRE" place-1.test >/dev/null
	@cat means.tsv

# Make cannot take every file name, so the rules depend on the table's checksum instead.
data.cksum: always
	@for made in test.txt train.txt validation.txt; do \
	    if [[ $$DATA -ef $$made ]]; then echo "DATA would be overwritten as $$made" >&2; exit 1; fi; \
	done
	@sum=$$(cksum <"$$DATA"); [[ -e $@ && $$(<$@) == "$$sum" ]] || echo "$$sum" >$@

test.txt: data.cksum
	nn-split test <"$$DATA" >$@

train.txt: data.cksum
	nn-split train <"$$DATA" | nn-split train >$@

validation.txt: data.cksum
	nn-split train <"$$DATA" | nn-split test >$@

%.model: train.txt validation.txt
	nn-train -q --hidden $(word 1,$(subst -, ,$*)) --seed $(word 2,$(subst -, ,$*)) \
	    --validate validation.txt --log $*.log -o $@ train.txt

%.validation: %.model
	nn-predict -m $< validation.txt >$@

%.predictions: %.model test.txt
	nn-predict -m $< test.txt >$@

# Each run and its log loss, the best first. In another locale, sort may want a decimal comma.
# It is always made again, since a run may have left the list.
ranking.tsv: $(RUNS:%=%.validation) always
	nn-roc --by-file -g log_loss $(RUNS:%=%.validation) | \
	    LC_ALL=C sort -g -k 2 | sed 's/\.validation//' >$@

place-%.test: ranking.tsv $(RUNS:%=%.predictions)
	cp "$$(awk 'NR == $* { print $$1 }' $<).predictions" $@

# It is always made again, since SIZES, SEEDS or MEASURE may have changed.
means.tsv: $(RUNS:%=%.predictions) always
	@{ printf '#hidden\tmeasure\tvalue\tsd\tlow\thigh\n'; \
	for size in $(SIZES); do \
	    printf '%s\t%s\t' $$size "$$MEASURE"; \
	    nn-prf --by-file --mean --ci --digits 3 -g "$$MEASURE" $(SEEDS:%=$$size-%.predictions); \
	done; } >$@

# A single model has no rival, and gets its intervals alone.
RIVAL = $(if $(word 2,$(RUNS)),place-2.test)
versus.tsv: place-1.test $(RIVAL)
	nn-prf $(if $(RIVAL),--versus $(RIVAL),--ci) $< >$@

means.png: means.tsv
	gnuplot -c "$${HERE}means.gp" $@ <$<

roc.png: place-1.test
	nn-roc --curve --thin 500 $< | gnuplot -c "$${HERE}roc.gp" $@

confusion.png: place-1.test
	nn-confusion $< | gnuplot -c "$${HERE}confusion.gp" $@

learning.png: ranking.tsv
	gnuplot -c "$${HERE}learning.gp" $@ <"$$(awk 'NR == 1 { print $$1 }' $<).log"
