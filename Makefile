# make            the commands, in build/bin       make test     the tests (needs bats)
# make demo       a network trained on real data   make lint     the linters and the type check
# make install    PREFIX, DESTDIR                  make bench    speed beside the peers
# make uninstall                                   make fuzz     the fuzzers (needs clang)
# make dist       build/nn-VERSION.tar.gz          make spark    the Spark example

VERSION = 1.0.0
PREFIX ?= /usr/local
CFLAGS ?= -O2
BUILD ?= build

# Identical bits on every processor need -ffp-contract=off: only an explicit FMA is fused.
NN_CPPFLAGS = -Icommon -D_XOPEN_SOURCE=700 -DNN_VERSION='"$(VERSION)"'
NN_CFLAGS = -std=c11 -pthread -ffp-contract=off -fno-math-errno -ffunction-sections \
    -fdata-sections -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
    -Wno-missing-field-initializers
MACHINE := $(shell $(CC) -dumpmachine)
NN_LDFLAGS = -pthread $(if $(findstring darwin,$(MACHINE)),-dead_strip,-Xlinker --gc-sections)
COMPILE = $(CC) $(NN_CPPFLAGS) $(CPPFLAGS) $(NN_CFLAGS) $(CFLAGS)

# Each common/simd/*_kernels.c is compiled once for each instruction set.
ISAS = baseline $(if $(filter x86_64% amd64%,$(MACHINE)),fma avx2 avx512)
ISA_FLAGS_fma = -mfma
ISA_FLAGS_avx2 = -mavx2 -mfma
ISA_FLAGS_avx512 = -mavx512f -mavx512dq -mfma

KERNELS = $(wildcard common/simd/*_kernels.c)
SOURCES = $(filter-out $(KERNELS),$(wildcard common/*/*.c))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) $(foreach isa,$(ISAS),$(KERNELS:%.c=$(BUILD)/%.$(isa).o))
COMMANDS = $(notdir $(basename $(wildcard cmd/*.c)))
PROGRAMS = $(COMMANDS:%=$(BUILD)/bin/%)
UNITS = $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/*.c))
LIBRARY = $(BUILD)/libnn.a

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
	$$(COMPILE) -DISA=$(1) $$(ISA_FLAGS_$(1)) -MMD -MP -c -o $$@ $$<
endef
$(foreach isa,$(ISAS),$(eval $(call KERNEL_RULE,$(isa))))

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

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
