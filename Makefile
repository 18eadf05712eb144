# `make demo`, `make test` and `make lint` each set up whatever they need.

VENV := $(CURDIR)/.venv
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
export PATH := $(VENV)/bin:$(PATH)
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(shell getconf _NPROCESSORS_ONLN)

# Folders are listed too, since deleting a file changes only its folder.
SOURCES := CMakeLists.txt pyproject.toml python/CMakeLists.txt tests/CMakeLists.txt \
  $(shell find cmake env agents configs python/bindings tests/env tests/agents tests/support tests/fuzz \
    examples/cpp experiments -not -path '*/__pycache__*')
CPP_FILES := $(filter %.h %.cc,$(SOURCES))

.PHONY: setup demo play test test-install sanitize sanitize-short sanitize-threads fuzzer fuzz soak \
  docs lint format bench benchmarks clean

# $(call in_shards,COMMAND) runs Google Test's cases with one share on each core.
in_shards = seq 0 $$(($(CMAKE_BUILD_PARALLEL_LEVEL) - 1)) | xargs -P 0 -I @ \
  env GTEST_TOTAL_SHARDS=$(CMAKE_BUILD_PARALLEL_LEVEL) GTEST_SHARD_INDEX=@ $1 --gtest_brief=1

setup: build/.installed

demo: setup
	@rm -rf build/demo
	@ortona match tactician tactician --games 1 --seed 3 --replays build/demo > /dev/null
	@ortona replay build/demo/game-0001.json
	@ortona replay build/demo/game-0001.json --html build/demo/game.html
	@printf '\nTraining a network for a minute.\n'
	@ortona train demo --out build/demo/run

play: setup
	@ortona play

test: setup
	tools/chromium.sh
	cmake --build build --target ortona_tests
	$(call in_shards,build/tests/ortona_tests)
	OMP_NUM_THREADS=1 pytest -q --numprocesses=auto --maxprocesses=4 --dist=loadfile

test-install: setup
	tools/system_packages.sh
	tools/chromium.sh
	pytest -v --durations=8 tools/install

# $(call sanitized,KIND,TARGET,OPTIONS) builds in a folder of its own.
sanitized = cmake -S . -B build/$1 -G Ninja --log-level=WARNING -DORTONA_SANITIZE=$1 $3 \
  -DPython_EXECUTABLE=$(VENV)/bin/python -DORTONA_DEVELOP=ON && cmake --build build/$1 --target $2

sanitize: .venv/.ready
	$(call sanitized,address,ortona_tests)
	$(call in_shards,build/address/tests/ortona_tests)

sanitize-short: .venv/.ready
	$(call sanitized,address,ortona_tests)
	$(call in_shards,ORTONA_BATTERY_GAMES=13 build/address/tests/ortona_tests) \
	  --gtest_filter='Batch/*:RandomPlay.*-*/generated_*:*/small_*:*/city_*'

sanitize-threads: .venv/.ready
	$(call sanitized,thread,ortona_tests,-DORTONA_NEURAL=ON)
	setarch -R build/thread/tests/ortona_tests

FUZZ_SECONDS ?= 600
CLANG ?= clang++-22

fuzzer: .venv/.ready
	$(call sanitized,fuzz,ortona_fuzzer,-DORTONA_NEURAL=ON -DCMAKE_CXX_COMPILER=$(CLANG))

fuzz: $(addprefix fuzz-,scenario position replay weights actions)

fuzz-%: fuzzer
	mkdir -p build/fuzz/$*
	ORTONA_FUZZ=$* ORTONA_CORPUS=build/fuzz/$* build/fuzz/tests/ortona_fuzzer build/fuzz/$* \
	  -max_total_time=$(FUZZ_SECONDS) -timeout=60 -artifact_prefix=build/fuzz/$*- -verbosity=0 -print_final_stats=1

soak: setup
	cmake --build build --target ortona_tests
	ORTONA_SOAK_GAMES=1000000 build/tests/ortona_tests --gtest_filter='Soak.*'

lint: setup
	@clang-format --dry-run --Werror $(CPP_FILES)
	ruff format --check
	ruff check
	mypy
	python tools/check_stubs.py
	biome ci --error-on-warnings
	cmake --build build --target ortona_tests ortona_benchmarks ortona_fit_value \
		ortona_yardstick
	python tools/tidy.py build

docs: .venv/.ready
	NO_MKDOCS_2_WARNING=1 mkdocs build

format: .venv/.ready
	@clang-format -i $(CPP_FILES)
	ruff format
	biome format --write

bench: setup
	cmake --build build --target ortona_yardstick
	python experiments/benchmarks/bench.py build/experiments/libortona_yardstick.so

benchmarks: setup
	cmake --build build --target ortona_benchmarks
	build/experiments/ortona_benchmarks

clean:
	rm -rf build

build/.installed: .venv/.ready $(SOURCES)
	@echo "Building Ortona. The first time takes some minutes."
	@pip install --quiet --root-user-action=ignore --no-build-isolation --no-deps --editable . \
	  -C build-dir=build -C cmake.define.ORTONA_DEVELOP=ON
	@touch $@

ifneq ($(CONDA),)
.venv/.ready: environment.yml
	rm -rf .venv build
	$(CONDA) env create --yes --quiet --prefix "$(VENV)" --file environment.yml
	@touch $@
else
.venv/.ready: pyproject.toml
	tools/system_packages.sh
	python3 -m venv .venv
	.venv/bin/pip install --quiet --upgrade pip
	.venv/bin/pip install --quiet --group dev
	@touch $@
endif
