# An experiment: sweep hidden sizes and seeds, rank the models on validation rows, test the best two
# against each other on rows that had no part in the choice, and plot. It ends with a Markdown table
# of the models, and fails unless the best one meets REQUIRE. In an empty folder, run
#
#     make -j -f EXAMPLES/experiment.mk DATA=table.csv REQUIRE='accuracy>=0.9'
#
# The table's last column must hold classes. Leave out the plots with the target gate.

SIZES ?= 8 32 128
SEEDS ?= 1 2
RUNS = $(foreach size,$(SIZES),$(SEEDS:%=$(size)-%))

# Better than chance, with 95% confidence.
REQUIRE ?= kappa.low>0

# Users' text reaches the recipes in the environment, so that neither make nor the shell runs it.
HERE := $(subst $(notdir $(lastword $(MAKEFILE_LIST)))|,,$(strip $(MAKEFILE_LIST))|)
override DATA := $(or $(subst $$$$,$$,$(value DATA)),$(HERE)digits.txt)
export HERE DATA REQUIRE

# A step that fails, anywhere in its pipe, leaves no target behind. Make 3.81 has no .SHELLFLAGS.
SHELL = bash -e -o pipefail
.DELETE_ON_ERROR:
.SECONDARY:

.PHONY: all gate always
all: roc.png confusion.png learning.png gate

gate: versus.tsv models.md place-1.test
	@cat versus.tsv && echo && cat models.md && echo
	nn-prf --ci --require "$$REQUIRE" place-1.test >/dev/null

# It stands in for the table, whose name may be one that make cannot take, and changes when that does.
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

# Each run and its log loss, the best first. In another locale, sort may want a decimal comma.
ranking.tsv: $(RUNS:%=%.validation)
	nn-roc --by-file -g log_loss $^ | LC_ALL=C sort -g -k 2 | sed 's/\.validation//' >$@

models.md: ranking.tsv
	nn-roc -q --by-file -g log_loss,auc --digits 3 --output-format markdown \
	    $$(awk '{ print $$1 ".validation" }' $<) | sed 's/\.validation//' >$@

place-%.test: ranking.tsv test.txt
	nn-predict -m "$$(awk 'NR == $* { print $$1 }' $<).model" test.txt >$@

# A single model has no rival, and gets its intervals alone.
RIVAL = $(if $(word 2,$(RUNS)),place-2.test)
versus.tsv: place-1.test $(RIVAL)
	nn-prf $(if $(RIVAL),--versus $(RIVAL),--ci) $< >$@

roc.png: place-1.test
	nn-roc --curve --thin 500 $< | gnuplot -c "$${HERE}roc.gp" $@

confusion.png: place-1.test
	nn-confusion $< | gnuplot -c "$${HERE}confusion.gp" $@

learning.png: ranking.tsv
	gnuplot -c "$${HERE}learning.gp" $@ <"$$(awk 'NR == 1 { print $$1 }' $<).log"
