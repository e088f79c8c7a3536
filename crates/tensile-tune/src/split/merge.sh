(
  for n in $(seq 0 @LAST@); do
    ls results/shard-$n/3_LibraryLogic/*.yaml >/dev/null || { echo "shard-$n has no logic: run it again" >&2; exit 1; }
  done
  mkdir merged || exit
  for n in $(seq 0 @LAST@); do
    logic=results/shard-$n/3_LibraryLogic
    for file in "$logic"/*.yaml; do test -e "merged/${file##*/}" || cp "$file" merged/ || exit; done
    @TOOL@ merged "$logic" merged@FLAGS@ || exit
  done
)
