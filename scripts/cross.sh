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
CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc-win32 go build -o out/demo.exe ./cmd/demo
