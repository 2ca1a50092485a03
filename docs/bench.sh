#!/usr/bin/env bash
# Times prevent beside ast-grep and conftest in one hyperfine run, and prints ratios.
# Usage: bench.sh PREVENT REPO PEERS [FILE...]
# PEERS holds sgconfig.yml, policy/ and input.json. REPO is cloned and never changed.
# The commit is the FILEs, or else five TypeScript files spread over the repository.
set -euo pipefail
[ -d "${2:-}" ] && [ -f "${3:-}/sgconfig.yml" ] || { echo "usage: make bench REPO=path PEERS=path [FILES='a.ts b.ts']" >&2; exit 2; }
prevent=$1 repo=$(cd "$2" && pwd) peers=$(cd "$3" && pwd)
shift 3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export GIT_AUTHOR_NAME=Bench GIT_AUTHOR_EMAIL=bench@example.com GIT_COMMITTER_NAME=Bench GIT_COMMITTER_EMAIL=bench@example.com

git clone -q --shared "$repo" "$scratch/one"
cd "$scratch/one"
files=("$@")
if [ ${#files[@]} -eq 0 ]; then
  count=$(git ls-files '*.ts' | wc -l)
  while read -r file; do files+=("$file"); done < <(git ls-files '*.ts' | awk -v step=$((count / 6 + 1)) 'NR % step == 0 && ++n <= 5')
fi
stage() { for file in "${files[@]}"; do echo '// touched' >> "$1$file" && git add -- ":(literal)$1$file"; done; }
tree=$(git rev-parse 'HEAD^{tree}')
stage ""

# Ten copies of the tree, side by side in one repository.
git clone -q --shared --no-checkout "$repo" "$scratch/ten"
(
  cd "$scratch/ten"
  top=$(for n in 0 1 2 3 4 5 6 7 8 9; do printf '040000 tree %s\tcopy%s\n' "$tree" $n; done | git mktree)
  git checkout -q --detach "$(git commit-tree -m copies "$top")"
  stage copy0/
)

# Other work trees of the first clone: one with a seal armed, one with a changed policy.
git worktree add -q --detach "$scratch/sealed"
git worktree add -q --detach "$scratch/policy"
mkdir -p "$scratch/sealed/.prevent" "$scratch/sealed/content" "$scratch/policy/.prevent"
echo '{}' > "$scratch/sealed/content/a.source.json"
echo 'seals: {translation: {forbid: ["**/*.source.json"], instead: Read the target files.}}' > "$scratch/sealed/.prevent/policy.yaml"
(cd "$scratch/sealed" && "$prevent" seal arm translation --target content > /dev/null)
echo 'ladder: [{rung: warn, action: block}]' > "$scratch/policy/.prevent/policy.yaml"

in_tree() { printf 'env -C %q ' "$scratch/$1"; }
shell_command="'git status && grep -n version package.json | head'"
# Three rounds of every command, so that a slow minute does not fall on one side alone.
time_them() {
  local name=$1 warmup=$2 runs=$3
  shift 3
  hyperfine -N -i --style basic --warmup "$warmup" --runs "$runs" --export-csv "$scratch/$name.csv" "$@" "$@" "$@" > /dev/null 2>&1
}
sync # or the first commands share the machine with writing the copies out
time_them short 3 20 \
  -n commit "$(in_tree one)$prevent check --no-cache" \
  -n commit-again "$(in_tree one)$prevent check" \
  -n ast-grep "$(in_tree one)ast-grep scan -c $peers/sgconfig.yml $(printf '%q ' "${files[@]}")" \
  -n conftest "$(in_tree one)conftest test -p $peers/policy $peers/input.json" \
  -n commit-ten "$(in_tree ten)$prevent check --no-cache" \
  -n git "$(in_tree one)git diff --cached --raw" \
  -n git-ten "$(in_tree ten)git diff --cached --raw" \
  -n guard "$(in_tree one)$prevent guard --command $shell_command" \
  -n guard-armed "$(in_tree sealed)$prevent guard --command $shell_command"
# The first replay fills the cache, and so is timed only once.
hyperfine -N -i --style basic --runs 1 --export-csv "$scratch/once.csv" -n replay "$(in_tree policy)$prevent eval --history 200" > /dev/null 2>&1
time_them long 0 1 \
  -n tree "$(in_tree one)$prevent check --all" \
  -n ast-grep-tree "$(in_tree one)ast-grep scan -c $peers/sgconfig.yml ." \
  -n routes "$(in_tree one)$prevent routes" \
  -n tree-ten "$(in_tree ten)$prevent check --all" \
  -n replay-again "$(in_tree policy)$prevent eval --history 200"
peak() { (cd "$scratch/$1" && { env time -f %M "$prevent" check --all 2>&1 > /dev/null || true; } | tail -n 1); }

awk -F, -v one="$(peak one)" -v ten="$(peak ten)" '
  FNR > 1 { rounds[$1, ++count[$1]] = $4 * 1000 }
  function middle(a, b, c) { return (a - b) * (a - c) <= 0 ? a : (b - a) * (b - c) <= 0 ? b : c }
  function row(work, ours, against, theirs) { printf "%-28s %8.0f ms  %6.2f x  %s (%.0f ms)\n", work, ours, ours / theirs, against, theirs }
  END {
    for (name in count) t[name] = count[name] == 1 ? rounds[name, 1] : middle(rounds[name, 1], rounds[name, 2], rounds[name, 3])
    row("five-file commit", t["commit"], "ast-grep + conftest", t["ast-grep"] + t["conftest"])
    row("the same, from the cache", t["commit-again"], "ast-grep + conftest", t["ast-grep"] + t["conftest"])
    row("whole tree", t["tree"], "ast-grep", t["ast-grep-tree"])
    row("routes", t["routes"], "whole tree", t["tree"])
    row("ten copies", t["tree-ten"], "one copy", t["tree"])
    row("commit in ten copies", t["commit-ten"] - (t["git-ten"] - t["git"]), "one copy, less what git takes longer", t["commit"])
    row("replay of 200 commits", t["replay"], "five-file commit", t["commit"])
    row("the same, from the cache", t["replay-again"], "five-file commit from the cache", t["commit-again"])
    row("guard, unarmed", t["guard"], "conftest", t["conftest"])
    row("guard, armed", t["guard-armed"], "conftest", t["conftest"])
    printf "peak memory: whole tree %.0f MB, ten copies %.0f MB\n", one / 1024, ten / 1024
  }' "$scratch/short.csv" "$scratch/once.csv" "$scratch/long.csv"
