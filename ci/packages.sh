# shellcheck shell=bash
# Installs missing Debian or Ubuntu packages. Sourced by ci/test and examples/quickstart.

# shellcheck disable=SC2034 # Read by the scripts that source this one.
build_packages=(gcc libc6-dev make cmake pkg-config libgmp-dev libjansson-dev libxxhash-dev
    libsodium-dev)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# A name that ends in "?" is skipped on a release that has no such package.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "$0: this is not Debian or Ubuntu. Install the equivalents of these packages," \
            "then pass --no-install: ${*%\?}" >&2
        return 2
    fi
    local name missing=() wanted=()
    for name; do
        is_installed "${name%\?}" || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    as_root apt-get update -qq
    for name in "${missing[@]}"; do
        if [[ $name != *\? || -n $(apt-cache madison "${name%\?}") ]]; then
            wanted+=("${name%\?}")
        fi
    done
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${wanted[@]}"
}
