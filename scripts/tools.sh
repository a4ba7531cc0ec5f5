# shellcheck shell=bash
# Installs what ./dev needs, in a cache outside the checkout so that a fresh clone reuses it.

CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/evenhand"
WASM=wasm32-unknown-unknown
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121

PATH="$PWD/node_modules/.bin:$CACHE/tools/bin:$CACHE/conda/bin:$CACHE/npm/node_modules/.bin:$PATH"

say() { printf '\n== %s\n' "$*" >&2; }
fail() { printf '%s\n' "$*" >&2; exit 1; }
run() { say "$*"; "$@"; }
has() { command -v "$1" >/dev/null; }
has_version() { has "$1" && [[ "$("$1" --version) " == *" $2 "* ]]; }

# Fails without micromamba, or when it cannot supply the packages.
from_conda() {
  has micromamba || return 1
  local action=create
  [[ -d $CACHE/conda/conda-meta ]] && action=install
  run micromamba "$action" --yes --quiet --prefix "$CACHE/conda" --channel conda-forge "$@"
}

# Only for root, as in a container: ./dev never calls sudo.
from_apt() {
  has apt-get && ((EUID == 0)) && run apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive run apt-get install -qq --yes --no-install-recommends "$@"
}

# An unoptimised tool compiles several times sooner, and is fast enough.
from_cargo() {
  CARGO_PROFILE_DEV_DEBUG=false run cargo install --debug --force --root "$CACHE/tools" "$@"
}

need_wasm_target() {
  has cargo || fail "Evenhand needs Rust 1.95 or later: https://rustup.rs"
  [[ -d $(rustc --print target-libdir --target "$WASM") ]] || run rustup target add "$WASM"
}

need_rust_parts() {
  need_wasm_target
  cargo fmt --version &>/dev/null || run rustup component add rustfmt
  cargo clippy --version &>/dev/null || run rustup component add clippy
}

need_node() {
  has npm || fail "Evenhand's build needs Node.js 20 or later: https://nodejs.org"
}

need_web_tools() {
  need_wasm_target
  need_node
  has_version trunk "$TRUNK_VERSION" || from_conda "trunk=$TRUNK_VERSION" ||
    from_cargo trunk --version "$TRUNK_VERSION" --locked
  has_version wasm-opt "$BINARYEN_VERSION" || from_conda "binaryen=$BINARYEN_VERSION" ||
    run npm install --prefix "$CACHE/npm" --no-audit --no-fund "binaryen@$BINARYEN_VERSION.0.0"
  local bindgen
  bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  has_version wasm-bindgen "$bindgen" ||
    from_cargo wasm-bindgen-cli --version "$bindgen" --bin wasm-bindgen
  hash -r
}

need_node_modules() {
  need_node
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || run npm ci --no-audit --no-fund
}

has_python() {
  python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

# Fills the environment named $1 from the requirements file $2. Fails if Python cannot be had.
need_python_packages() {
  local environment="$CACHE/$1"
  cmp -s "$2" "$environment/requirements.txt" && [[ -x $environment/bin/python ]] && return
  has_python || from_conda python=3.11 || from_apt python3-venv || return 1
  hash -r
  has_python || return 1
  if ! { run python3 -m venv --clear "$environment" &&
    run "$environment/bin/python" -m pip install --quiet --requirement "$2"; }; then
    fail "Could not install the packages in $2."
  fi
  cp "$2" "$environment/requirements.txt"
}

need_python_linters() {
  need_python_packages linters scripts/requirements.txt && PATH="$CACHE/linters/bin:$PATH"
}

need_linter() {
  has "$1" || from_conda "$1" ||
    { [[ -x $CACHE/linters/bin/pip ]] && run "$CACHE/linters/bin/pip" install --quiet "$1-py"; }
}

need_chromium() {
  need_node_modules
  [[ -n ${CHROMIUM:-} ]] || has chromium || has chromium-browser || has google-chrome ||
    from_apt chromium || run playwright install chromium
}

need_browsers() {
  need_chromium
  if ! { [[ -n ${FIREFOX:-} ]] || has firefox-esr || has firefox || from_apt firefox-esr; }; then
    FIREFOX=$(run browsers install firefox@stable --path "$CACHE/browsers" | cut -d ' ' -f 2-)
    export FIREFOX
  fi
}
