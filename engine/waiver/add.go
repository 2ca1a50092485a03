package waiver

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"prevent/engine/contract"
	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/plumbing/textfile"
	"prevent/engine/source"
)

// AddComment writes a waiver above a line of the file at name, below root. The rest of the file keeps its bytes.
func AddComment(root, name string, line int, detector string, w contract.Waiver) error {
	path := filepath.Join(root, filepath.FromSlash(name))
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	comment, err := CommentAbove(source.NewFile(name, data), line, detector, w)
	if err != nil {
		return err
	}
	// In another encoding, or with other line ends, the line would land in the wrong place.
	if !info.Mode().IsRegular() || !utf8.Valid(data) || bytes.Count(data, []byte("\r")) != bytes.Count(data, []byte("\r\n")) {
		return ErrNoComment
	}
	above := contract.Edit{Line: line, Column: 1, EndLine: line, EndColumn: 1, Text: comment + "\n"}
	return atomicfile.Write(path, textfile.Edit(data, []contract.Edit{above}), info.Mode().Perm())
}

// AddEntry writes an entry into the file below root that holds them.
func AddEntry(root string, entry Entry) error {
	path := filepath.Join(root, filepath.FromSlash(EntriesPath))
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if data, err = withEntry(data, entry); err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o644)
}
