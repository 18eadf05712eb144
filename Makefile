# `make demo`, `make test` and `make lint` each set up whatever they need.

VENV := $(CURDIR)/.venv
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
export PATH := $(VENV)/bin:$(PATH)
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(shell getconf _NPROCESSORS_ONLN)

# Folders are listed too, since deleting a file changes only its folder.
SOURCES := CMakeLists.txt pyproject.toml python/CMakeLists.txt tests/CMakeLists.txt \
  $(shell find cmake env agents configs python/bindings tests/env tests/agents tests/support \
    examples/cpp experiments -not -path '*/__pycache__*')
CPP_FILES := $(filter %.h %.cc,$(SOURCES))

.PHONY: setup demo play test test-install sanitize lint format bench benchmarks clean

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
	build/tests/ortona_tests --gtest_brief=1
	pytest -q

test-install: .venv/.ready
	tools/system_packages.sh
	pytest -v --durations=8 tools/install

sanitize: .venv/.ready
	cmake -S . -B build/sanitize -G Ninja --log-level=WARNING -DPython_EXECUTABLE=$(VENV)/bin/python \
	  -DORTONA_SANITIZE=ON -DORTONA_DEVELOP=ON -DORTONA_NEURAL=OFF -DORTONA_PYTHON=OFF
	cmake --build build/sanitize --target ortona_tests
	build/sanitize/tests/ortona_tests --gtest_brief=1

lint: setup
	@clang-format --dry-run --Werror $(CPP_FILES)
	ruff format --check
	ruff check
	mypy
	biome ci --error-on-warnings
	cmake --build build --target ortona_tests ortona_benchmarks ortona_fit_value ortona_yardstick
	python tools/tidy.py build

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
