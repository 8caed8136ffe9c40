PYTHON ?= python3
BIN := .venv/bin
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
LIBRARIES := python3-venv libegl1 libgl1 libgomp1 libportaudio2 libusb-1.0-0
BUILD_INPUTS := setup.py pyproject.toml CMakeLists.txt requirements/base.txt requirements/ros.txt \
	requirements/pinned.txt $(wildcard action/* msg/* srv/* cmake/* compat/*/*/*)

# Installs those of the Debian packages $(1) that are missing.
define install_packages
@missing=$$(for package in $(1); do \
  dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || echo $$package; done); \
if [ -n "$$missing" ]; then $(SUDO) apt-get update && \
  $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $$missing; fi
endef

.PHONY: setup setup-robot demo test lint test-numpy1 libraries

setup: .venv/installed

libraries:
	$(call install_packages,$(LIBRARIES) python3-dev g++)

.venv/installed: $(BUILD_INPUTS) | libraries
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint requirements/pinned.txt --editable '.[test]'
	touch $@

# For a robot with its own ROS: no ROS wheels, its torch stays, and so does its NumPy's major version,
# which its message libraries were built for. Humble's NumPy 1.21 itself is too old. The newest
# transformers turn off a torch before 2.6, such as JetPack 6.1's.
setup-robot:
	$(call install_packages,$(LIBRARIES))
	$(PYTHON) -m venv --system-site-packages .venv-robot
	.venv-robot/bin/pip list --format freeze | \
	  sed -nE 's/^(numpy==[0-9]+)\..*/\1.*/p; /^torch==/p' > .venv-robot/kept.txt
	if grep -q '^torch==2\.[45]\.' .venv-robot/kept.txt; then echo 'transformers<5' >> .venv-robot/kept.txt; fi
	.venv-robot/bin/pip install --constraint .venv-robot/kept.txt --requirement requirements/base.txt
	@echo 'Now, in the workspace: colcon build --cmake-args -DPython3_EXECUTABLE=$(CURDIR)/.venv-robot/bin/python'

demo: setup
	$(call install_packages,sweethome3d-furniture)
	$(BIN)/ors3d demo home

test: lint
	$(call install_packages,chromium default-jre-headless espeak-ng fonts-dejavu-core iproute2 openssl sweethome3d-furniture)
	$(MAKE) test-numpy1
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test-numpy1: .venv/numpy1/installed
	PYTHONPATH=$(CURDIR)/.venv/numpy1 $(BIN)/pytest -q -m numpy1

.venv/numpy1/installed: requirements/numpy1.txt .venv/installed
	$(BIN)/pip install --upgrade --no-warn-conflicts --target $(@D) --requirement $<
	touch $@
