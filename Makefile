# make            the commands, in build/bin       make test     the tests (needs bats)
# make demo       a network trained on real data   make lint     the linters and the type check
# make install    PREFIX, DESTDIR                  make bench    speed beside the peers
# make uninstall                                   make fuzz     the fuzzers (needs clang)
# make dist       build/nn-VERSION.tar.gz          make spark    the Spark example

VERSION = 2.0.0
PREFIX ?= /usr/local
BUILD = build

CFLAGS ?= -O2 -fno-asynchronous-unwind-tables

# Identical bits on every processor need -ffp-contract=off: only an explicit FMA is fused.
NN_CPPFLAGS = -Icommon -D_XOPEN_SOURCE=700 -DNN_VERSION='"$(VERSION)"'
NN_CFLAGS = -std=c11 -pthread -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow \
    -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
NN_LDFLAGS = -pthread
COMPILE = $(CC) $(NN_CPPFLAGS) $(CPPFLAGS) $(NN_CFLAGS) $(CFLAGS)

MACHINE := $(shell $(CC) -dumpmachine)

# The linker leaves out the functions that a command does not call.
NN_CFLAGS += -ffunction-sections -fdata-sections
NN_LDFLAGS += -Wl,$(if $(findstring apple,$(MACHINE)),-dead_strip,--gc-sections)

# Each common/simd/*_kernels.c is compiled once for each instruction set. Its vectors are written
# out, and those that a compiler makes of the scalar code beside them are slower.
ISAS = baseline $(if $(filter x86_64% amd64%,$(MACHINE)),fma avx2 avx512)
ISA_FLAGS_fma = -mfma
ISA_FLAGS_avx2 = -mavx2 -mfma -mbmi -mprfchw
ISA_FLAGS_avx512 = -mavx512bw -mavx512dq -mfma -mbmi -mprfchw

# nn-export holds the text of these files. Each uses only those before it.
RUNTIME = common/text/tokens.h common/export/runtime_network.h common/export/runtime_inputs.h
EMBEDDED = $(BUILD)/common/export/embedded

KERNELS = $(wildcard common/simd/*_kernels.c)
# NET_CFLAGS are further flags for the kernels of the networks.
NET_KERNELS = $(foreach name,gemm qgemm forward backward,common/simd/$(name)_kernels.c)
SOURCES = $(filter-out $(KERNELS),$(wildcard common/*/*.c))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) $(foreach isa,$(ISAS),$(KERNELS:%.c=$(BUILD)/%.$(isa).o)) \
    $(EMBEDDED).o
