#!/bin/sh
# Installs the Debian or Ubuntu packages that are missing from the named groups.
# Usage: scripts/setup.sh [build] [display] [test] [check] [cross] [wine] [sound-server]
# It never removes a package: apt stops instead.
set -eu

wanted=
for group in "$@"; do
	case $group in
	build) wanted="$wanted make gcc libc6-dev pkg-config libgl-dev libx11-dev libxcursor-dev libxrandr-dev
		libxinerama-dev libxi-dev libxxf86vm-dev libgl1-mesa-dri" ;;
	cross) wanted="$wanted gcc-mingw-w64-x86-64-win32" ;;
	wine) wanted="$wanted wine wine64" ;;
	display) wanted="$wanted xvfb xauth" ;;
	test) wanted="$wanted xdotool x11-utils openbox wmctrl xclip x11-xkb-utils libxfixes-dev sox flac lame vorbis-tools glslang-tools libharfbuzz-bin
		fonts-inter-variable fonts-karla fonts-noto-core fonts-noto-color-emoji fonts-wqy-microhei" ;;
	check) wanted="$wanted qemu-user tiled xserver-xorg-core xserver-xorg-video-dummy x11-xserver-utils" ;;
	sound-server)
		if [ "${CI:-}" = true ]; then
			wanted="$wanted pulseaudio pulseaudio-utils"
		else
			echo "setup: only CI installs a sound server, since one could displace your desktop's" >&2
		fi
		;;
	*)
		echo "setup: there is no group \"$group\"; choose from build, display, test, check, cross, wine and sound-server" >&2
		exit 2
		;;
	esac
done

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
	if [ "$(uname)" = Linux ]; then
		echo "setup: this is not Debian or Ubuntu. If the build fails, install your system's versions of:" $wanted >&2
	fi
	exit 0
fi

missing=
for package in $wanted; do
	dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
if [ "$(id -u)" != 0 ]; then
	if ! command -v sudo >/dev/null; then
		echo "setup: packages are missing, and there is no sudo. As root, run: apt-get install --no-remove$missing" >&2
		exit 1
	fi
	as_root=sudo
fi

echo "setup: installing missing system packages${as_root:+ with sudo}:$missing"
log=$(mktemp)
trap 'rm -f "$log"' EXIT
# One broken source fails the update, though the packages may well come from another.
$as_root apt-get update >"$log" 2>&1 || true
if ! $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-remove --no-install-recommends $missing >>"$log" 2>&1; then
	tail -n 20 "$log" >&2
	echo "setup: that failed. As root, run: apt-get update && apt-get install --no-remove$missing" >&2
	exit 1
fi
echo "setup: installed"
