# Needs Python 3.11 or later. uv does the rest, and is installed into .uv if it is missing.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.uv/bin/uv)
RUN := $(UV) run --locked

.PHONY: demo run test smoke lint wheel bench campaign docs

demo: | $(UV)
	$(RUN) --no-dev --extra demo allybot demo $(ARGS)

run: | $(UV)
	$(RUN) --no-dev allybot

# Without cached bytecode, each worker and each start of the bot would compile every library again.
test: | $(UV)
	PYTHONDONTWRITEBYTECODE= $(RUN) pytest --numprocesses auto --dist worksteal $(ARGS)

# Enough to show that a Python version works: start-up, the database, the doctor and the demo.
smoke: | $(UV)
	PYTHONDONTWRITEBYTECODE= $(RUN) pytest tests/db tests/cogs/test_demo.py \
		tests/process/test_startup.py tests/process/test_doctor.py $(ARGS)

lint: | $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy --strict
	$(RUN) lint-imports

# Builds the wheel, and runs it in an environment of its own.
wheel: | $(UV)
	rm -rf dist
	$(UV) build --quiet --wheel
	$(UV) tool run --quiet --isolated --from dist/*.whl allybot check tests/compat/release-1/format-1.json
	$(UV) tool run --quiet --isolated --from dist/*.whl python -I .ci/check_wheel.py

bench: | $(UV)
	$(RUN) python -m benchmarks $(ARGS)

campaign: | $(UV)
	$(RUN) python -m tests.campaign $(ARGS)

docs: | $(UV)
	$(RUN) python -m tests.support.reference

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
