PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
# The sample stories have fixed dates, so they are built as of that day.
DEMO_CLOCK := NEWS_SITEMAP_NOW=2026-03-10T12:00:00Z
DEMO_SITES := build/demo/pelican/output build/demo/mkdocs/site

# The tests start a generator several hundred times, and each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test coverage lint benchmark schema

demo: .venv/installed
	rm -rf build/demo && mkdir -p build/demo && cp -R examples/pelican examples/mkdocs build/demo
	cp -R examples/pelican/samples/. build/demo/pelican/content
	cp -R examples/mkdocs/samples/. build/demo/mkdocs/docs
	cd build/demo/pelican && $(DEMO_CLOCK) "$(BIN)/pelican" -s publishconf.py --fatal warnings
	cd build/demo/mkdocs && $(DEMO_CLOCK) "$(BIN)/mkdocs" build --strict
	$(DEMO_CLOCK) "$(BIN)/newssitemap" check --markup --strict $(DEMO_SITES)
	@echo; echo "The sitemaps are:"; ls $(DEMO_SITES:%=%/news-sitemap.xml)

test: .venv/installed
	"$(BIN)/pytest" --numprocesses auto

coverage: export COVERAGE_FILE = $(CURDIR)/.cache/coverage/data
coverage: .venv/installed
	rm -rf .cache/coverage && mkdir -p .cache/coverage
	"$(BIN)/coverage" run -m pytest --numprocesses auto
	"$(BIN)/coverage" combine --quiet
	"$(BIN)/coverage" report

lint: .venv/installed
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy" --strict

benchmark: .venv/installed
	"$(BIN)/python" tests/benchmarks/run.py

schema: .venv/installed
	"$(BIN)/python" tests/settings_schema.py > docs/mkdocs.schema.json

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet "pip>=25.1"
	"$(BIN)/python" -m pip install --quiet --no-compile --editable ".[pelican,mkdocs]" --group dev
	touch $@
