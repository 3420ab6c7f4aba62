#!/bin/sh
# Builds and runs the demo with the given flags. With no display, it draws under Xvfb instead.
set -eu
cd "$(dirname "$0")/.."

if [ "$(uname)" != Linux ] || [ -n "${DISPLAY:-}" ]; then
	virtual=
else
	virtual=display
fi
scripts/setup.sh build $virtual

[ -e out/demo ] || echo "demo: building; the first time takes a minute or two"
go build -o out/demo ./cmd/demo

if [ -z "$virtual" ]; then
	exec out/demo "$@"
fi
echo "demo: there is no display, so this draws a few seconds under Xvfb"
exec xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24' \
	out/demo -ticks 120 -screenshot out/demo.png "$@"
