package learn_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/code"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/engine/source/variant"
	"prevent/policy"
	"prevent/ratchet"
	"prevent/ratchet/learn"
	"prevent/ratchet/lock"
	"prevent/ratchet/track"
)

// A scenario is an archive. Its comment lists the sentences that the fix must
// give. The folders vuln/ and fix/ are the two sides, and each other folder is
// a commit on top of the fix, named STATE-story. A file that reads "gone" is deleted.
// STATE-story+sequel is a commit on top of holds-story.
func TestScenarios(t *testing.T) {
	for _, s := range scenarios(t) {
		t.Run(s.name, func(t *testing.T) { s.tell(t, learnEntries(t, s.fix, s.says)) })
	}
}

var knowledge = sync.OnceValue(func() *code.Knowledge {
	gate, err := engine.Load(domains.Shipped(), policy.InTree(snapshot.Memory(nil), ""), "")
	if err != nil {
		panic(err)
	}
	return gate.Catalog.Knowledge
})

type scenario struct {
	name, says string
	commits    map[string]map[string][]byte
	fix        *snapshot.Snapshot
}

func scenarios(t testing.TB) []scenario {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	var all []scenario
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		commits := commitsOf(archive)
		all = append(all, scenario{
			name: strings.TrimSuffix(filepath.Base(name), ".txtar"), says: strings.TrimSpace(string(archive.Comment)),
			commits: commits, fix: commit(snapshot.Memory(commits["vuln"]), commits["fix"]),
		})
	}
	return all
}

// tell holds the entries to each story, and to the revert of the fix.
func (s scenario) tell(t *testing.T, entries []ratchet.Entry, except ...string) {
	commits := maps.Clone(s.commits)
	delete(commits, "fix")
	if delete(commits, "vuln"); s.says != "" {
		commits["broken-reverted"], commits["holds-unchanged"] = s.commits["vuln"], s.commits["fix"]
	}
	for _, story := range slices.Sorted(maps.Keys(commits)) {
		if slices.Contains(except, s.name+"/"+story) {
			continue
		}
		want, name, _ := strings.Cut(story, "-")
		base := s.fix.Tree
		if earlier, _, isSequel := strings.Cut(name, "+"); isSequel {
			base = base.With(commits["holds-"+earlier])
		}
		for form, contents := range map[string]map[string][]byte{"as written": commits[story], "in disguise": disguised(commits[story])} {
			snap := commit(base, contents)
			got := worst(t, entries, snap)
			if want == string(lock.Holds) && (got == unexamined || got == lock.Holds) {
				// A commit may leave a lock alone, so the whole tree must show that it holds.
				paths, _ := snap.Tree.Paths()
				whole := snapshot.Files(snap.Tree, paths)
				whole.Mode = snapshot.ModeAll
				got = worst(t, entries, whole)
			}
			if got != lock.State(want) {
				t.Errorf("%s, %s: the locks are %s", story, form, got)
			}
		}
	}
}

func commitsOf(archive *txtar.Archive) map[string]map[string][]byte {
	commits := map[string]map[string][]byte{}
	for _, file := range archive.Files {
		folder, name, _ := strings.Cut(file.Name, "/")
		if commits[folder] == nil {
			commits[folder] = map[string][]byte{}
		}
		if commits[folder][name] = file.Data; string(file.Data) == "gone\n" {
			commits[folder][name] = nil
		}
	}
	return commits
}

func learnEntries(t *testing.T, fix *snapshot.Snapshot, want string) []ratchet.Entry {
	var entries []ratchet.Entry
	var says []string
	for _, lesson := range learn.From(t.Context(), fix, knowledge()).Lessons {
		entry, err := lesson.Entry()
		if err != nil {
			t.Fatal(err)
		}
		if stored := string(entry.Lock) + string(entry.Anchor); strings.Contains(stored, "swordfish") {
			t.Errorf("a secret is stored: %s", stored)
		}
		entries, says = append(entries, entry), append(says, lesson.Lock.Says)
	}
	if got := strings.Join(says, "\n"); got != want {
		t.Errorf("the fix gives\n%s\nwant\n%s", got, want)
	}
	return entries
}

func commit(base *snapshot.Tree, contents map[string][]byte) *snapshot.Snapshot {
	snap := &snapshot.Snapshot{Mode: snapshot.ModeStaged, Base: base, Tree: base.With(contents)}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		status := snapshot.Added
		if contents[name] == nil {
			status = snapshot.Deleted
		} else if base.IsFile(name) {
			status = snapshot.Modified
		}
		snap.Changes = append(snap.Changes, snapshot.Change{Path: name, Status: status})
	}
	return snap
}

func disguised(contents map[string][]byte) map[string][]byte {
	changed := maps.Clone(contents)
	for name, content := range contents {
		if content != nil {
			changed[name] = []byte(variant.Disguise(source.NewFile(name, content)))
		}
	}
	return changed
}

// unexamined is the state of locks on which a commit does not bear.
const unexamined lock.State = "unexamined"

func worst(t *testing.T, entries []ratchet.Entry, snap *snapshot.Snapshot) lock.State {
	finder := track.NewFinder(snap, code.New(t.Context(), source.NewProject(snap.Tree, nil), knowledge()))
	state := unexamined
	for _, entry := range entries {
		status, err := lock.Follow(finder, entry)
		if err != nil {
			t.Fatal(err)
		}
		if status != nil && (status.State != lock.Holds || state == unexamined) && state != lock.Broken {
			state = status.State
		}
	}
	return state
}

// Whatever the two sides are, learning ends, and each lock holds on the fix once stored.
func FuzzFrom(f *testing.F) {
	for _, s := range scenarios(f) {
		f.Add(string(s.commits["vuln"]["a.ts"]), string(s.commits["fix"]["a.ts"]))
	}
	f.Add("const View = (p) => <a href={p.url} onClick={::this.go} />", "const View = (p) => <a href={safe(p.url)} onClick={::this.go} />")
	f.Add("function page(text) { send(text) }", `import escapeHtml from "./odd name"; function page(text) { send(escapeHtml(text)) }`)
	f.Fuzz(func(t *testing.T, vuln, fixed string) {
		before := map[string][]byte{"a.tsx": []byte(vuln)}
		fix := commit(snapshot.Memory(before), map[string][]byte{"a.tsx": []byte(fixed)})
		for _, lesson := range learn.From(t.Context(), fix, knowledge()).Lessons {
			entry, err := lesson.Entry()
			if err != nil {
				return // a name that is not UTF-8
			}
			status, _ := lock.Follow(track.NewFinder(fix, code.New(t.Context(), source.NewProject(fix.Tree, nil), knowledge())), entry)
			if status != nil && status.State != lock.Holds {
				t.Errorf("%s: %s on the fix itself", lesson.Lock.Says, status.State)
			}
		}
	})
}
