#!/bin/bash
# Uses the viewer as a person would, with real mouse and key events, and checks its answers and its pixels.
# usage: drive.sh OVERLAND        (overland-viewer must be beside it)
set -euo pipefail
overland=$(realpath "$1")
# shellcheck source=tests/tools/viewer/display.sh
source "$(dirname "$0")/display.sh"
data=$(realpath "$(dirname "$0")/../../../data")
work=$(mktemp -d)
trap 'stop_display; rm -r "$work"' EXIT
cd "$work"

# A wall down the middle, with a gap of one cell in row 50 and one of five cells from row 90.
awk 'BEGIN { print "type octile\nheight 100\nwidth 200\nmap"
  for (y = 0; y < 100; y++) {
    for (x = 0; x < 200; x++) printf "%s", (x == 100 && y != 50 && (y < 90 || y > 94)) ? "@" : "."
    print "" } }' >wall.map
echo '{"profiles":[{"name":"tank","size":3}]}' >profiles.json
"$overland" bake wall.map --profiles profiles.json -o wall.world >/dev/null
cost_of() { "$overland" path wall.world --from 20,50 --to 180,50 --json "$@" | grep -oE '"cost":[^,]*' | cut -d: -f2; }
route_colour=e11d74

start_display
open_viewer wall.world --save wall.save
await hides 60 20 "$(colour_at 60 -20)"
ground=$(colour_at 60 20)

echo "a route, for each profile and algorithm"
click 1 20 50
click 3 180 50
await is cost 160
await shows 60 50 $route_colour
xdotool key p
await is cost "$(cost_of --profile tank)"
await shows 60 50 "$ground"
xdotool key p a a
await is algorithm astar
await is cost 160

echo "overlays"
xdotool key 2 3 4 5 6 7
for count in entrances region_tiles resident_pages trace_tiles arrows clearance_tiles; do await above $count 0; done
await hides 60 20 "$ground"
xdotool key 2 3 4 5 6 7 shift+a shift+a
await is algorithm hierarchy
await shows 60 20 "$ground"

echo "painting, repair and undo"
xdotool mousemove 200 20 click 1 # the panel's Brush button
await is tool brush
drag 100 40 100 60
await above cost 160
await hides 98 42 "$ground"
drag 100 85 100 99
await is status unreachable
xdotool key ctrl+z
await is status found
detour=$(field cost)

echo "a crowd"
xdotool key r
drag 180 50 60 50
await is goal '[60,50,0]'
xdotool key c
await is arrived 500

echo "pan and zoom"
point_at 60 20
xdotool click --repeat 3 --delay 1 4
await above scale 5.9
before=$(field x)
drag 100 30 70 30
await above x "$(awk -v x="$before" 'BEGIN { print x + 29 }')"
xdotool key f
await is x 100
is errors '[]' || fail "the viewer shows an error"

echo "quitting saves the edits"
close_viewer
[ "$(cost_of --save wall.save)" = "$detour" ] || fail "the save does not hold the wall"

echo "a route between two floors"
open_viewer "$data/house.obj"
click 1 24 26
xdotool key l
click 3 38 8
await is goal '[38,8,1]'
is status found || fail "no route up the stairs"
await above seams 0
close_viewer

echo "a thin wall"
{ seq -f 'wall %g 19 south' 40 80; echo commit; echo save; } | "$overland" run wall.world --save fence.save >/dev/null
open_viewer wall.world --save fence.save
await is thin_walls 1
close_viewer

echo "refusals"
refuses() {
  local status=0
  env -u DISPLAY "$overland" view "${@:2}" 2>errors || status=$?
  [ $status = 2 ] && grep -q "$1" errors || fail "status $status for: ${*:2}"
}
refuses 'there is no display' wall.world
refuses 'nowhere/wall.save' wall.world --save nowhere/wall.save
