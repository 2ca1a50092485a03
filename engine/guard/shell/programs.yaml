# What programs do with their arguments. docs/guard.md describes the keys, and a
# repository adds or replaces rows in .prevent/programs.yaml.
#
# A program that is not here may read any argument that is a path, so a plain
# reader needs a row only to be known for certain. Rows are parsed one at a
# time: each starts with `names`, and none uses an anchor.
version: 1
programs:
  # No paths
  - {names: [echo, printf, pwd, basename, dirname, realpath, readlink, mktemp], operands: data}
  - {names: ["true", "false", ":", test, "[", sleep, wait, kill, mkdir, rmdir, alias, export, local, umask, hash], operands: data, prints: nothing}
  - {names: [date, seq, whoami, id, uname, hostname, nproc, which, type, ps, pgrep, df, expr, uuidgen], operands: data, prints: other}
  - {names: [stat, git check-ignore], operands: data}
  - {names: [tr], operands: data, prints: rewritten}

  # Readers
  - {names: [cat, bat, batcat, less, more], operands: read, prints: input}
  - {names: [tac, uniq], operands: read, prints: input}
  - {names: [sort], operands: read, prints: input, options: {value: -k -t -S -T, write: -o --output, from: --files0-from}}
  - {names: [head, tail, shuf], operands: read, prints: some, options: {value: -n -c}}
  - {names: [cut], operands: read, prints: rewritten, options: {value: -d -f -c -b}}
  - {names: [wc, md5sum, sha1sum, sha256sum, sha512sum, shasum, cksum], operands: read, prints: other}
  - names: [nl, rev, od, xxd, hexdump, strings, base64, base32, fold, fmt, pr, paste, join, comm, cmp, column, expand, unexpand,
      iconv, split, zcat, file, dd, view]
    operands: read
  - {names: [gzip, bzip2, xz, zstd], operands: read, options: {recurse: -r --recursive}}
  - {names: [diff, sdiff, colordiff], operands: read, sweeps: one, options: {recurse: -r --recursive, exclude: -x --exclude, value: -U -C -I -L}}
  - names: [sed, gsed]
    operands: read
    skip: 1
    opens: '(^|[;\n{\d$/])\s*[rRwe]\s'
    prints: rewritten
    options: {text: -e --expression, script: -f --file, edit: -i --in-place}
  - names: [awk, gawk, mawk]
    operands: read
    skip: 1
    opens: getline|system|ARGV
    prints: rewritten
    options: {value: -F -v, script: -f --file}
  - {names: [jq, gojq], operands: read, skip: 1, options: {pair: --arg --argjson, value: --indent, script: -f --from-file}}
  - {names: [yq], operands: read, options: {edit: -i --inplace}}

  # Searchers
  - names: [grep, egrep, fgrep, ggrep, zgrep]
    operands: read
    skip: 1
    default: here
    prints: some
    options:
      text: -e --regexp
      script: -f --file
      read: --exclude-from
      value: -A -B -C -m -d -D --after-context --before-context --context --max-count --directories --devices --label --binary-files --group-separator
      recurse: -r --recursive
      follow: -R --dereference-recursive
      include: --include
      exclude: --exclude
      prune: --exclude-dir
      names: -l -L --files-with-matches --files-without-match
  - names: [rg]
    operands: read
    skip: 1
    sweeps: all
    default: input
    prints: some
    options:
      text: -e --regexp
      script: -f --file
      value: -A -B -C -m -M -j -r -E --after-context --before-context --context --max-count --max-columns --threads --replace --encoding
        --engine --color --colors --sort --sortr --max-filesize --context-separator --path-separator --field-context-separator
        --field-match-separator --ignore-file --pre-glob --dfa-size-limit --regex-size-limit --hyperlink-format --hostname-bin
      widen: --type-add --type-clear --pre
      glob: -g --glob
      iglob: --iglob
      type: -t --type
      type-not: -T --type-not
      depth: -d --max-depth --maxdepth
      follow: -L --follow
      list: --files
      names: -l --files-with-matches --files-without-match
      quiet: -V --version --help --type-list
  - names: [ag, ack, rgrep, ugrep]
    operands: read
    skip: 1
    sweeps: all
    default: here
    options: {value: -A -B -C -m -G --depth, ignore: --ignore --ignore-dir, follow: -f --follow -R, quiet: --version --help}

  # Names only
  - {names: [ls, dir, vdir, eza, exa, lsd], operands: list, sweeps: one, default: here, options: {recurse: -R --recursive --tree, ignore: -I --ignore}}
  - {names: [tree], operands: list, sweeps: all, default: here, options: {depth: -L, ignore: -I, value: -P, write: -o, follow: -l, quiet: -d}}
  - {names: [du], operands: list, sweeps: all, default: here, options: {depth: -d --max-depth, quiet: -s --summarize}}
  - {names: [find, gfind], operands: list, sweeps: all}
  - names: [fd, fdfind]
    operands: list
    skip: 1
    sweeps: all
    options: {value: -e --extension -t --type -j -S --size -c --color --changed-within, ignore: -E --exclude, depth: -d --max-depth, follow: -L --follow, chdir: --base-directory}

  # Writers
  - {names: [tee], operands: write, prints: input}
  - {names: [touch, truncate, sponge], operands: write, prints: nothing}
  - {names: [chmod, chown, chgrp, chattr], operands: write, prints: nothing, options: {recurse: -R --recursive}}
  - {names: [rm, unlink, shred, trash, rimraf], operands: remove, prints: nothing}
  - {names: [vi, vim, nvim, nano, emacs, ed, ex], operands: edit}
  - {names: [prettier, biome, shfmt], options: {edit: --write -w}}
  - {names: [cp], operands: copy, options: {recurse: -r -R -a --recursive --archive, follow: -L --dereference, into: -t --target-directory}}
  - {names: [install], operands: copy, options: {value: -m -o -g, into: -t}}
  - {names: [ln], operands: copy, sweeps: all, options: {into: -t --target-directory}}
  - {names: [mv], operands: move, sweeps: all, options: {into: -t --target-directory}}
  - {names: [rsync, scp], operands: copy, sweeps: all, options: {ignore: --exclude, widen: --include --filter --include-from, value: -e -P -i, from: --files-from, follow: -L}}
  - names: [tar, gtar, bsdtar]
    operands: read
    sweeps: all
    options: {value: -f --file --strip-components, chdir: -C --directory, ignore: --exclude, from: -T --files-from, follow: -h --dereference, quiet: -x -t --extract --list}
  - {names: [zip], operands: read, options: {follow: -r -R, recurse: --recurse-paths, ignore: -x}}
  - {names: [patch, apply_patch, applypatch, git apply], operands: patch, options: {read: -i --input, value: -p, chdir: -d}}

  # Wrappers
  - {names: [sudo, doas], operands: command, options: {value: -u -g -p -C -h -U --user --group, chdir: -D --chdir}}
  - {names: [env], operands: command, options: {value: -u --unset, chdir: -C --chdir, shell: -S --split-string}}
  - {names: [timeout, gtimeout], operands: command, skip: 1, options: {value: -s -k --signal --kill-after}}
  - {names: [flock, chrt, taskset], operands: command, skip: 1, options: {value: -w -E, shell: -c --command}}
  - {names: [command], operands: command, options: {quiet: -v -V}}
  - {names: [builtin, nohup, noglob, setsid, busybox, unbuffer, chronic, caffeinate, cross-env, corepack], operands: command}
  - {names: [nice, ionice, stdbuf], operands: command, options: {value: -n -c -i -o -e --adjustment}}
  - {names: [time], operands: command, options: {value: -f -o}}
  - {names: [exec, strace, ltrace], operands: command, options: {value: -a -e -o -s -p}}
  - {names: [su, script], operands: command, skip: 1, options: {shell: -c --command}}
  - {names: [xargs], operands: command, options: {text: -I -J, from: -a --arg-file, value: -n -L -P -s -d -E --max-args --max-procs --delimiter}}
  - {names: [parallel], operands: command, options: {text: -I, from: -a --arg-file, value: -j -n -N --jobs}}
  - {names: [pnpm, yarn, pnpm run, yarn run], operands: subcommand, default: command, options: {value: --filter -F --workspace, chdir: -C --dir --cwd --prefix}}
  - {names: [yarn workspace], operands: command, skip: 1}
  # These are the managers' own, and not the programs of those names.
  - names: [pnpm install, pnpm rm, pnpm ls, pnpm ln, pnpm unlink, pnpm patch, pnpm env, pnpm view, pnpm test,
      yarn install, yarn unlink, yarn patch, yarn test, bun install, bun rm, bun unlink, bun patch, bun test]
  - {names: [npm, volta, asdf, uv, poetry, pipenv, bundle], operands: subcommand, options: {value: --filter -F --workspace, chdir: -C --dir --cwd --prefix}}
  - names: [npx, pnpx, bunx, uvx, npm exec, npm x, bun x, volta run, asdf exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, uv run, poetry run, pipenv run, bundle exec]
    operands: command
    options: {value: -p --package --with --from, shell: -c --call}
  - {names: [watch, trap], operands: words, options: {value: -n --interval}}

  # Interpreters
  - {names: [sh, bash, zsh, dash, ksh, ash, fish], operands: shell, options: {value: -o -O, read: --rcfile --init-file}}
  - {names: [python, pypy], operands: script, options: {code: -c, value: -W -X}}
  - {names: [node, nodejs, tsx, ts-node], operands: script, options: {code: -e --eval -p --print -pe, read: -r --require --import --env-file}}
  - {names: [bun, bun run], operands: script, default: command, options: {code: -e --eval -p --print, read: -r --preload --env-file}}
  - {names: [perl, ruby], operands: script, options: {code: -e -E, value: -M -I -r, edit: -i}}
  - {names: [php, lua, Rscript, osascript, pwsh, powershell], operands: script, options: {code: -r -e -c -Command}}
  - {names: [deno], operands: subcommand}
  - {names: [deno eval], operands: data, skip: 1, opens: .}

  # Text that is sent or stored is data
  - names: [gh, glab]
    options: {value: -b --body -t --title -m --message -n --notes -d --description -q --jq -f --raw-field -l --label -S --search, read: --body-file}
  - {names: [curl], options: {value: -H --header -X --request -u --user -A --data-raw, write: -o --output, read: -T --upload-file -K --config}}
  - names: [jest, vitest, mocha, ava, playwright, cypress, pytest]
    options: {value: -t --testNamePattern -g --grep -f --fgrep -m --match -k --project --reporter}
  - {names: [wget], options: {write: -O --output-document}}
  - {names: [lefthook, husky, pre-commit, lerna, standard-version, release-it]}
  - {names: [prevent], operands: subcommand}
  - {names: [prevent seal, prevent guard, prevent hook], operands: data}

  # git
  - {names: [git], operands: subcommand, options: {chdir: -C, value: -c --git-dir --work-tree --namespace --config-env}}
  - names: [git diff, git show, git difftool, git range-diff]
    operands: pathspec
    options:
      value: -n -S -G -O -L --format --author --grep --since --until --diff-filter
      content: -p -u -U --patch --unified --patch-with-stat --patch-with-raw --word-diff --color-words --cc --check --binary
      list: --stat --numstat --name-only --name-status --raw --summary --compact-summary
      quiet: -s --no-patch --quiet --shortstat
  - names: [git log, git whatchanged, git reflog, git diff-tree, git diff-index, git diff-files, git stash show, git stash list]
    operands: pathspec
    prints: nothing
    options:
      value: -n -S -G -O -L --format --author --grep --since --until --diff-filter
      content: -p -u -U --patch --unified --patch-with-stat --patch-with-raw --word-diff --color-words --cc --check --binary
      list: --stat --numstat --name-only --name-status --raw --summary --compact-summary
      quiet: -s --no-patch --quiet --shortstat
  - {names: [git blame, git annotate], operands: read, options: {value: -L}}
  - {names: [git format-patch, git fast-export, git bundle, git checkout-index], operands: pathspec, options: {value: -o}}
  - {names: [git archive], operands: pathspec, default: here, options: {value: -o --format --prefix}}
  - {names: [git cat-file], operands: pathspec, options: {quiet: -e -s -t}}
  - names: [git grep]
    operands: pathspec
    skip: 1
    default: here
    options: {text: -e, script: -f, value: -A -B -C -m --max-depth --threads, names: -l -L --name-only --files-with-matches}
  - {names: [git ls-files, git ls-tree], operands: pathspec, default: here, prints: other, options: {value: -x --exclude}}
  - {names: [git status], operands: pathspec, prints: names, options: {content: -v --verbose}}
  - {names: [git add, git reset], operands: pathspec, prints: nothing, options: {content: -p --patch -i --interactive -e --edit}}
  - names: [git commit]
    operands: pathspec
    prints: nothing
    options: {value: -m --message -C -c --reuse-message --author --date --fixup --squash --trailer --cleanup, optional: -u -S,
      read: -F --file -t --template, content: -p --patch --interactive --dry-run}
  - {names: [git stash], operands: subcommand}
  - {names: [git checkout, git restore], operands: remove, options: {value: -b -B -s --source, quiet: --staged}}
  - {names: [git rm, git clean], operands: remove, options: {value: -e, quiet: --cached -n --dry-run}}
  - {names: [git clone], operands: copy, sweeps: all, options: {value: -b --branch --depth -o -c}}
  - {names: [git mv], operands: move, sweeps: all}
  - {names: [git merge, git pull, git tag, git notes, git stash push], operands: data, options: {value: -m --message -s -X, read: -F --file}}
  - {names: [git config], operands: data, options: {read: -f --file, value: --type --default}}
  - names: [git branch, git switch, git push, git fetch, git remote, git rev-parse, git rev-list, git describe, git merge-base,
      git cherry-pick, git revert, git shortlog, git stash save]
    operands: data
    prints: other
  - {names: [git rebase], operands: data, options: {shell: -x --exec}}

types:
  c: c h H cats
  cpp: cc cpp cxx h hh hpp hxx inl C H
  css: css scss
  go: go
  html: html htm ejs
  java: java jsp jspx properties
  js: js jsx cjs mjs vue
  json: json sarif lock
  markdown: md mdx markdown mdown mdwn mkd mkdn
  md: md mdx markdown mdown mdwn mkd mkdn
  py: py pyi
  python: py pyi
  rust: rs
  sh: sh bash zsh ksh csh tcsh bashrc env
  sql: sql psql
  toml: toml lock
  ts: ts tsx cts mts
  txt: txt
  typescript: ts tsx cts mts
  yaml: yaml yml
