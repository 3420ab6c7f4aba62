#!/bin/sh
# Makes the fixtures in this folder, with sox, oggenc, lame and flac. Each is 0.25 s at 44,100 Hz:
# 440 Hz on the left and 660 Hz on the right, at half of full scale.
set -eu
cd "$(dirname "$0")"
sox -D -r 44100 -n -c 2 -b 16 tone.wav synth 0.25 sine 440 sine 660 vol 0.5
oggenc -Q -q 5 --serial 1 -o tone.ogg tone.wav
lame --quiet -b 128 tone.wav tone.mp3
flac -s -f --no-padding --no-seektable -o tone.flac tone.wav
