#!/bin/sh
# Fails if the exported API has changed incompatibly from the record in api/.
# With "record", it also writes today's API there, so that additions are protected too.
set -eu
cd "$(dirname "$0")/.."
module=$(go list -m)
apidiff=$(go tool -modfile=tools/go.mod -n apidiff)
export GOFLAGS="$(go env GOFLAGS) -trimpath"

if [ -e api/throng.apidiff ]; then
	broken=$("$apidiff" -m -incompatible api/throng.apidiff "$module" 2>/dev/null) || {
		"$apidiff" -m -incompatible api/throng.apidiff "$module"
		exit 1
	}
	if [ -n "$broken" ]; then
		printf 'api: these changes would break programs that use a release:\n%s\n' "$broken" >&2
		exit 1
	fi
	echo "api: compatible with the record"
elif [ "${1:-}" != record ]; then
	echo "api: api/throng.apidiff is missing; restore it from git" >&2
	exit 1
fi
if [ "${1:-}" = record ]; then
	mkdir -p api
	"$apidiff" -m -w api/throng.apidiff "$module"
fi
