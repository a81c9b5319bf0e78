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

# Whether a text such as "5:7.0.15-1" or "Redis server v=7.0.15" names version 7 or later.
is_redis_7() {
  [[ $1 =~ ([0-9]+)\.[0-9]+\. ]] && [ "${BASH_REMATCH[1]}" -ge 7 ]
}

# Succeeds if a server on PATH is new enough, and sees to it that Parlour finds that one first.
choose_redis() {
  local server fit="" too_old="" links=${XDG_CACHE_HOME:-$HOME/.cache}/parlour/bin
  while read -r server; do
    if is_redis_7 "$("$server" --version)"; then fit=${fit:-$server}; else too_old=$server; fi
  done < <(type -ap redis-server valkey-server)
  if [ -n "$fit" ] && [ -n "$too_old" ] && [ "$fit" != "$links/redis-server" ]; then
    mkdir -p "$links"
    ln -sf "$fit" "$links/redis-server"
    PATH=$links:$PATH
  fi
  [ -n "$fit" ]
}

# The first of apt's Redis and Valkey packages that is new enough. Ubuntu 22.04's Redis is not.
apt_redis_package() {
  local package
  as_root apt-get update -qq >&2
  for package in redis-server valkey-server; do
    if is_redis_7 "$(LC_ALL=C apt-cache policy "$package" | grep Candidate:)"; then
      echo "$package"
      return
    fi
  done
}

need_redis() {
  local package
  choose_redis && return
  if has apt-get; then
    package=$(apt_redis_package)
    [ -z "$package" ] || install_package Redis "$package" "" ""
  elif has dnf || has brew; then
    install_package Redis "" valkey valkey
  fi
  choose_redis || fail "Parlour needs Redis 7.0 or later, or Valkey, and this system offers neither.
On Ubuntu or Debian, these commands install it from Redis's own repository:

  sudo curl -fsSL https://packages.redis.io/gpg -o /usr/share/keyrings/redis.asc
  echo \"deb [signed-by=/usr/share/keyrings/redis.asc] https://packages.redis.io/deb \$(lsb_release -cs) main\" |
    sudo tee /etc/apt/sources.list.d/redis.list
  sudo apt-get update && sudo apt-get install redis-server

Or put conda-forge's redis-server on PATH, or pass --redis-url to use one that is already running.
Then run this again."
}

# Whether apt offers a package.
apt_has() {
  has apt-get || return 1
  as_root apt-get update -qq >&2
  LC_ALL=C apt-cache policy "$1" | grep 'Candidate: [0-9]' >/dev/null
}

# The headless shell is preferred, because the tests run a little faster in it.
need_chromium() {
  has chromium-headless-shell && return
  if apt_has chromium-headless-shell; then
    install_package Chromium "chromium-headless-shell fonts-noto-color-emoji" "" ""
  elif ! has chromium && ! has chromium-browser && ! has google-chrome; then
    install_package Chromium "chromium fonts-noto-color-emoji" chromium chromium
  fi
}

# Only apt has WebKit's driver as a package. Without it, the WebKit tests say that they were skipped.
want_webkit() {
  has WebKitWebDriver && has Xvfb && return
  if apt_has webkit2gtk-driver; then install_package WebKit "webkit2gtk-driver xvfb" "" ""; fi
}

need_python() {
  python3 -c 'import venv, ensurepip' 2>/dev/null ||
    install_package Python "python3 python3-venv" python3 python
}

# need_npm_packages FOLDER
need_npm_packages() {
  has npm || install_package Node.js "nodejs npm" "nodejs npm" node
  [[ $(node --version) =~ ^v([0-9]+) ]] && [ "${BASH_REMATCH[1]}" -lt 20 ] &&
    fail "the tests need Node.js 20 or later, from https://nodejs.org; this is $(node --version)"
  if [ ! "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ]; then
    echo "Installing the npm packages of $1/..." >&2
    (cd "$1" && npm ci --no-audit --no-fund >&2)
  fi
}
