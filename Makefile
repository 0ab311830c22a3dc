# Everything that these install or build stays in .workspace/.
SHELL := bash
ACTIVATE := source .workspace/activate &&
# With -m, as a tool that the system already has gets no script in the environment.
COLCON := python -m colcon --log-base .workspace/log
FOLDERS := --paths . --build-base .workspace/build --install-base .workspace/install

# A file's name reaches the demo as it was typed, whatever characters it holds.
unexport SOURCE
export SPATIME_DEMO_SOURCE := $(value SOURCE)

.PHONY: demo test soak overlay lint build setup
.NOTPARALLEL:

demo: build
	@$(ACTIVATE) python tools/demo.py "$$SPATIME_DEMO_SOURCE"

test: build lint
	$(ACTIVATE) $(COLCON) test $(FOLDERS) --event-handlers console_direct+ --return-code-on-test-failure
	$(ACTIVATE) $(COLCON) test-result --test-result-base .workspace/build

soak: build
	$(ACTIVATE) PYTHONPATH=test:$$PYTHONPATH python tools/soak.py

overlay: build
	$(ACTIVATE) python tools/overlay_picture.py

lint: setup
	$(ACTIVATE) python -m ruff check . && python -m ruff format --check . && python -m mypy

build: setup
	$(ACTIVATE) $(COLCON) build $(FOLDERS) --symlink-install

setup:
	@bash tools/setup_workspace.sh
