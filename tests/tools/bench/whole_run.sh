#!/bin/bash
# Runs overland-bench on tiny inputs, and checks what it reports. It checks no time.
# usage: whole_run.sh OVERLAND_BENCH
set -euo pipefail
bench=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

fail() { echo "FAILED: $*" >&2; exit 1; }
has() { grep -qF -- "$2" "$1" || { cat "$1" >&2; fail "$1 lacks $2"; }; }
exits() {
  local status=0
  "$bench" "${@:2}" >out 2>err || status=$?
  [ "$status" = "$1" ] || { cat err >&2; fail "status $status, not $1, for: ${*:2}"; }
}

# A map whose name is markup, with a scenario of one query: 8 cells along a row.
mkdir -p maps/deep
name='<b>&|"x'
printf 'type octile\nheight 3\nwidth 9\nmap\n.........\n..@@@@@..\n.........\n' >"maps/deep/$name.map"
printf 'version 1\n0\tx.map\t9\t3\t0\t0\t8\t0\t8\n' >"maps/deep/$name.map.scen"
exits 0 maps --edits 3 --json r.json --plot r.svg
has out '| \<b\>\&\|"x | 9 x 3 | 1 | scenario |'
has out '| \<b\>\&\|"x | 0.00 / 0.00 | 0.00 / 0.00 | 0.00 / 0.00 |'
has r.json '"name":"<b>&|\"x"'
has r.svg '>&#60;b&#62;&#38;|"x</text>'

# A bad map is named, and the others are still measured.
echo 'type octile' >maps/broken.map
exits 1 maps --edits 3
has out '- broken: '
has out '| 9 x 3 |'

exits 2 nowhere --json never.json
has err 'nowhere: no such file or folder'
[ ! -e never.json ] || fail "a refused run left a file"

# Generated maps, and growth whose worlds a second run reuses.
small=(--side 64 --queries 5 --edits 3 --worlds kept)
exits 0 "${small[@]}" --grow-to 128 --json r.json
has out '| random-64 | 64 x 64 | 5 | seed 1 |'
has out 'JPS does not apply to weighted terrain'
has out '| 5 of 5 |'
exits 0 "${small[@]}" --grow-to 256 --growth-only --json r.json
[ "$(grep -o '"baked_earlier":[a-z]*' r.json | cut -d: -f2 | xargs)" = 'true true false' ] || fail "worlds were not reused"

# A map too small for many links still gets its floors.
exits 0 "maps/deep/$name.map" --furnished --queries 3 --json r.json
has out '| 32 floors, by links |'
has r.json '"name":"100 teleporters","queries":3'
