PYTHON ?= python3
BIN := .venv/bin
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
LIBRARIES := python3-venv libegl1 libgl1 libgomp1 libportaudio2 libusb-1.0-0
BUILD_INPUTS := setup.py pyproject.toml CMakeLists.txt requirements/base.txt requirements/ros.txt \
	requirements/pinned.txt requirements/choose_spconv.py $(wildcard action/* msg/* srv/* cmake/* compat/*/*/*)

# Installs those of the Debian packages $(1) that are missing.
define install_packages
@missing=$$(for package in $(1); do \
  dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; done); \
if [ -n "$$missing" ]; then $(SUDO) apt-get update && \
  $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $$missing; fi
endef

# Gives the venv $(1) the one spconv that suits its torch, with the options $(2) and pip's $(3).
define install_spconv
wanted=$$($(1)/bin/python requirements/choose_spconv.py $(2)) && \
installed=$$($(1)/bin/pip list --local --format freeze | sed -nE 's/^((spconv|cumm)(-cu[0-9]+)?)==.*/\1/p') && \
if [ "$$(echo "$$installed" | grep spconv)" != "$$wanted" ]; then \
  for package in $$installed; do $(1)/bin/pip uninstall --yes $$package; done; \
  if [ -n "$$wanted" ]; then $(1)/bin/pip install $(3) $$wanted; fi; \
fi
endef

.PHONY: setup setup-robot demo test lint test-oldest libraries

setup: .venv/installed

libraries:
	$(call install_packages,$(LIBRARIES) python3-dev g++)

.venv/installed: $(BUILD_INPUTS) | libraries
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint requirements/pinned.txt --editable '.[test]'
	$(call install_spconv,.venv,--cpu-build,--constraint requirements/pinned.txt)
	touch $@

# For a robot with its own ROS: no ROS wheels, its torch stays, and so does its NumPy's major version,
# which its message libraries were built for. Humble's NumPy 1.21 itself is too old. The newest
# transformers turn off a torch before 2.6, such as JetPack 6.1's. The system's transforms3d, which
# tf_transformations uses, is too old for any NumPy that we can use.
setup-robot:
	$(call install_packages,$(LIBRARIES))
	$(PYTHON) -m venv --system-site-packages .venv-robot
	.venv-robot/bin/pip list --format freeze | \
	  sed -nE 's/^(numpy==[0-9]+)\..*/\1.*/p; /^torch==/p' > .venv-robot/kept.txt
	if grep -q '^torch==2\.[45]\.' .venv-robot/kept.txt; then echo 'transformers<5' >> .venv-robot/kept.txt; fi
	.venv-robot/bin/pip install --constraint .venv-robot/kept.txt --requirement requirements/base.txt \
	  'transforms3d>=0.4.2'
	$(call install_spconv,.venv-robot,$(SPCONV_FOR),--constraint .venv-robot/kept.txt)
	@echo 'Now, in the workspace: colcon build --cmake-args -DPython3_EXECUTABLE=$(CURDIR)/.venv-robot/bin/python'

demo: setup
	$(call install_packages,sweethome3d-furniture)
	$(BIN)/ors3d demo home

test: lint
	$(call install_packages,chromium default-jre-headless espeak-ng fonts-dejavu-core iproute2 openssl sweethome3d-furniture)
	if $(BIN)/python -c 'import sys; sys.exit(sys.version_info >= (3, 13))'; then $(MAKE) test-oldest; fi
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test-oldest: .venv/oldest/installed
	PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 PYTHONPATH=$(CURDIR)/.venv/oldest $(BIN)/pytest -q -m oldest

.venv/oldest/installed: requirements/oldest.txt .venv/installed
	rm -rf $(@D)
	$(BIN)/pip install --no-deps --no-compile --target $(@D) --requirement $<
	touch $@
