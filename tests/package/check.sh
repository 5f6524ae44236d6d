#!/bin/bash
# Uses spotlit as its users get it, outside the checkout and without changing the system.
# Usage: tests/package/check.sh BUILD_FOLDER [deb] [find_package] [fetch_content]
# The folder holds a finished Release build with GL. With no steps named, all three run.
set -euo pipefail

source=$(realpath "$(dirname "$0")/../..")
build=$(realpath "${1:?name the build folder}")
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "package check: $*" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  "$@" > "$work/log" 2>&1 || { cat "$work/log" >&2; fail "failed: $*"; }
}

# Builds and runs the sample program and the README's first C++ example.
build_consumer() {
  local name=$1
  shift
  cp -r "$source/tests/package/consumer" "$name"
  awk '/^```cpp/ { inside = 1; next } inside && /^```/ { exit } inside' "$source/README.md" \
    > "$name/readme.cpp"
  [ -s "$name/readme.cpp" ] || fail "the README has no C++ example"
  quietly cmake -S "$name" -B "$name/build" "$@"
  quietly cmake --build "$name/build" --parallel "$(nproc)"
  (cd "$name" && quietly build/consumer)
}

check_links() {
  local page link
  for page in "$1"/*.md "$1"/docs/*.md; do
    for link in $(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page"); do
      [ -e "$(dirname "$page")/$link" ] || fail "$page links to $link, which is not installed"
    done
  done
}

check_deb() {
  quietly cpack --config "$build/CPackConfig.cmake" -B packages
  local deb=(packages/spotlit_*.deb) depends
  depends=$(dpkg-deb --field "${deb[0]}" Depends)
  for package in libc6 libisal2 libegl1 libgl1-mesa-dri; do
    grep -qw "$package" <<< "$depends" || fail "the .deb does not depend on $package"
  done
  dpkg-deb --extract "${deb[0]}" root

  local spotlit=root/usr/bin/spotlit data=root/usr/share/spotlit
  [ -s $data/schema/scene.schema.json ] || fail "the .deb has no schema"
  check_links root/usr/share/doc/spotlit
  for scene in "$data"/examples/*.yaml; do
    quietly $spotlit render "$scene" --frames 0:0 -o picture.png
  done
  quietly $spotlit spotlight picture.png -o lit.png
  quietly $spotlit validate
  local effects=("$data"/effects/*/*spot*.effect)
  quietly $spotlit validate --shader "${effects[0]}"
  build_consumer from_deb -DCMAKE_PREFIX_PATH="$work/root/usr"
}

check_find_package() {
  quietly cmake --install "$build" --prefix "$work/first place"
  mv "first place" "moved prefix"
  if grep -rlF -e "$source/" -e "$build/" "moved prefix" --include='*.cmake'; then
    fail "the installed package points into the checkout"
  fi
  quietly "moved prefix/bin/spotlit" --version
  build_consumer installed -DCMAKE_PREFIX_PATH="$work/moved prefix"
}

check_fetch_content() {
  # A repository of its own, so that changes not yet committed are checked too.
  mkdir origin
  cp -r "$source"/{CMakeLists.txt,cmake,include,src,tests,bench} origin
  quietly git -C origin init --initial-branch=main
  quietly git -C origin add --all
  quietly git -C origin -c user.name=check -c user.email= -c commit.gpgsign=false commit -m Snapshot
  build_consumer fetched -DSPOTLIT_URL="file://$work/origin" -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_{GTest,benchmark,CLI11}=ON
}

[ $# -gt 0 ] || set -- deb find_package fetch_content
for step in "$@"; do
  SECONDS=0
  "check_$step"
  echo "package check: $step passed in $SECONDS s"
done