COMMANDS = $(notdir $(basename $(wildcard cmd/*.c)))
PROGRAMS = $(COMMANDS:%=$(BUILD)/bin/%)
UNITS = $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/*.c))
LIBRARY = $(BUILD)/libnn.a

TO = $(DESTDIR)$(PREFIX)
MAN = $(TO)/share/man
DOC = $(TO)/share/doc/nn
COMPLETIONS = $(TO)/share/bash-completion/completions
SAMPLES = tests/data/*.txt tests/data/*.pred tests/data/CREDITS

TESTS = tests
PYTHON ?= python3
FUZZERS = $(filter-out harness,$(basename $(notdir $(wildcard tests/fuzz/*.c))))
FUZZ_SECONDS = 600
FUZZ_FLAGS = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: all units demo test lint bench fuzz spark install uninstall dist clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAMS)
units: $(UNITS)

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

define KERNEL_RULE
$(BUILD)/%.$(1).o: %.c Makefile
	@mkdir -p $$(@D)
	$$(COMPILE) -DISA=$(1) $$(ISA_FLAGS_$(1)) -fno-tree-slp-vectorize \
	    $$(if $$(filter $$<,$$(NET_KERNELS)),$$(NET_CFLAGS)) -MMD -MP -c -o $$@ $$<
endef
$(foreach isa,$(ISAS),$(eval $(call KERNEL_RULE,$(isa))))

$(EMBEDDED).c: common/export/embed.awk $(RUNTIME) Makefile
	@mkdir -p $(@D)
	awk -f common/export/embed.awk $(RUNTIME) >$@

$(EMBEDDED).o: $(EMBEDDED).c
	$(COMPILE) -MMD -MP -c -o $@ $<

$(LIBRARY): $(OBJECTS)
	rm -f $@
	$(AR) qcs $@ $^

define LINK
@mkdir -p $(@D)
$(CC) $(CFLAGS) $(NN_LDFLAGS) $(LDFLAGS) -o $@ $^ -lm
endef

$(BUILD)/bin/%: $(BUILD)/cmd/%.o $(LIBRARY)
	$(LINK)

$(BUILD)/unit/%: $(BUILD)/tests/unit/%.o $(LIBRARY)
	$(LINK)

demo:
	@test -e $(LIBRARY) || echo "Building the commands first."
	@$(MAKE) -s all
	@PATH="$(abspath $(BUILD))/bin:$$PATH" sh man/examples/demo.sh tests/data/digits.txt

# With GNU parallel, bats can run two files at once.
BATS_JOBS = $(if $(findstring GNU,$(shell parallel --version 2>/dev/null)),--jobs 2 --no-parallelize-within-files)

test: all units
	NN_BUILD="$(abspath $(BUILD))" bats $(BATS_JOBS) $(BATS_FLAGS) $(TESTS)

spark: all
	NN_BUILD="$(abspath $(BUILD))" NN_SPARK=1 PYTHON="$(PYTHON)" bats --filter Spark tests/examples.bats

lint:
	.ci/lint

bench: all $(BUILD)/unit/peak $(BUILD)/unit/latency
	$(PYTHON) -B -u tests/bench/bench.py $(BUILD) $(JOBS)

fuzz:
	$(MAKE) CC=clang BUILD=$(BUILD)/fuzz CFLAGS='$(FUZZ_FLAGS)' $(FUZZERS:%=$(BUILD)/fuzz/%) \
	    CPPFLAGS='-Dexit=harness_exit -Dfree=harness_free'
	tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZERS)

$(FUZZERS:%=$(BUILD)/%): $(BUILD)/%: $(BUILD)/tests/fuzz/%.o $(BUILD)/tests/fuzz/harness.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer

$(BUILD)/unit/peak: $(BUILD)/tests/bench/peak.o $(ISAS:%=$(BUILD)/tests/bench/peak_kernels.%.o) $(LIBRARY)
	$(LINK)

$(BUILD)/unit/latency: $(BUILD)/tests/bench/latency.o $(LIBRARY)
	$(LINK)

$(BUILD)/completion: $(PROGRAMS) man/completion.awk
	for program in $(PROGRAMS); do $$program --help; done | awk -f man/completion.awk >$@

install: all $(BUILD)/completion
	mkdir -p "$(TO)/bin" "$(MAN)/man1" "$(MAN)/man5" "$(MAN)/man7" "$(DOC)/examples" "$(COMPLETIONS)"
	install -m 755 $(PROGRAMS) "$(TO)/bin"
	for section in 1 5 7; do install -m 644 man/*.$$section "$(MAN)/man$$section"; done
	install -m 644 man/examples/* $(SAMPLES) "$(DOC)/examples"
	for command in $(COMMANDS); do install -m 644 $(BUILD)/completion "$(COMPLETIONS)/$$command"; done

uninstall:
	for command in $(COMMANDS); do rm -f "$(TO)/bin/$$command" "$(COMPLETIONS)/$$command"; done
	for page in $(notdir $(wildcard man/*.[157])); do rm -f "$(MAN)/man$${page##*.}/$$page"; done
	for file in $(notdir $(wildcard man/examples/* $(SAMPLES))); do rm -f "$(DOC)/examples/$$file"; done
	-rmdir "$(DOC)/examples" "$(DOC)"

dist:
	rm -rf $(BUILD)/nn-$(VERSION)
	mkdir -p $(BUILD)/nn-$(VERSION)
	cp -R cmd common man tests Makefile README.md .ci .clang-* .ruff.toml $(BUILD)/nn-$(VERSION)
	tar -C $(BUILD) -czf $(BUILD)/nn-$(VERSION).tar.gz nn-$(VERSION)
	rm -rf $(BUILD)/nn-$(VERSION)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
