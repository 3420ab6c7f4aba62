#!/bin/bash
# Runs the tests that call the store at every stack depth, under each of the runtime's pointer checks.
set -euo pipefail
cd "$(dirname "$0")/.."
tests='^TestStackDepths'
packages=(./arche ./gpu/ui ./sim)

for package in "${packages[@]}"; do
	if ! grep -qs "^func ${tests#^}" "$package"/*_test.go; then
		echo "FAIL: $package has no test that matches $tests" >&2
		exit 1
	fi
done

# -exec keeps efence from the go command and the compiler, which it would slow to a crawl.
scripts/test.sh -run "$tests" -exec 'env GODEBUG=efence=1' "${packages[@]}"
scripts/test.sh -run "$tests" -race "${packages[@]}"
scripts/test.sh -run "$tests" -gcflags=all=-d=checkptr "${packages[@]}"
