# shellcheck shell=bash
# Shared by scripts/sanitize and scripts/fuzz: the builds with clang's sanitizers.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

sanitizer_packages=("${build_packages[@]}" libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev
  clang-19 libclang-rt-19-dev llvm-19 mold)

# build_sanitized address|thread TARGET... builds in build/address or build/thread.
build_sanitized() {
  local kind=$1 output
  shift
  install_missing "${sanitizer_packages[@]}"
  output=$(cmake -S "$root" -B "$build/$kind" -G Ninja -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Sanitize \
    -DCMAKE_UNITY_BUILD=ON -DSTARSHELL_TESTS=ON -DSTARSHELL_SANITIZE="$kind" 2>&1) || die "$output"
  cmake --build "$build/$kind" --parallel "$(jobs_to_run)" --target "$@" >&2
}

# Tests of memory limits need to know: a sanitizer reserves terabytes of addresses.
export STARSHELL_SANITIZED=yes
