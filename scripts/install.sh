# shellcheck shell=bash
# Functions that install what ./run, ./test and .ci/run need. Each says what it is about to do.

has() {
  command -v "$1" >/dev/null 2>&1
}

fail() {
  echo "error: $*" >&2
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_package WHAT APT_NAMES DNF_NAMES BREW_NAMES
# shellcheck disable=SC2086 # each list of names is split on purpose
install_package() {
  echo "Installing $1..." >&2
  if has apt-get; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $2
  elif has dnf; then
    as_root dnf install -y -q $3
  elif has brew; then
    brew install $4
  else
    fail "install $1, then run this again"
  fi >&2
}

need_rust() {
  has cargo || PATH="$HOME/.cargo/bin:$PATH"
  has cargo || fail "install Rust from https://rustup.rs, then run this again"
  has cc || install_package "a C compiler" build-essential gcc gcc
  if [ ! -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]; then
    echo "Installing Rust's WASM target..." >&2
    rustup target add wasm32-unknown-unknown ||
      fail "no WASM target; conda-forge has 'rust' and 'rust-std-wasm32-unknown-unknown' as a pair"
  fi
}

need_redis() {
  has redis-server || has valkey-server || install_package Redis redis-server valkey redis
}

need_chromium() {
  has chromium || has chromium-browser || has google-chrome ||
    install_package Chromium "chromium fonts-noto-color-emoji" chromium chromium
}

need_python() {
  python3 -c 'import venv, ensurepip' 2>/dev/null ||
    install_package Python "python3 python3-venv" python3 python
}

# need_npm_packages FOLDER
need_npm_packages() {
  has npm || install_package Node.js "nodejs npm" "nodejs npm" node
  if [ ! "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ]; then
    echo "Installing the npm packages of $1/..." >&2
    (cd "$1" && npm ci --no-audit --no-fund >&2)
  fi
}
