# shellcheck shell=bash disable=SC2034 # The variables are for the scripts that source this.
# What each benchmarks/*/run shares. Such a script gets the build folder, works in a folder of its own, and prints
# rows of the table.
set -euo pipefail

build=$(realpath "$1")
framegate=$build/framegate
here=$(dirname "$(realpath "$0")")
root=$(realpath "$here/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

# The median of the numbers on standard input.
median() {
  sort -g | awk '{ values[NR] = $1 } END { print (values[int((NR + 1) / 2)] + values[int(NR / 2) + 1]) / 2 }'
}

# calculate EXPRESSION
calculate() {
  awk "BEGIN { print $1 }"
}

# Runs a command and prints the megabytes of its largest process. Statuses up to $verdict are no fault.
verdict=1
megabytes() {
  env time -q -f %M -o memory "$@" >log 2>&1 || (($? <= verdict)) || { cat log >&2 && return 1; }
  echo $(($(<memory) / 1024))
}

# race ROUNDS COMMAND...: times whole processes, each given as one quoted string, and sets `ms` to their medians and
# `mb` to their memory. They take turns, so that the machine's drift falls on all alike. $prepare runs before each.
prepare=true
race() {
  local commands=("${@:2}") turns=() command index
  ms=() mb=()
  for command in "${commands[@]}"; do
    eval "$prepare"
    mb+=("$(eval "megabytes $command")")
  done
  for ((index = 0; index < $1; index++)); do turns+=("${commands[@]}"); done
  hyperfine --shell none --ignore-failure --runs 1 --prepare "$prepare" --export-json times.json "${turns[@]}" \
    >/dev/null 2>&1
  for command in "${commands[@]}"; do
    ms+=("$(jq --arg command "$command" '.results[] | select(.command == $command) | .mean * 1000' times.json | median)")
  done
}

# Milliseconds as they are shown.
shown() {
  awk -v ms="$1" 'BEGIN {
    if (ms >= 1000) printf "%.2f s", ms / 1000
    else printf((ms >= 100 ? "%.0f ms" : ms >= 10 ? "%.1f ms" : "%.2f ms"), ms)
  }'
}

# ratio A B
ratio() {
  awk -v a="$1" -v b="$2" 'BEGIN { printf "%.1fx", a / b }'
}

# row JOB FIGURE BESIDE RATIO TARGET
row() {
  printf '| %s | %s | %s | %s | %s |\n' "$@"
}

# beside JOB MS PEER PEER_MS TARGET: PEER_MS is empty if the peer did not run.
beside() {
  if [[ -n $4 ]]; then
    row "$1" "$(shown "$2")" "$3: $(shown "$4")" "$(ratio "$4" "$2")" "$5"
  else
    row "$1" "$(shown "$2")" "$3: not run" "" "$5"
  fi
}

# growth JOB USUAL_SIZE: the last race was of the job at the usual size and at ten times it.
growth() {
  row "$1" "$(shown "${ms[1]}")${mb[1]:+, ${mb[1]} MB}" "at $2: $(shown "${ms[0]}")${mb[0]:+, ${mb[0]} MB}" \
    "$(ratio "${ms[1]}" "${ms[0]}") the time" "about 10x"
}
