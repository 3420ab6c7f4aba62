#!/bin/bash
# Runs the Windows build under Wine, on a private display: the tests that depend on the system, and the
# demo, which must agree with Linux's on every scene's hash and on saves.
# With arguments, it passes those to go test and does nothing else.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build display test cross wine
if [ -z "${THRONG_WINE:-}" ]; then
	scratch=$(mktemp -d)
	trap 'rm -rf "$scratch"' EXIT
	THRONG_WINE=$scratch xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24 -noreset' scripts/wine.sh "$@"
	exit
fi
scratch=$THRONG_WINE

# The overrides keep Wine from offering downloads, and from adding to the user's menus. With no debugger,
# a crash ends the run rather than waiting in a dialog. With no sound driver, a test is never heard.
export WINEPREFIX=$scratch/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe,winepulse.drv,winealsa.drv='
unset WAYLAND_DISPLAY

windows() (
	. scripts/mingw.sh
	"$@"
)

start_wine() {
	XDG_CONFIG_HOME=$scratch XDG_CACHE_HOME=$scratch openbox --sm-disable >/dev/null 2>&1 &
	trap 'wineserver -k; wineserver -w' EXIT # openbox ends with the display
	mkdir "$WINEPREFIX"
	wineserver -p >/dev/null 2>&1
	wineboot --init >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && exit 1; }
	# Go needs this library at start. Windows has it, and Wine does from version 9.
	local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
	[ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<-'END'
		#include <windows.h>
		#include <ntsecapi.h>
		__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *to, SIZE_T size) { return RtlGenRandom(to, size); }
	END
}

# Wine 8 lacks the call that os.RemoveAll tries first, so every test with a TempDir would fail. This adds
# a file to each package's tests, which makes Go use the older call. The engine itself uses neither.
write_overlay() {
	local comma=
	echo '{"Replace": {'
	windows go list -f '{{.Name}} {{.Dir}}' ./... | while read -r name folder; do
		cat >"$scratch/$name.go" <<-END
			package ${name}_test
			import _ "unsafe"
			//go:linkname useOlderDelete internal/syscall/windows.TestDeleteatFallback
			var useOlderDelete bool
			func init() { useOlderDelete = true }
		END
		echo "$comma\"$folder/wine_overlay_test.go\": \"$scratch/$name.go\""
		comma=,
	done
	echo '}}'
}

# One package runs at a time, as they share a display.
run_tests() {
	windows scripts/test.sh -count=1 -p 1 -exec wine -vet=off -overlay "$scratch/overlay" -ldflags=-checklinkname=0 "$@"
}

# hash_on SYSTEM FLAG... runs the demo, and prints its last hash.
hash_on() {
	local demo=("$scratch/demo")
	[ "$1" = linux ] || demo=(wine "$scratch/demo.exe")
	shift
	(cd "$scratch" && rm -f report && "${demo[@]}" -report report "$@" >/dev/null && grep -o '"hash": *"[^"]\+"' report)
}

agree() {
	if [ -z "$2" ] || [ "$2" != "$3" ]; then
		echo "FAIL: $1: Linux ends on ${2:-no hash}, and Wine on ${3:-no hash}; see docs/determinism.md" >&2
		exit 1
	fi
	echo "ok: $1"
}

compare_demos() {
	go build -o "$scratch/demo" ./cmd/demo
	windows go build -o "$scratch/demo.exe" ./cmd/demo
	for run in "stress -entities 3000" "gallery" "dungeon -autoplay" "city -entities 3000" "horde -entities 2000"; do
		agree "$run" "$(hash_on linux -headless -ticks 200 -save linux.save -scene $run)" \
			"$(hash_on wine -headless -ticks 200 -save wine.save -scene $run)"
		agree "$run, from each other's save" "$(hash_on linux -headless -ticks 50 -load wine.save)" \
			"$(hash_on wine -headless -ticks 50 -load linux.save)"
	done
	agree "gallery, in a window" "$(hash_on linux -headless -ticks 30 -scene gallery)" \
		"$(hash_on wine -ticks 30 -scene gallery -screenshot wine.png)"
	mkdir -p out
	cp "$scratch/wine.png" out/wine.png
}

start_wine
write_overlay >"$scratch/overlay"
if [ $# -gt 0 ]; then
	run_tests "$@"
	exit
fi
run_tests -short ./arche ./app ./app/desktop ./app/user ./internal/atomicfile ./internal/clock ./internal/pool ./sim/input
compare_demos
echo "ok: the Windows build agrees with Linux's, under $(wine --version 2>/dev/null); out/wine.png was drawn there"
