(
  for n in $(seq 0 @LAST@); do
    ls results/shard-$n/3_LibraryLogic/*.yaml >/dev/null || { echo "shard-$n has no logic: run it again" >&2; exit 1; }
  done
  test ! -e merged || { echo "merged exists already: move it away" >&2; exit 1; }
  work=$(mktemp -d merging.XXXXXX) && trap 'rm -rf "$work"' EXIT && mkdir "$work/merged" || exit
  for n in $(seq 0 @LAST@); do
    logic=results/shard-$n/3_LibraryLogic
    for file in "$logic"/*.yaml; do test -e "$work/merged/${file##*/}" || cp "$file" "$work/merged/" || exit; done
    @TOOL@ "$work/merged" "$logic" "$work/merged"@FLAGS@ || exit
  done
  mv "$work/merged" merged
)
