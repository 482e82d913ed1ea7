#!/usr/bin/env bash
# Draws docs/images: the spirals as a report shows them, and the waveform that `make run` left.
# Usage: [BUILD_DIR=build] scripts/pictures.sh
set -euo pipefail
cd "$(dirname "$0")/.."

build_dir=$(realpath "${BUILD_DIR:-build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The report's own maps: the last one, beside six on the way to it.
"$build_dir/cascore" train spirals --report "$scratch/spirals.html"
cat >>"$scratch/spirals.html" <<'PAGE'
<style>
  body { display: grid; grid: repeat(2, 1fr) / 420px repeat(3, 196px); gap: 6px 14px; }
  body { max-width: none; padding: 10px; }
  body > :first-child { grid-row: span 2; }
  figcaption { margin-top: 2px; line-height: 18px; }
</style>
<script>
  const stages = [...document.querySelectorAll("#growth figure")];
  const final = document.querySelector(".final");
  const sixth = (step) => stages[Math.round((step * (stages.length - 1)) / 7)];
  final.className = "";
  final.append(stages.at(-1).lastChild);
  const earlier = [1, 2, 3, 4, 5, 6].map(sixth).map((stage) =>
    html("figure", {}, stage.firstChild.lastChild, stage.lastChild));
  document.body.replaceChildren(final, ...earlier, ...document.querySelectorAll("body > style"));
</script>
PAGE
scripts/browser.sh "$scratch/spirals.html" --screenshot="$scratch/spirals.png" \
  --window-size=1070,460 2>"$scratch/browser.log"

printf '%s\n' gtkwave::nop "gtkwave::/File/Grab_To_File {$scratch/waveform.png}" \
  gtkwave::/File/Quit >"$scratch/grab.tcl"
(cd "$build_dir" && xvfb-run --auto-servernum --server-args='-screen 0 1700x1100x24' \
  gtkwave --script="$scratch/grab.tcl" spirals.gtkw)

mkdir -p docs/images
for picture in spirals waveform; do
  pngquant --force --nofs --strip --output "docs/images/$picture.png" 64 "$scratch/$picture.png"
done
