#!/usr/bin/env bash
# Runs every linter over the tracked code, or over the part of it below the given paths.
# Usage: [BUILD_DIR=build] [JOBS=N] scripts/lint.sh [PATH...]
set -euo pipefail
cd "$(dirname "$0")/.."

build_dir=${BUILD_DIR:-build}
jobs=${JOBS:-$(nproc)}
tracked=$(git ls-files -- "$@")
failed=()

# Prints the tracked files whose path matches a regular expression.
files() { grep -E "$1" <<<"$tracked" || true; }

# check NAME [XARGS_OPTION...] COMMAND...: runs a linter on the files named on standard input.
check() {
  echo "lint: $1"
  xargs --no-run-if-empty --delimiter='\n' "${@:2}" || failed+=("$1")
}

# layer FOLDER LATER: fails if a file of the folder includes one from a later folder.
layer() { ! git grep -nE "#include \"($2)/" -- "$1" || failed+=("$1-layer"); }

echo "lint: layers"
layer sw 'systemc|tb|app'
layer systemc 'tb|app'
layer tb app
check clang-format clang-format-22 --dry-run --Werror < <(files '\.(h|cpp)$')
check flake8 flake8 --max-line-length 100 < <(files '\.py$')
check mypy mypy --strict --cache-dir "$build_dir/mypy" < <(files '\.py$' | grep -v '^tests/')
check shellcheck shellcheck < <(files '\.sh$|^\.ci/run$')
check generator scripts/generate.py < <(files '^rtl/description\.toml$' | sed 's/.*/--check/')
check rtl --max-args=1 scripts/lint_rtl.sh < <(files '^rtl/files\.f$' | sed 's/.*/tiny\nbase\nwide/')
[[ -z $(files '\.cpp$') ]] || scripts/prepare_tidy.py --build-dir "$build_dir"
check clang-tidy --max-procs="$jobs" --max-args=1 clang-tidy-22 -p "$build_dir/tidy" --quiet \
  < <(files '\.cpp$')

if ((${#failed[@]} > 0)); then
  echo "lint: failed: ${failed[*]}" >&2
  exit 1
fi
