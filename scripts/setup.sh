# shellcheck shell=bash
# Sourced by run, test and .ci/run: finds or installs packages, and builds. Prints only to stderr.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

program_packages=(g++ make cmake libtbb-dev libhwy-dev libcli11-dev libspdlog-dev libfmt-dev
  nlohmann-json3-dev zlib1g-dev libssl-dev)
# shellcheck disable=SC2034  # for the scripts that source this one
test_packages=("${program_packages[@]}" libgtest-dev libbenchmark-dev python3 git pkg-config time)
# Without these, the tests of the .deb, of older CPUs, of MPI, of rsync, of plots, of pip
# and of the cost of many files are left out.
# shellcheck disable=SC2034
optional_packages=(dpkg-dev file qemu-user libopenmpi-dev openmpi-bin iproute2 rsync patchelf valgrind
  python3-matplotlib python3-pip python3-setuptools python3-wheel python3-tqdm)

# Whether a conda environment made from scripts/environment.yml is active.
in_conda() {
  [[ -n ${CONDA_PREFIX:-} && -e $CONDA_PREFIX/include/hwy/highway.h ]]
}

# install_packages PACKAGE...
install_packages() {
  if in_conda; then return; fi
  if ! command -v dpkg-query >/dev/null; then
    echo "nqueens: no apt here; the build needs the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  if ((${#missing[@]} == 0)); then return; fi

  if ((EUID != 0)); then
    as_root=(sudo)
    [[ -t 2 ]] || as_root+=(--non-interactive)
  fi
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  echo "nqueens: installing ${missing[*]}" >&2
  if ! { "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "${missing[@]}"; } </dev/null >&2; then
    echo "nqueens: cannot install these missing packages: ${missing[*]}" >&2
    echo "nqueens: without root, use the conda environment in scripts/environment.yml" >&2
    exit 1
  fi
}

# Passes a build's output through, and on a terminal shows its latest step.
show_progress() {
  local line shown=''
  while IFS= read -r line; do
    printf '%s\n' "$line"
    if [[ -t 2 && $line =~ ^(\[[^]]*\])\ Building.*/([^/]*)\.o ]]; then
      printf '\r\033[Knqueens: building %s %s' "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}" >&2
      shown=yes
    fi
  done
  if [[ -n $shown ]]; then printf '\r\033[K' >&2; fi
}

# Prints all that decides whether a build has GPU code, so that a change in it shows.
describe_cuda() {
  local nvcc
  echo "${NQUEENS_CUDA:-AUTO}"
  for nvcc in {"${CUDAToolkit_ROOT:-}","${CUDA_PATH:-}",/usr/local/cuda*}/bin/nvcc "$(command -v nvcc)"; do
    if [[ -x $nvcc ]]; then stat -L -c '%n %Y' "$nvcc"; fi
  done
}

# configure CMAKE OPTION...: configures build_dir, and forgets any CUDA toolkit that it found before.
configure() {
  local log=$build_dir/build.log
  if ! cmake -S "$root" -B "$build_dir" -U 'CUDA*' "$@" >"$log" 2>&1; then
    grep -o 'nqueens needs .*' "$log" >&2 || cat "$log" >&2
    exit 1
  fi
  describe_cuda >"$build_dir/cuda"
}

# build PRESET [CMAKE OPTION...]: brings a preset's build up to date, and sets build_dir.
# Away from a terminal it is silent unless it fails or starts from nothing.
build() {
  local preset=$1 log target=all
  shift
  build_dir=$root/build/$preset
  # The program is part of the release build, and takes that as it finds it.
  if [[ $preset == program ]]; then build_dir=$root/build/release target=nqueens_program; fi
  if in_conda; then
    build_dir+=-conda
    set -- "$@" "-DCMAKE_PREFIX_PATH=$CONDA_PREFIX"
  fi
  [[ -d $build_dir ]] || echo "nqueens: building in $build_dir; this takes a few minutes, once" >&2
  mkdir -p "$build_dir"
  log=$build_dir/build.log
  (
    # Several runs may start at once, as the shards of one count do.
    flock 9
    set -o pipefail
    configured=$(cat "$build_dir/configured" 2>/dev/null) || true
    if [[ -z $configured || ($preset != program && $configured != "$preset $*") ]]; then
      configure --preset "$preset" "$@"
      echo "$preset $*" >"$build_dir/configured"
    elif [[ $preset != sanitize && $(describe_cuda) != "$(cat "$build_dir/cuda" 2>/dev/null)" ]]; then
      configure "-DNQUEENS_CUDA=${NQUEENS_CUDA:-AUTO}"
    fi
    cmake --build "$build_dir" --target "$target" --parallel "$(nproc)" 2>&1 | show_progress >"$log" ||
      { cat "$log" >&2; exit 1; }
  ) </dev/null 9>"$build_dir/lock"
}
