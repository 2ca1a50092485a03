package snapshot

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
)

// Holds reports whether git has exactly data at a path. It compares object ids,
// which for a large file is much cheaper than reading it. False says nothing of a tree on disk or in memory.
func (t *Tree) Holds(name string, data []byte) bool {
	entry, err := t.Entry(name)
	return err == nil && entry.Kind == File && entry.ID != "" && isBlob(data, entry.ID)
}

// blob returns a file's git object. The work tree mostly has the very same bytes,
// as their id proves, and reading them there is far quicker than a round trip to git.
func (r *Repo) blob(name string, file Entry) ([]byte, error) {
	if r.Root != "" && file.Kind == File {
		if data, err := readRegular(filepath.Join(r.Root, name)); err == nil && isBlob(data, file.ID) {
			return data, nil
		}
	}
	return r.objects.content(file.ID)
}

func isBlob(data []byte, id string) bool {
	digest := sha1.New()
	if len(id) == 2*sha256.Size {
		digest = sha256.New()
	}
	_, _ = fmt.Fprintf(digest, "blob %d\x00", len(data))
	digest.Write(data)
	return hex.EncodeToString(digest.Sum(nil)) == id
}
