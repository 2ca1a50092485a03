package snapshot

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Holds reports whether git has exactly data at a path. It compares object ids,
// which for a large file is much cheaper than reading it. False says nothing of a tree on disk or in memory.
func (t *Tree) Holds(name string, data []byte) bool {
	entry, err := t.Entry(name)
	if err != nil || entry.Kind != File || entry.ID == "" {
		return false
	}
	digest := sha1.New()
	if len(entry.ID) == 2*sha256.Size {
		digest = sha256.New()
	}
	_, _ = fmt.Fprintf(digest, "blob %d\x00", len(data))
	digest.Write(data)
	return hex.EncodeToString(digest.Sum(nil)) == entry.ID
}
