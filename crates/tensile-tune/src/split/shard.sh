# TENSILE may hold arguments, unless all of it is the name of a program.
if command -v "${TENSILE:=Tensile}" >/dev/null; then
    tuner=("$TENSILE")
else
    eval "tuner=($TENSILE)" || exit
fi
# Its paths are to hold in the folder of the shards too.
for index in "${!tuner[@]}"; do
    word=${tuner[index]}
    if [[ $word == [!/]*/* && -e $word ]] || [[ $index != 0 && $word != /* && -f $word ]]; then
        tuner[index]=$PWD/$word
    fi
done

log_has() {
    LC_ALL=C grep -aqsE -e "$2" "$1.log"
}

# Whether a shard was last started with the config that it has now. The dot keeps the last line end.
is_unedited() {
    [[ -f results/$1.ran && $(cat "$1.yaml" && echo .) == "$(cat "results/$1.ran" && echo .)" ]]
}

# Tensile times every kernel, and then exits with 1 if one of them gave a wrong result.
has_only_wrong_results() {
    local wrong_row=$'(^|\r)[0-9]+,[0-9]+/[0-9]+,[0-9]+/[0-9]+,(.*,)?(FAILED|INVALID),'
    local fatal='@FATAL@'
    log_has "$1" "$wrong_row" && ! log_has "$1" "$fatal"
}

# Moves what an earlier attempt has left to a new folder under old/.
set_aside() {
    local left=() attempt=1 path
    for path in "results/$1"{,.log,.exit,.ran}; do
        [[ -e $path ]] && left+=("$path")
    done
    ((${#left[@]})) || return 0
    while [[ -e old/$1.$attempt ]]; do
        attempt=$((attempt + 1))
    done
    mkdir -p "old/$1.$attempt" && mv -- "${left[@]}" "old/$1.$attempt" || return
    echo "$1 runs again; its last attempt is in old/$1.$attempt"
}

run_unless_done() {
    local out=results/$1 status=
    if is_unedited "$1" && [[ -f $out.exit ]]; then
        status=$(<"$out.exit")
    fi
    if [[ $status == 1 ]] && has_only_wrong_results "$out"; then
        if ! log_has "$out" '@ANALYSIS_ENDS@'; then
            echo "$1 is not run again: it had wrong results, and wrote no logic" >&2
            return 1
        fi
        status=0
    fi
    if [[ $status == 0 ]]; then
        echo "$1 has finished already"
        return 0
    fi

    set_aside "$1" && cp "$1.yaml" "$out.ran" || return
    "${tuner[@]}" "$1.yaml" "$out" >"$out.log" 2>&1 9>&-
    status=$?
    echo $status >"$out.exit"
    [[ $status == 0 ]] || echo "$1 failed: see $PWD/$out.log" >&2
    return $status
}

# The lock keeps a second start from moving the files of a shard that is still running.
run_shard() {
    mkdir -p results || return
    {
        flock --nonblock --conflict-exit-code 75 9 2>/dev/null
        if [[ $? == 75 ]]; then
            echo "$1 is still running" >&2
            return 1
        fi
        run_unless_done "$1"
    } 9>>"results/.$1.lock"
}
