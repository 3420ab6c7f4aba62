#!/bin/sh
# Builds the game in the given folder for 64-bit Windows, as out/NAME.exe. The folder may be in another
# module. Any further arguments go to go build.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)

if [ $# = 0 ] || [ ! -d "$1" ]; then
	echo "windows: \"${1:-}\" is not a folder; name the game's, as in: make windows GAME=./examples/bricks" >&2
	exit 2
fi
cd "$1"
shift
"$root/scripts/setup.sh" cross
. "$root/scripts/mingw.sh"

if [ "$(go list -f '{{.Name}}' .)" != main ]; then
	echo "windows: $PWD holds no program; name the folder of the game's main package" >&2
	exit 2
fi
program=$root/out/$(basename "$PWD").exe
echo "windows: building; the first time takes a few minutes"
# Without windowsgui, a console opens beside the game.
go build -ldflags=-H=windowsgui "$@" -o "$program" .
echo "windows: wrote $program"
