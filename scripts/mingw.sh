# Sourced by the scripts that build for Windows, so that they share Go's cache.
export CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc
