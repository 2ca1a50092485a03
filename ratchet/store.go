package ratchet

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/snapshot"
)

// Load reads the ratchet of a work tree. One with no ratchet file has no entries.
func Load(repo *snapshot.Repo) ([]Entry, error) {
	data, err := os.ReadFile(filepath.Join(repo.Root, Path))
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
		data, err := Format(entries)
		if err != nil {
			return err
		}
		return atomicfile.Write(filepath.Join(repo.Root, Path), data, 0o644)
	})
}

// Format writes entries as a ratchet file. They are sorted, with a key to a
// line, so that branches which confirm different findings touch different lines.
func Format(entries []Entry) ([]byte, error) {
	var out bytes.Buffer
	encoder := jsontext.NewEncoder(&out, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	err := encoder.WriteToken(jsontext.BeginArray)
	for _, entry := range slices.SortedStableFunc(slices.Values(entries), compare) {
		err = errors.Join(err, entry.write(encoder))
	}
	err = errors.Join(err, encoder.WriteToken(jsontext.EndArray))
	return out.Bytes(), err
}

func (e Entry) write(encoder *jsontext.Encoder) error {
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
	return errors.Join(err, encoder.WriteToken(jsontext.EndObject))
}
