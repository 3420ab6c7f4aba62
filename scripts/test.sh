#!/bin/bash
# Runs go test with the given arguments, and names each test that was skipped for want of something.
set -euo pipefail
cd "$(dirname "$0")/.."

echo "--- go test $*"
# A package's log is shown only if it fails.
go test -v "$@" 2>&1 | awk '
	/^=== / || /^PASS$/ || /^ *--- PASS/ || /\[no test files\]$/ { next }
	/^ *[^ ]+\.go:[0-9]+: NOT CHECKED: / { sub(/.*NOT CHECKED: /, ""); reason = $0; next }
	/^ *--- SKIP/ { if (reason) unchecked[reason] = unchecked[reason] " " $3; reason = ""; next }
	/^ok/ { held = ""; print; fflush(); next }
	{ held = held $0 "\n" }
	/^FAIL/ { printf "%s", held; fflush(); held = "" }
	END {
		printf "%s", held
		for (reason in unchecked) print "NOT CHECKED, as " reason ":" unchecked[reason]
	}
'
