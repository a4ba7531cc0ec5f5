#!/usr/bin/env bash
# Builds the wheel, installs it outside the checkout, and runs tests/python on it.
# Usage, from the checkout: scripts/check-wheel.sh PYTHON_ENVIRONMENT
set -euo pipefail

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The build reuses the dependencies that the tests compiled, and leaves the tests' binary alone.
export CARGO_BUILD_BUILD_DIR="$checkout/target" CARGO_TARGET_DIR="$scratch/target"
"$1/bin/maturin" build --quiet --profile dev --compatibility linux --out "$scratch"
cd "$scratch"
"$1/bin/python" -m pip install --quiet --force-reinstall --no-deps ./*.whl
"$1/bin/python" -m pytest --quiet -p no:cacheprovider "$checkout/tests/python"
