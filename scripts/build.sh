# shellcheck shell=bash
# Builds Parlour, and says how far the build has got.

count_names() {
  cut -d ' ' -f 1,2 | sort -u | wc -l
}

# The crates of the server, and those of the pages.
count_crates() {
  local list=(cargo tree --locked --edges no-dev --prefix none)
  local server pages
  server=$("${list[@]}" --package parlour | count_names)
  pages=$("${list[@]}" --package parlour-frontend --target wasm32-unknown-unknown | count_names)
  echo $((server + pages))
}

# Turns cargo's verbose output into a line every few seconds. Warnings and errors pass through.
show_progress() {
  local total=$1 started=0 shown_at=-5 line verb crate
  SECONDS=0
  while IFS= read -r line; do
    read -r verb crate _ <<<"$line"
    case $verb in
      Fresh) started=$((started + 1)) ;;
      Compiling)
        started=$((started + 1))
        if ((SECONDS >= shown_at + 5 || started == total)); then
          shown_at=$SECONDS
          printf '%3d:%02d  crate %d of %d: %s\n' \
            $((SECONDS / 60)) $((SECONDS % 60)) "$started" "$total" "$crate"
        fi
        ;;
      Blocking | Running | Dirty | Finished) ;;
      *) printf '%s\n' "$line" ;;
    esac
  done
}

# The command that server/build/bundle.rs runs, which then finds the work done. Started early, its
# last step, which can use only one core, runs beside the server's crates.
build_pages() {
  local profile=wasm-release
  [[ $1 != dev ]] || profile=dev
  cargo rustc --locked --package parlour-frontend --target wasm32-unknown-unknown \
    --profile "$profile" --target-dir "${CARGO_TARGET_DIR:-target}/frontend" -- -Clink-arg=--emit-relocs
}

build() {
  local total
  total=$(count_crates)
  echo "Building Parlour ($1). The first build takes a few minutes." >&2
  (
    export CARGO_TERM_VERBOSE=true CARGO_TERM_COLOR=never
    # Not a background job, which would ignore Ctrl-C. A failure shows in the server's build too.
    { build_pages "$1" >&2 || true; } | cargo build --locked --profile "$1"
  ) 2>&1 | show_progress "$total" >&2
}
