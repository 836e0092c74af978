# An experiment: sweep hidden sizes and seeds, rank the models on validation rows, test the best two
# against each other on rows that had no part in the choice, and plot. In an empty folder, run
#
#     make -j -f EXAMPLES/experiment.mk DATA=table.csv
#
# The table's last column must hold classes. Leave out the plots with the target versus.tsv.

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
DATA ?= $(HERE)digits.txt
SIZES ?= 8 32 128
SEEDS ?= 1 2
RUNS = $(foreach size,$(SIZES),$(SEEDS:%=$(size)-%))

# A step that fails, anywhere in its pipe, leaves no target behind.
SHELL = bash
.SHELLFLAGS = -o pipefail -ec
.DELETE_ON_ERROR:
.SECONDARY:

.PHONY: all
all: versus.tsv roc.png confusion.png learning.png
	@cat ranking.tsv versus.tsv

test.txt: $(DATA)
	nn-split test $< >$@

train.txt: $(DATA)
	nn-split train $< | nn-split train >$@

validation.txt: $(DATA)
	nn-split train $< | nn-split test >$@

%.model: train.txt validation.txt
	nn-train -q --hidden $(word 1,$(subst -, ,$*)) --seed $(word 2,$(subst -, ,$*)) \
	    --validate validation.txt --log $*.log -o $@ train.txt

%.validation: %.model
	nn-predict -m $< validation.txt >$@

# Each run and its log loss, the best first.
ranking.tsv: $(RUNS:%=%.validation)
	nn-roc --by-file -g log_loss $^ | sort -g -k 2 | \
	    awk -v OFS='\t' '{ sub(/\.validation$$/, "", $$1); print }' >$@

place-%.test: ranking.tsv test.txt
	nn-predict -m "$$(awk 'NR == $* { print $$1 }' $<).model" test.txt >$@

versus.tsv: place-1.test place-2.test
	nn-prf --versus place-2.test place-1.test >$@

roc.png: place-1.test
	nn-roc --curve --thin 500 $< | gnuplot -c $(HERE)roc.gp $@

confusion.png: place-1.test
	nn-confusion $< | gnuplot -c $(HERE)confusion.gp $@

learning.png: ranking.tsv
	gnuplot -c $(HERE)learning.gp $@ <"$$(awk 'NR == 1 { print $$1 }' $<).log"
