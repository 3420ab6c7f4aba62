#!/bin/sh
# Checks that simulation gives the same bits in every build: each test whose name holds "Golden"
# or "Kernel" must pass, and each scene of the demo must end with one hash. Other processors run under qemu-user.
set -eu
cd "$(dirname "$0")/.."
export CGO_ENABLED=0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
skipped=
host=$(go env GOHOSTARCH)
packages=$(grep -rlE --include='*_test.go' '^func Test\w*(Golden|Kernel)' . | xargs -n 1 dirname | sort -u)

# check NAME EMULATOR SETTING...
check() {
	name=$1 emulator=$2
	shift 2
	if [ -n "$emulator" ] && ! command -v "$emulator" >/dev/null; then
		echo "--- $name: NOT CHECKED, because $emulator is not installed"
		skipped="$skipped, $name"
		return
	fi
	echo "--- $name"
	env "$@" go test ${emulator:+-short -exec "$emulator"} -run 'Golden|Kernel' $packages
	env "$@" go build -o "$scratch/demo" ./cmd/demo
	for run in "stress -entities 3000" "gallery" "dungeon -autoplay" "city -entities 3000" "horde -autoplay -entities 2000"; do
		$emulator "$scratch/demo" -headless -ticks 200 -report "$scratch/report" -scene $run >/dev/null
		hash=$(grep '"hash"' "$scratch/report")
		echo "$run:$hash"
	done >"$scratch/hashes"
	[ -e "$scratch/first" ] || tee "$scratch/first" <"$scratch/hashes"
	if ! diff "$scratch/first" "$scratch/hashes"; then
		echo "FAIL: the demo's hashes differ in the $name build; see docs/determinism.md" >&2
		exit 1
	fi
}

amd64=qemu-x86_64 v3=qemu-x86_64 arm64=qemu-aarch64
case $host in
arm64) arm64= ;;
amd64)
	amd64=
	if ! [ -r /proc/cpuinfo ] || grep -qw avx2 /proc/cpuinfo; then v3=; fi
	;;
esac

check "amd64 v1" "$amd64" GOARCH=amd64 GOAMD64=v1
check "amd64 v3" "$v3" GOARCH=amd64 GOAMD64=v3 QEMU_CPU=max
check "purego" "" GOFLAGS="$(go env GOFLAGS) -tags=purego"
check "arm64" "$arm64" GOARCH=arm64
if [ -z "$skipped" ]; then
	echo "ok: every build agrees"
elif [ "${CI:-}" = true ]; then
	echo "FAIL: CI must check every build, but lacks qemu-user for${skipped#,}" >&2
	exit 1
else
	echo "the builds that ran agree; NOT CHECKED:${skipped#,}"
fi
