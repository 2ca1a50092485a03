package lock_test

import (
	"bytes"
	"fmt"
	"testing"

	"prevent/domains"
	"prevent/engine"
	"prevent/engine/code"
	"prevent/engine/snapshot"
	"prevent/engine/source"
	"prevent/policy"
	"prevent/ratchet"
	"prevent/ratchet/anchor"
	"prevent/ratchet/lock"
	"prevent/ratchet/track"
)

// BenchmarkUntouched is all that 500 locks add to a five-file commit that touches none of them.
// Each of the five loses a test, of a field that one lock in a hundred names too.
func BenchmarkUntouched(b *testing.B) {
	text := func(i int) []byte {
		return fmt.Appendf(nil, "export async function handle%d(user, input) {\n  const item = await db.table%[1]d.get(input.key%[1]d);\n"+
			"  if (item.owner%[2]d !== user.id) throw new Error();\n  await db.table%[1]d.delete(input.key%[1]d);\n}\n", i, i%100)
	}
	guard := lock.Lock{
		Version: lock.Version, Says: "in `handle`, `item.owner !== user.id` is checked before `db.table.delete`", Kind: lock.Guard,
		Site: "table.delete", Given: lock.Terms{".key"}, Protected: 1,
	}
	files := map[string][]byte{}
	var entries []ratchet.Entry
	var changed []string
	for i := range 505 {
		name := fmt.Sprintf("src/route%d.ts", i)
		if files[name] = text(i); i >= 500 {
			changed = append(changed, name)
			continue
		}
		guard.Checks = []lock.Check{{Terms: lock.Terms{fmt.Sprint(".owner", i%100)}}}
		data, err := guard.Encode()
		if err != nil {
			b.Fatal(err)
		}
		entry := ratchet.Entry{Class: "S2", File: name, Symbol: fmt.Sprint("lock:guard:", i), Lock: data}
		entry.Anchor = anchor.To(anchor.UnitsOf(source.NewFile(name, files[name])).All[1]).Encode()
		entries = append(entries, entry)
	}
	stored, err := ratchet.Format(entries)
	if err != nil {
		b.Fatal(err)
	}
	base := snapshot.Memory(files)
	edits := map[string][]byte{}
	snap := &snapshot.Snapshot{Mode: snapshot.ModeStaged, Base: base}
	for _, name := range changed {
		edits[name] = bytes.Replace(files[name], []byte("item.owner"), []byte("item.author"), 1)
		snap.Changes = append(snap.Changes, snapshot.Change{Path: name, Status: snapshot.Modified})
	}
	snap.Tree = base.With(edits)
	gate, err := engine.Load(domains.Shipped(), policy.InTree(base, ""), "")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		entries, _ := ratchet.Parse(ratchet.Path, stored)
		finder := track.NewFinder(snap, code.New(b.Context(), source.NewProject(snap.Tree, nil), gate.Catalog.Knowledge))
		for _, entry := range entries {
			if status, err := lock.Follow(finder, entry); status != nil || err != nil {
				b.Fatal(status, err)
			}
		}
	}
}
