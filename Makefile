# A thin front for CMake. Each target first installs the packages that it lacks.

BUILD_DIR ?= build
JOBS ?= $(shell nproc)
FUZZ_SECONDS ?= 60

configure = cmake -S . -B $(BUILD_DIR) -G Ninja --log-level=WARNING
compile = cmake --build $(BUILD_DIR) --parallel $(JOBS)

.PHONY: all run build-tests test coverage sanitize bench lint format generate pictures clean
.PHONY: all-chips package check-install fuzz

# A first build has the RTL of `base` only. Any other chip is Verilated when it is first used.
all:
	@scripts/setup.sh build
	@test -f $(BUILD_DIR)/build.ninja || $(configure) -DBUILD_TESTING=OFF -DCASCORE_ALL_CHIPS=OFF
	@$(compile)

# Learns the two spirals on the RTL, checked against the reference, and leaves a waveform.
run: all
	$(BUILD_DIR)/cascore verify spirals --wave $(BUILD_DIR)/spirals.fst

build-tests:
	@scripts/setup.sh build test
	@$(configure) -DBUILD_TESTING=ON -DCASCORE_ALL_CHIPS=ON
	@$(compile)

test: build-tests
	@ctest --test-dir $(BUILD_DIR) --parallel $(JOBS) --output-on-failure

# Set CASCORE_DATA to the folder of public data sets to measure those too. See docs/performance.md.
bench: build-tests
	@scripts/setup.sh bench
	tests/benchmarks/suite.py $(BUILD_DIR)/cascore
	$(BUILD_DIR)/tests/benchmarks/program_benchmark
	$(BUILD_DIR)/tests/benchmarks/load_benchmark

.PHONY: formal netlist-bench gates four-state mutate

# The checks that go through Yosys. See docs/formal.md.
signoff = --build-dir $(BUILD_DIR) --jobs $(JOBS)

formal:
	@scripts/setup.sh signoff
	scripts/formal.py $(signoff)

netlist-bench: all
	@scripts/setup.sh signoff
	@$(compile) --target netlist_bench

gates: netlist-bench
	scripts/netlist.py gates --cases 14 $(signoff)

four-state: netlist-bench
	scripts/netlist.py four-state $(signoff)

mutate: netlist-bench
	scripts/mutate.py $(signoff)

# Line, branch and toggle coverage of the RTL under random jobs, less tb/coverage/waivers.toml.
COVERAGE_JOBS ?= 800
coverage: all-chips
	@$(compile) --target coverage_run
	$(BUILD_DIR)/tb/coverage/coverage_run 1 $(COVERAGE_JOBS) $(BUILD_DIR)/coverage.dat
	@scripts/coverage.py $(BUILD_DIR)/coverage.dat

# The tests under ASan and UBSan, in a build of their own. SystemC's threads cannot run with the
# check of stack use after return, and what they hold when a simulation ends looks like a leak.
sanitize: export CXXFLAGS = -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
sanitize: export CMAKE_BUILD_TYPE = Sanitize
sanitize: export ASAN_OPTIONS = detect_stack_use_after_return=0:detect_leaks=0
sanitize:
	@$(MAKE) test BUILD_DIR=$(BUILD_DIR)/sanitize

.PHONY: synth verify-chips

# CHIPS are named chips or chip files, and FLOWS chooses among the flows. See docs/chips.md.
CHIPS ?= tiny base

synth: all
	@scripts/setup.sh synth
	scripts/synth.py $(signoff) $(addprefix --only=,$(FLOWS)) $(CHIPS)

# The random jobs reach what parity does not: validation rows, CC, sources and streams.
verify-chips: all
	for chip in chips/*.toml; do \
	  $(BUILD_DIR)/cascore verify parity6 --chip $$chip && \
	  $(BUILD_DIR)/cascore verify --random 200 --chip $$chip --jobs $(JOBS) || exit; \
	done

# clang-tidy reads the build's compile commands and generated headers.
lint: build-tests
	@scripts/setup.sh lint
	@BUILD_DIR=$(BUILD_DIR) JOBS=$(JOBS) scripts/lint.sh

format:
	@scripts/setup.sh lint
	@git ls-files -z '*.h' '*.cpp' | xargs -0 clang-format-22 -i

# Rewrites the files that follow from rtl/description.toml.
generate:
	@scripts/setup.sh lint
	@scripts/generate.py

# Draws the pictures in docs/images again.
pictures: run
	@scripts/setup.sh pictures
	@BUILD_DIR=$(BUILD_DIR) scripts/pictures.sh

# With the RTL of every named chip built in, as in what is installed.
all-chips: all
	@$(configure) -DCASCORE_ALL_CHIPS=ON
	@$(compile)

package: all-chips
	@scripts/setup.sh package
	@$(compile) --target package

# Installs into a scratch folder, and builds and runs the examples there.
check-install: all-chips
	@scripts/setup.sh package
	@JOBS=$(JOBS) scripts/check_install.sh $(BUILD_DIR)

# Each of PARSERS gets FUZZ_SECONDS.
PARSERS ?= $(notdir $(wildcard tests/fuzz/seeds/*))
fuzz:
	@scripts/setup.sh build test fuzz
	@cmake -S . -B $(BUILD_DIR)-fuzz -G Ninja --log-level=WARNING -DCASCORE_FUZZ=ON \
	  -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=clang++-22 \
	  -DCMAKE_CXX_FLAGS=--gcc-install-dir=$(dir $(shell $(CXX) -print-libgcc-file-name))
	@cmake --build $(BUILD_DIR)-fuzz --parallel $(JOBS) --target fuzz_parsers
	cd $(BUILD_DIR)-fuzz && for parser in $(PARSERS); do mkdir -p corpus/$$parser && \
	  tests/fuzz/fuzz_parsers --parser=$$parser -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
	  corpus/$$parser $(CURDIR)/tests/fuzz/seeds/$$parser || exit; done

clean:
	rm -rf $(BUILD_DIR) $(BUILD_DIR)-fuzz
