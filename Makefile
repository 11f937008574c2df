# Each target installs what it needs into .venv. PYTHON must be 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
LABSIM := $(BIN)/labsim
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYPROJECT := tomllib.load(open("pyproject.toml", "rb"))
WEIGHTS := labsim/games/labyrinth/data/weights.toml
TW_WEIGHTS := labsim/games/terror_war/data/weights.toml

.PHONY: report findings notebooks docs install test test-full lint bench weights expert schemas clean

report: install
	$(LABSIM) balance

# reports/README.md and its charts, for both games. `tools/findings.py --game G` writes one part.
findings: report
	$(BIN)/python tools/findings.py

notebooks: .venv/extra-notebooks
	$(BIN)/jupyter lab --LabApp.default_url=/lab/tree/notebooks/1-first-study.ipynb

# The manual, as site/index.html. A broken link or anchor fails it.
docs: .venv/extra-docs
	$(BIN)/mkdocs build

# The libraries are installed while the engine compiles. Its file's name has a hash of its sources.
install: | $(BIN)/python
	@$(MAKE) --silent --jobs 2 .venv/installed \
	  $$($(BIN)/python -c 'import runpy; print(runpy.run_path("labsim/_loader.py")["LIBRARY"])')
	@$(LABSIM) --version

test: lint
	$(BIN)/pytest -n auto --dist worksteal

test-full: lint
	LABSIM_FULL=1 $(BIN)/pytest -n auto --dist worksteal

lint: .venv/extra-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/extra-bench
	$(LABSIM) bench

# One round of training for the shipped weights. Each step starts from the weights before it, so
# the two-player sides take turns. Keep a round only if it reports a gain.
TRAIN := $(LABSIM) train all --out $(WEIGHTS) --test-games 1000
TW_TRAIN := $(LABSIM) train --out $(TW_WEIGHTS) --generations 50 --population 24 --step 0.6
weights: install
	$(TRAIN) --difficulty basic,attractive,potent,infectious --generations 80 --population 32 --games 480 --step 0.6
	$(TRAIN) --jihadist heuristic --side us --generations 50 --population 28 --games 180
	$(TRAIN) --jihadist heuristic --side jihadist --generations 50 --population 28 --games 180
	$(TW_TRAIN) tw-total-war --games 900
	$(TW_TRAIN) tw-historical tw-small-axis tw-global-posture --difficulty rung-4,rung-5,rung-7 --games 1200

# The shipped networks of `expert`, from scratch. After a kill it goes on where it stopped.
# For a cluster: make expert ON="--scheduler tcp://host:8786"
LEARN := $(LABSIM) train all --variations --from-scratch --rounds 20 --patience 2 $(ON)
expert: runs/expert/all.npz
	cp runs/expert/all.npz labsim/games/labyrinth/data/expert.npz
	rm -r runs/expert

runs/expert/solitaire.npz: | install
	$(LEARN) --out $@ --difficulty all --positions 3000000 --games 12000

runs/expert/all.npz: runs/expert/solitaire.npz
	cp $< runs/expert/draft.npz
	$(LEARN) --out runs/expert/draft.npz --side both --positions 1000000 --games 2000
	mv runs/expert/draft.npz $@

schemas: install
	$(BIN)/python tools/write_schemas.py

clean:
	rm -rf .venv build site labsim.egg-info labsim_*__mypyc.*
	find labsim -name '*.so' -delete

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("labsim needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/build-tools: pyproject.toml
	echo "labsim: installing the build tools"
	$(BIN)/python -c 'import tomllib; print(*$(PYPROJECT)["build-system"]["requires"], sep="\n")' > $@.txt
	$(PIP_INSTALL) --no-compile --requirement $@.txt
	touch $@

# pip would byte-compile the libraries' own tests as well, which are a third of their code.
.venv/installed: .venv/build-tools
	echo "labsim: installing the libraries"
	LABSIM_INTERPRETED=1 $(PIP_INSTALL) --no-compile --no-build-isolation --editable .
	$(BIN)/python -m compileall -qq -x '/(tests|mypyc?)/' .venv/lib || true
	echo "labsim: the libraries are installed"
	touch $@

labsim_%: .venv/build-tools setup.py split_c.py tighten_c.py
	$(BIN)/python setup.py --quiet build_ext --inplace

# An extra's packages are installed by name, so that the engine is not compiled again.
.venv/extra-%: pyproject.toml | install
	$(BIN)/python -c 'import tomllib; print(*$(PYPROJECT)["project"]["optional-dependencies"]["$*"], sep="\n")' > $@.txt
	$(PIP_INSTALL) --requirement $@.txt
	@touch $@
