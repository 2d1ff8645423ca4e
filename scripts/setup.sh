# shellcheck shell=bash
# Shared by the scripts here: installs the Debian packages that are missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

build_packages=(
  g++ cmake ninja-build pkg-config protobuf-compiler
  libboost1.81-dev libboost-url1.81-dev libcbor-dev libcli11-dev libedit-dev libexpected-dev libfmt-dev
  libprotobuf-dev libsodium-dev libspdlog-dev libsqlite3-dev libsqlitecpp-dev libtomlplusplus-dev libutf8proc-dev
  zlib1g-dev libboost-json1.81-dev libpng-dev libturbojpeg0-dev libwebp-dev
  libcairo2-dev fonts-dejavu-core
  libcurl4-openssl-dev libgmime-3.0-dev libxml2-dev libqrencode-dev libssl-dev
)

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$*"
  exit 1
}

# install_missing PACKAGE...
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    say "This is not Debian, so nothing is installed for you. The build needs the equivalents of: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  local as_root=()
  if ((EUID == 0)); then
    say "Installing: ${missing[*]}"
  elif command -v sudo >/dev/null; then
    say "These packages are missing, and sudo will be used to install them and for nothing else: ${missing[*]}"
    as_root=(sudo)
  else
    die "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}"
  fi
  "${as_root[@]}" apt-get update -qq || say "The package lists could not be refreshed; trying with those at hand."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends --no-remove "${missing[@]}" >&2 ||
    die "They could not be installed without removing something, or at all. (Boost 1.81's headers replace 1.74's.)
To decide for yourself, run as root: apt-get install ${missing[*]}"
}

# One compiler for each core, unless memory is short: the largest files take about 1.5 GB each.
jobs_to_run() {
  local cores by_memory
  cores=$(nproc)
  by_memory=$(awk '/^MemTotal/ { print int($2 / 1500000) }' /proc/meminfo 2>/dev/null || echo "$cores")
  echo $((by_memory < 1 ? 1 : by_memory < cores ? by_memory : cores))
}

# build_targets TARGET... builds in release mode; with_tests=ON or with_bench=ON makes those targets too.
build_targets() {
  local werror=OFF output
  [[ -z ${CI:-} ]] || werror=ON
  output=$(cmake -S "$root" -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON \
    -DSTARSHELL_TESTS="${with_tests:-OFF}" -DSTARSHELL_BENCH="${with_bench:-OFF}" \
    -DSTARSHELL_WERROR=$werror 2>&1) || die "$output"
  [[ -x $build/bin/starshell ]] || say "Building. The first time takes a few minutes."
  cmake --build "$build" --parallel "$(jobs_to_run)" --target "$@" >&2
}

# build_web_client build|all leaves the browser client in client-web/dist, from where it is compiled into the server.
# With "all", its tools for tests and linting are installed too.
build_web_client() {
  local web=$root/client-web wanted=$1 omit=()
  command -v npm >/dev/null || install_missing nodejs npm
  local stamp=$web/node_modules/.installed-for
  if [[ ! $stamp -nt $web/package-lock.json || ($wanted == all && $(<"$stamp") != all) ]]; then
    [[ $wanted == all ]] || omit=(--omit=dev)
    (cd "$web" && npm ci --no-audit --no-fund --ignore-scripts --loglevel=error "${omit[@]}" >&2) || return
    echo "$wanted" >"$stamp"
  fi
  local built=$web/dist/index.html
  if [[ ! -f $built || -n $(find "$web" "$root/proto" -name node_modules -prune -o -name dist -prune -o -name gen -prune \
    -o -type f -newer "$built" -print -quit) ]]; then
    (cd "$web" && npm run --silent build >&2) && touch "$built"
  fi
}

build_programs() {
  install_missing "${build_packages[@]}"
  if [[ ${STARSHELL_WEB:-yes} != no ]]; then
    (build_web_client build) || say "The browser client could not be built. Everything else works without it."
  fi
  build_targets starshell-server starshell
}
