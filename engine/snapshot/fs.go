package snapshot

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"time"
)

// Open implements fs.FS.
func (t *Tree) Open(name string) (fs.File, error) {
	info, err := t.Stat(name)
	if err != nil {
		return nil, err
	}
	file := &openFile{info: info}
	if info.IsDir() {
		file.entries, err = t.ReadDir(name)
		return file, err
	}
	data, err := t.ReadFile(name)
	file.Reset(data)
	return file, err
}

// Stat implements fs.StatFS. Sizes and times are not known, and are zero.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	_, entry, err := t.walk(name, true, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	entry.Name = path.Base(name)
	return entryInfo{entry}, nil
}

// ReadDir implements fs.ReadDirFS.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := t.List(name)
	if err != nil {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: err}
	}
	listed := make([]fs.DirEntry, len(entries))
	for i, entry := range entries {
		listed[i] = fs.FileInfoToDirEntry(entryInfo{entry})
	}
	return listed, nil
}

type entryInfo struct{ entry Entry }

func (i entryInfo) Name() string       { return i.entry.Name }
func (i entryInfo) Size() int64        { return 0 }
func (i entryInfo) ModTime() time.Time { return time.Time{} }
func (i entryInfo) IsDir() bool        { return i.entry.Kind == Dir }
func (i entryInfo) Sys() any           { return nil }

func (i entryInfo) Mode() fs.FileMode {
	switch {
	case i.entry.Kind == Dir:
		return fs.ModeDir | 0o755
	case i.entry.Kind == Symlink:
		return fs.ModeSymlink
	case i.entry.Kind == Submodule:
		return fs.ModeIrregular
	case i.entry.Executable:
		return 0o755
	}
	return 0o644
}

type openFile struct {
	bytes.Reader
	info    fs.FileInfo
	entries []fs.DirEntry
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *openFile) Close() error               { return nil }

func (f *openFile) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.entries) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.entries) {
		n = len(f.entries)
	}
	next := f.entries[:n]
	f.entries = f.entries[n:]
	return next, nil
}
