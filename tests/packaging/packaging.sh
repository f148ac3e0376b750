#!/bin/bash
# Builds a fresh clone of the last commit, installs and packs it, and deletes the clone and its
# build. Each of the three trees must then prove, verify and serve other programs from a new place.
# Usage: packaging.sh REPOSITORY
set -euo pipefail
source=$1 consumer=$1/tests/packaging/consumer fixture=$1/tests/fixtures/groth16/range_check
key=$fixture/circuit.zkey witness=$fixture/witness.wtns
[[ -e $source/.git ]] && command -v dpkg-shlibdeps || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND"' ERR
set -E
cd "$work"
unset "${!SNARKPLUG_@}" LD_LIBRARY_PATH

git clone --quiet "file://$source" clone
cmake -S clone -B build >/dev/null
cmake --build build --parallel "${JOBS:-$(nproc)}" >/dev/null
cmake --install build --prefix installed >/dev/null
[[ -z $(find installed -name '*rapidsnark*' -o -name 'prover*' -o -name 'verifier*') ]]
cmake --install build --prefix installed --component rapidsnark >/dev/null
cpack --config build/CPackConfig.cmake -B packages
rm -rf clone build

mv installed moved
for package in packages/*.deb; do
    dpkg-deb --extract "$package" deb
done
depends=$(dpkg-deb --field packages/snarkplug_*.deb Depends)
[[ $depends == *libc6* && $depends == *libjansson* && $depends != *mpi* ]]
[[ $depends != *microhttpd* ]]
[[ $(dpkg-deb --contents packages/snarkplug_*.deb) != *rapidsnark* ]]
mkdir archive
tar -xf packages/*.tar.gz -C archive --strip-components=1

# Checks the proof on standard input.
verify() {
    "$prefix/bin/snarkplug" verify "$fixture/verification_key.json" "$fixture/public.json" /dev/stdin
}

check_commands() {
    "$prefix/bin/snarkplug" prove "$key" "$witness" proof.json public.json
    verify <proof.json
    "$prefix/bin/prover" "$key" "$witness" proof.json public.json
    "$prefix/bin/verifier" "$fixture/verification_key.json" public.json proof.json
    [[ -s $prefix/share/man/man1/snarkplug.1 || -s $prefix/share/man/man1/snarkplug.1.gz ]]
    [[ -s $prefix/share/doc/snarkplug/examples/minimal_host.c ]]
}

check_cmake() {
    rm -rf user
    cmake -S "$consumer" -B user -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
    cmake --build user >/dev/null
    user/native "$key" "$witness" | verify
    user/rapidsnark "$key" <"$witness" | verify
    SNARKPLUG_PLUGIN_PATH=$(pkg-config --variable=plugindir snarkplug) \
        user/rapidsnark_static "$key" <"$witness" | verify
}

check_pkg_config() {
    local flags libdir
    libdir=$(pkg-config --variable=libdir snarkplug)
    read -ra flags < <(pkg-config --cflags --libs snarkplug splug)
    cc "$consumer/native.c" "${flags[@]}" -o native
    [[ $(readelf --dynamic native) == *'[libsnarkplug.so.1]'* ]]
    LD_LIBRARY_PATH=$libdir ./native "$key" "$witness" | verify
    read -ra flags < <(pkg-config --cflags --libs rapidsnark)
    cc "$consumer/drop_in.c" "${flags[@]}" -o drop_in
    LD_LIBRARY_PATH=$libdir ./drop_in "$key" <"$witness" | verify
}

for prefix in "$work"/{moved,deb/usr,archive}; do
    echo "== $prefix"
    PKG_CONFIG_PATH=$(find "$prefix" -name pkgconfig)
    export PKG_CONFIG_PATH
    check_commands
    check_cmake
    check_pkg_config
done
