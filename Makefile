PYTHON ?= python3
BIN := .venv/bin

# A stamp says that .venv has what a target needs, as the project now declares it.
RUN := .venv/.has-run
TEST := .venv/.has-test
LINT := .venv/.has-lint
BENCH := .venv/.has-bench
TRAIN := .venv/.has-train
AIOGRAM := .venv/aiogram/.ready

.PHONY: help run test lint check bench soak words train corpus transcripts
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

run: $(RUN) ## Run the bot, or the playground when no token is set
	@exec $(BIN)/onuw start

# More workers than cores, since the tests of real processes mostly wait. Without
# bytecode files, each process that a test starts would compile the whole project.
test: $(TEST) ## Run the tests
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3

lint: $(LINT) ## Check style, format, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test ## Run all that CI runs

bench: $(BENCH) $(AIOGRAM) ## Measure speed, memory and size (ARGS=--write updates the manual)
	$(BIN)/python -m benchmarks $(ARGS)

soak: $(BENCH) ## Play many games through kills, failovers and damage
	$(BIN)/python -m benchmarks.soak $(ARGS)

words: $(RUN) ## Update the gettext catalogs from the source
	$(BIN)/python -m bot.locales.update

train: $(TRAIN) ## Teach the reader its examples again
	$(BIN)/python -m bot.intake.reader.train

transcripts: $(TEST) ## Write the kept transcripts again, after a change of wording
	$(BIN)/python -m tests.bot.screens.test_transcript
	$(BIN)/python -m tests.bot.chat.test_alone_transcripts
	REWRITE_TRANSCRIPTS=1 $(BIN)/pytest -q tests/transcripts -k transcript_says

corpus: $(TEST) ## Freeze games for a new ruleset or role
	$(BIN)/python -m tests.engine.rulesets.corpus

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one with: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv .venv

$(AIOGRAM): benchmarks/baselines/aiogram.txt | $(BIN)/pip
	$(BIN)/python -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@

.venv/.has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.$(if $(filter run,$*),,[$*])'
	@touch $(RUN) $@
