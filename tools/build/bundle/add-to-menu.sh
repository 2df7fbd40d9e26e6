#!/bin/sh
# Puts At Bay in the desktop's menu, for this user. Run it again if the folder moves; --remove undoes it.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/atbay.desktop
icon=$data/icons/hicolor/256x256/apps/atbay.png

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$icon"
    echo "At Bay is no longer in the menu."
    exit
fi

# Exec is unescaped twice, as a string and then as a command line.
# shellcheck disable=SC2016
program=$(printf '%s/atbay' "$here" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
mkdir -p "$(dirname "$entry")" "$(dirname "$icon")"
cat "$here/atbay.png" >"$icon"
cat >"$entry" <<ENTRY
[Desktop Entry]
Type=Application
Name=At Bay
Comment=A game of spears and distance
Exec="$program"
Icon=atbay
Terminal=false
Categories=Game;StrategyGame;
StartupWMClass=atbay
ENTRY
echo "At Bay is in the menu, under Games."
