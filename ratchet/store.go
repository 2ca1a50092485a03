package ratchet

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/snapshot"
)

// Load reads the ratchet of a work tree. One with no ratchet file has no entries.
func Load(repo *snapshot.Repo) ([]Entry, error) {
	return parseStored(os.ReadFile(filepath.Join(repo.Root, Path)))
}

// In is Load for the ratchet that a tree holds.
func In(tree *snapshot.Tree) ([]Entry, error) { return parseStored(tree.ReadFile(Path)) }

func parseStored(data []byte, err error) ([]Entry, error) {
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return Parse(Path, data)
}

// Update replaces the work tree's entries by what change makes of them. Other
// processes that update it wait, and after an error the file is as it was.
func Update(repo *snapshot.Repo, change func([]Entry) ([]Entry, error)) error {
	lock := filepath.Join(repo.StateDir(), "confirmed.lock")
	if repo.StateDir() == "" {
		lock = filepath.Join(repo.Root, ".prevent", ".confirmed.lock")
	}
	return atomicfile.Locked(lock, func() error {
		entries, err := Load(repo)
		if err != nil {
			return err
		}
		if entries, err = change(entries); err != nil {
			return err
		}
		return write(filepath.Join(repo.Root, Path), entries)
	})
}

// Add stores entries as of today, and returns how many are new. One that is already there takes a new ref.
func Add(repo *snapshot.Repo, entries []Entry) (added int, err error) {
	err = Update(repo, func(stored []Entry) ([]Entry, error) {
		for _, entry := range entries {
			entry.Confirmed = time.Now().UTC().Format(time.DateOnly)
			i := slices.IndexFunc(stored, entry.Repeats)
			if i < 0 {
				stored, added = append(stored, entry), added+1
			} else if entry.Ref != "" {
				stored[i].Ref = entry.Ref
			}
		}
		return stored, nil
	})
	return added, err
}

// Remove drops entries from the work tree's ratchet.
func Remove(repo *snapshot.Repo, entries []Entry) error {
	return Update(repo, func(stored []Entry) ([]Entry, error) {
		return slices.DeleteFunc(stored, func(entry Entry) bool { return slices.ContainsFunc(entries, entry.Same) }), nil
	})
}

func write(name string, entries []Entry) error {
	data, err := Format(entries)
	if err != nil {
		return err
	}
	return atomicfile.Write(name, data, 0o644)
}

// Format writes entries as a ratchet file. They are sorted, one to a line, so that no merge conflict cuts through one.
func Format(entries []Entry) ([]byte, error) {
	if len(entries) == 0 {
		return []byte("[]\n"), nil
	}
	lines := make([][]byte, len(entries))
	for i, entry := range slices.SortedStableFunc(slices.Values(entries), compare) {
		var err error
		if lines[i], err = entry.line(); err != nil {
			return nil, err
		}
	}
	return slices.Concat([]byte("[\n  "), bytes.Join(lines, []byte(",\n  ")), []byte("\n]\n")), nil
}

func (e Entry) line() ([]byte, error) {
	var out bytes.Buffer
	encoder := jsontext.NewEncoder(&out, jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true), jsontext.AllowInvalidUTF8(true))
	err := encoder.WriteToken(jsontext.BeginObject)
	for _, key := range []string{"class", "file", "symbol", "confirmed", "ref", "fix"} {
		if text := *e.textField(key); text != "" || key != "fix" {
			err = errors.Join(err, encoder.WriteToken(jsontext.String(key)), encoder.WriteToken(jsontext.String(text)))
		}
	}
	for _, m := range append([]member{{"lock", e.Lock}, {"anchor", e.Anchor}}, e.others...) {
		if m.value != nil {
			err = errors.Join(err, encoder.WriteToken(jsontext.String(m.key)), encoder.WriteValue(jsontext.Value(m.value)))
		}
	}
	err = errors.Join(err, encoder.WriteToken(jsontext.EndObject))
	return bytes.TrimSpace(out.Bytes()), err
}
