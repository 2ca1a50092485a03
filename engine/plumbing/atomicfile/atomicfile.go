// Package atomicfile writes files so that a reader, or a crash, sees the old
// content or the new and never a part.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
)

// Write replaces the file at path, making its folder if need be. An existing
// file keeps its permissions, and a symbolic link keeps pointing at it.
func Write(path string, data []byte, perm fs.FileMode) error {
	return Stream(path, perm, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream is Write for content that fill produces piece by piece.
func Stream(path string, perm fs.FileMode, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		perm = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	pending.Store(temp.Name(), true)
	defer pending.Delete(temp.Name())

	err = errors.Join(fill(temp), temp.Chmod(perm), temp.Sync(), temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// pending holds the names of the temporary files being written.
var pending sync.Map

// Abandon removes the temporary files of unfinished writes, for a process about to exit on a signal.
func Abandon() {
	for name := range pending.Range {
		if name, ok := name.(string); ok {
			_ = os.Remove(name)
		}
	}
}

// Locked runs change while holding the lock file at lockPath, so that two
// processes that read, alter and write the same file lose nothing.
func Locked(lockPath string, change func() error) error {
	if err := os.MkdirAll(filepath.Dir(lockPath), 0o755); err != nil {
		return err
	}
	lock := flock.New(lockPath)
	if err := lock.Lock(); err != nil {
		return err
	}
	return errors.Join(change(), lock.Unlock())
}
