# shellcheck shell=bash
# Runs the viewer on a virtual display of its own, and gives a script its hands and eyes. Source it in a scratch
# folder, with `overland` naming the program, and call `stop_display` on exit.

width=${width:-840} height=${height:-540}
patience=120 # seconds; only a failing run waits this long
display_pid='' viewer_pid=''

fail() {
  echo "FAILED: $*" >&2
  tail -n 3 states errors >&2
  exit 1
}

await() {
  local deadline=$((SECONDS + patience))
  until "$@"; do
    [ -z "$viewer_pid" ] || kill -0 "$viewer_pid" 2>/dev/null || fail "the viewer ended before: $*"
    [ $SECONDS -lt $deadline ] || fail "never happened: $*"
    sleep 0.05
  done
}

start_display() {
  touch states errors
  Xvfb -displayfd 3 -screen 0 "${width}x${height}x24" -fbdir . -nolisten tcp -noreset 3>display 2>errors &
  display_pid=$!
  await test -s display
  DISPLAY=:$(cat display)
  export DISPLAY SDL_VIDEODRIVER=x11 LIBGL_ALWAYS_SOFTWARE=1
}

stop_display() {
  for pid in $viewer_pid $display_pid; do
    kill "$pid" 2>/dev/null || true
    wait "$pid" || true
  done
}

open_viewer() {
  : >states
  "${overland:?}" view "$@" --window "${width}x${height}" --report >>states 2>errors &
  viewer_pid=$!
  await test -s states
  # There is no window manager to give it the keyboard.
  xdotool windowfocus --sync "$(xdotool search --onlyvisible --name ' - overland$')"
}

close_viewer() {
  xdotool key ctrl+q
  local deadline=$((SECONDS + patience))
  while kill -0 "$viewer_pid" 2>/dev/null; do
    [ $SECONDS -lt $deadline ] || fail "the viewer does not quit"
    sleep 0.05
  done
  wait "$viewer_pid" || fail "the viewer ended with status $?"
  viewer_pid=''
}

# One field of the last state reported.
field() { tail -n 1 states | grep -oE "\"$1\":(\[[^]]*\]|[^,}]*)" | cut -d: -f2- | tr -d '"'; }
is() { [ "$(field "$1")" = "$2" ]; }
above() { awk -v value="$(field "$1")" -v bound="$2" 'BEGIN { exit !(value + 0 > bound + 0) }'; }

# The pixel at the centre of a cell. The panel is 280 pixels wide, and the status bar 28 high.
pixel_of() {
  awk -v x="$1" -v y="$2" -v left="$(field x)" -v top="$(field y)" -v scale="$(field scale)" -v w="$width" -v h="$height" \
    'BEGIN { printf "%.0f %.0f\n", (280 + w) / 2 + (x + 0.5 - left) * scale, (h - 28) / 2 + (y + 0.5 - top) * scale }'
}
point_at() {
  local x y
  read -r x y < <(pixel_of "$1" "$2")
  xdotool mousemove "$x" "$y"
}
click() { point_at "$2" "$3" && xdotool click "$1"; }
drag() {
  local x y
  read -r x y < <(pixel_of "$3" "$4")
  point_at "$1" "$2"
  xdotool mousedown 1 mousemove "$x" "$y" mouseup 1
}

# The colour on the screen at a cell, as rrggbb. The display's file ends with its pixels.
colour_at() {
  local x y
  read -r x y < <(pixel_of "$1" "$2")
  local from_end=$((4 * (width * height - y * width - x)))
  od -An -tx4 -N4 -j $(($(wc -c <Xvfb_screen0) - from_end)) Xvfb_screen0 | cut -c4-
}
shows() { [ "$(colour_at "$1" "$2")" = "$3" ]; }
hides() { ! shows "$@"; }
