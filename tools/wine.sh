#!/usr/bin/env bash
# Build the Windows download on Linux and play it, both under Wine: bash tools/wine.sh [SMOKE TEST OPTIONS]
# Needs uv, micromamba, and Debian's wine wine64 xvfb xauth xdotool binutils-mingw-w64-x86-64.
# The Windows Python and the Wine prefix are kept for next time, in $ATBAY_WINE or else build/wine.
set -euo pipefail
cd "$(dirname "$0")/.."
kept=$(realpath -m "${ATBAY_WINE:-build/wine}")
python=$kept/python
export WINEPREFIX=$kept/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# With its debugger, Wine would meet a crash by waiting for ever for a click.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe="

[ -e "$python/python.exe" ] || micromamba create -qy -p "$python" --platform win-64 -c conda-forge python=3.11
# Without the developers' packages: PyInstaller would look into numpy, which Wine 8 cannot import.
uv pip install -q -r pyproject.toml --group build -c requirements.txt --target "$python/Lib/site-packages" \
    --python-version 3.11 --python-platform x86_64-pc-windows-msvc --only-binary :all:

# Rust's random numbers come from this part of Windows, which Wine 8 lacks. It goes in the prefix, never the bundle.
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$random" ]; then
    xvfb-run -a sh -c 'wineboot -i && winecfg -v win10 && wineserver -w'
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$kept/random.def"
    x86_64-w64-mingw32-as -o "$kept/empty.o" /dev/null
    [ -e "$random" ] || x86_64-w64-mingw32-ld --shared -e 0 -o "$random" "$kept/empty.o" "$kept/random.def"
fi

rm -f dist/atbay-*-windows-*
# Through pipes, since Python under Wine cannot start with a file for a stream.
# shellcheck disable=SC2016
true | WINEPATH="Z:$python;Z:$python/Library/bin" xvfb-run -a \
    sh -c 'wine "$0" -m tools.build; status=$?; wineserver -w; exit $status' "$python/python.exe" 2>&1 | cat
trap 'wineserver -k || true' EXIT
uv run python -m tools.build.smoke dist/atbay-*-windows-*.zip "$@"
