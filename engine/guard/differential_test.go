//go:build integration

package guard

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"prevent/engine/guard/agent"
	"prevent/engine/guard/seal"
)

var rounds = flag.Int("commands", 1500, "how many commands the differential test generates")

// grammar gives the choices for each <NAME>. The commands only read, and only
// inside the scratch tree.
var grammar = map[string][]string{
	"line": {
		"<cmd>", "<cmd>", "<cmd>", "<cd> && <cmd>", "<cd>; <cmd>", "<cd> || <cmd>", "(<cd>); <cmd>", "(<cd>; <cmd>)", "{ <cd>; }; <cmd>",
		"<cd> | true; <cmd>", "<cond> && <cd>; <cmd>", "<cond> || <cd>; <cmd>", "if <cond>; then <cd>; else <cd>; fi; <cmd>",
		"<cd>; <cd>; <cmd>", "pushd <dir>; popd; <cmd>", "go() { <cd>; }; go; <cmd>", "for i in 1 2; do <cmd>; <cd>; done",
		"! <cd> || <cmd>", "eval '<cd>'; <cmd>", "case x in x) <cd>;; esac; <cmd>",
	},
	"cmd": {
		"<read>", "<read>", "<sweep>", "<sweep>", "<flow>", "<flow>", "<git>", "<wrap> <plain>", "<cmd> | head -50", `echo "$(<cmd>)"`,
		"cat <(<cmd>)", "x=$(<cmd>); echo $x", "bash <<'END'\n<cmd>\nEND\ntrue", "cat <<END\n$(<plain>)\nEND\ntrue", "cat <<'END'\n$(<plain>)\nEND\ntrue",
		`sh -c "<plain>"`, `echo "<plain>" | bash`, `echo "<plain>"`, "f() { <cmd>; }; f",
	},
	"cond":  {"true", "false", "test -d content", "test -f a.target.json"},
	"cd":    {"cd <dir>", "cd <dir>", "cd -P <dir>", "cd ./<dir>/.."},
	"dir":   {".", "content", "content/", "./content/fr", "fr", "src", "docs", "docs/locales", "docs/locales/..", "src/..", "nowhere", "c*t"},
	"wrap":  {"env", "LC_ALL=C", "env A=b", "timeout 5", "nice -n 1", "command", "time", "stdbuf -oL", "env -C content", "eval"},
	"plain": {"<reader> <file>", "grep -r hello <dir>"},
	"reader": {
		"cat", "head -n 5", "tail -n+1", "sort", "tac", "nl", "sed -n p", "sed -e s/a/b/", "awk 1", "cut -c1-", "grep hello", "grep -e hello", "grep -A 1 -i hello",
		"paste", "fold", "diff /dev/null", "pr -t",
	},
	"file": {"<folder><name>", "<folder><name>", "docs/shortcut.txt", "docs/*", "src/app.ts", "README.md"},
	"folder": {
		"", "fr/", "content/fr/", "content/fr/", "content/*/", "*/*/", "content/{fr,it}/", "docs/locales/", "docs/locales/../it/", "src/../content/fr/", "$PWD/content/fr/", "./",
	},
	"name": {"a.source.json", "a.target.json", "a.target.json", "*.target.json", "*.json", "*", "a.{target,source}.json", "?.[s-t]*", "[a-b].t*", "a.'source'.json"},
	"read": {
		"<reader> <file>", "<reader> <file> <file>", "<reader> < <file>", "f=<file>; <reader> $f", `f=<file>; <reader> "${f/target/source}"`,
		`for f in <file>; do <reader> "$f"; done`, `for f in <file>; do case $f in <glob>) continue;; esac; cat "$f"; done`,
		`set -- <file>; cat "$@"`, `a=(<file>); cat "${a[@]}"`, "cat $(echo <file>)", "cat ${UNSET:-<file>}", `cat "$(dirname <file>)"/<name>`,
		"cat $(<cond> && echo <file> || echo <file>)", `sh -c 'cat "$@"' _ <file>`, `sh -c 'cat "$0"' <file>`, `perl -ne print <file>`,
	},
	"glob":   {"*.json", "*.source.json", "*.target.json", "*.ts", "a.*", "*source*", "*/fr/*", "[ab].s*", "fr", "content"},
	"filter": {"", "--include='<glob>'", "--exclude='<glob>'", "--exclude '<glob>'", "--exclude-dir='<glob>'", "<filter> <filter>"},
	"sweep": {
		"grep -r hello <dir> <filter>", "grep -R <filter> hello <dir>", "grep -rn <filter> -e hello", "grep -r hello * <filter>",
		"tar -cf - --exclude='<glob>' <dir>", "tar chf - <dir>", "diff -rN -x '<glob>' <dir> src", "diff -N <dir> src",
	},
	"test": {
		"", "-type f", "-name '<glob>'", "! -name '<glob>'", "-path '<glob>'", "-not -path '*/<glob>/*'", "-maxdepth 2", "-mindepth 2", "-size +0",
		"-type f <test>", `\( -name '<glob>' -o -name '<glob>' \)`, "-name '<glob>' -prune -o <test>",
	},
	"names": {
		"find <dir> <test>", "find <dir> <test> -print", "find -L <dir> <test>", "ls", "ls -d <file>", "git ls-files", "git ls-files '<glob>'", "cat docs/list",
		"printf '%s\\n' <file>", "<names> | grep <word>", "<names> | grep -v <word>", "<names> | sort", "<names> | tail -1", "<names> | sed s/target/source/",
	},
	"word": {"source", "target", "'\\.ts$'", "^content", "'fr\\|it'"},
	"flow": {
		"find <dir> <test> -exec cat {} +", `find <dir> <test> -exec grep -r hello {} \;`, `find -L <dir> <test> -exec sh -c 'cat "$1"' _ {} \;`,
		"<names> | xargs cat", "<names> | xargs -n1 <reader>", "<names> | xargs -I{} cat <folder>{}", "<names> | xargs grep -r hello",
		`<names> | while read -r f; do cat "$f"; done`, "cat $(<names>)", "grep -r hello $(<names>)", `for f in $(<names>); do cat "$f"; done`, `cat "$(<names> | head -1)"`,
	},
	"spec": {"", "content", "src", "'<glob>'", ". ':!<glob>'", "':(exclude)content'", "<file>", "<dir>", "':/content'", "':(exclude,glob)**/<glob>'", "':(exclude,glob)**.json'"},
	"git": {
		"git show HEAD -- <spec>", "git show HEAD <spec>", "git log -p -- <spec>", "git log --stat -- <spec>", "git grep hello -- <spec>", "git grep -e hello <spec>",
		"git -C <dir> grep hello", "git show HEAD:<file>", "git show HEAD:./<file>", "git cat-file -p :<file>", "git blame <file>", "git archive HEAD <spec>",
		"git show --stat -- <spec>", "git show -s -p -- <spec>", "git diff-tree --root -p HEAD -- <spec>",
	},
}

