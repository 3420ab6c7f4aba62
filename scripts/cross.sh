#!/bin/sh
# Checks that the pure Go packages compile for other platforms, and the whole demo for Windows.
set -eu
cd "$(dirname "$0")/.."

for target in windows/amd64 darwin/arm64 js/wasm; do
	echo "--- $target"
	CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} go build ./...
done

echo "--- windows/amd64 with MinGW"
scripts/setup.sh cross
. scripts/mingw.sh
go build -o out/demo.exe ./cmd/demo