// generate replaces each <NAME> in text by a choice from the grammar.
func generate(t *rapid.T, text string) string {
	for i := 0; i < len(text); i++ {
		name, rest, _ := strings.Cut(text[i+1:], ">")
		if choices := grammar[name]; text[i] == '<' && choices != nil {
			pick := rapid.Uint64().Draw(t, name) * 0x9E3779B97F4A7C15 >> 32 // spreads rapid's bias for small numbers
			return text[:i] + generate(t, choices[pick%uint64(len(choices))]) + generate(t, rest)
		}
	}
	return text
}

func bash(t *testing.T, dir, command string) string {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bash", "-c", command)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
	out, _ := cmd.CombinedOutput() // many of the commands fail, which is part of the test
	return string(out)
}

// No command that the guard allows may print a sealed file in real bash.
func TestAllowedCommandsLeakNothingInBash(t *testing.T) {
	tree := scratch(t)
	// `cd ./DIR/..` climbs at most twice; the folders above hold nothing else.
	deep := filepath.Join(filepath.Dir(tree.Root), "a", "b", "c")
	must(t, os.MkdirAll(deep, 0o755))
	must(t, os.Rename(tree.Root, filepath.Join(deep, "repo")))
	tree = Trees(filepath.Join(deep, "repo"))[0]
	if out := bash(t, tree.Root, "git init -q && git add . && git -c user.name=t -c user.email=t@example.test commit -qm all && git show"); !strings.Contains(out, secret) {
		t.Fatalf("git setup: %s", out)
	}
	g := open(t, tree)
	must(t, g.Assume([]seal.Armed{{Name: "translation", Target: "content"}}))

	commands := rapid.Custom(func(t *rapid.T) string { return generate(t, "<line>") })
	var allowed, stopped, needless int
	for seed := range *rounds {
		command := commands.Example(seed)
		refusals, err := g.Refusals(t.Context(), agent.Call{Dir: tree.Root, Command: command})
		must(t, err)
		switch leaks := strings.Contains(bash(t, tree.Root, command), secret); {
		case len(refusals) == 0 && leaks:
			t.Errorf("allowed, but prints a sealed file:\n%s", command)
		case len(refusals) == 0:
			allowed++
		case leaks:
			stopped++
		default:
			needless++
		}
	}
	t.Logf("%d commands: %d allowed, %d refused that leak, %d refused that happen not to", *rounds, allowed, stopped, needless)
	if allowed < *rounds/4 || stopped < *rounds/10 {
		t.Error("the commands no longer exercise both outcomes")
	}
}
