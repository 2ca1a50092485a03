package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"
)

// An archive is a zip file or a gzipped tar file, by the ending of its name.
type archive struct {
	name    string
	members []member
}

// A member's content is the file from, or else text.
type member struct {
	name, from, text string
	executable       bool
}

func (m member) content() ([]byte, error) {
	if m.from == "" {
		return []byte(m.text), nil
	}
	return os.ReadFile(m.from)
}

func (m member) mode() fs.FileMode {
	if m.executable {
		return 0o755
	}
	return 0o644
}

// stamp is every member's time, so that a release can be built again bit for bit.
func stamp() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }

func (a archive) write(w io.Writer) error {
	if strings.HasSuffix(a.name, ".zip") || strings.HasSuffix(a.name, ".vsix") {
		packed := zip.NewWriter(w)
		err := a.each(func(m member, _ int) (io.Writer, error) {
			header := &zip.FileHeader{Name: m.name, Method: zip.Deflate, Modified: stamp()}
			header.SetMode(m.mode())
			return packed.CreateHeader(header)
		})
		return errors.Join(err, packed.Close())
	}
	compressed := gzip.NewWriter(w)
	packed := tar.NewWriter(compressed)
	err := a.each(func(m member, size int) (io.Writer, error) {
		return packed, packed.WriteHeader(&tar.Header{Name: m.name, Size: int64(size), Mode: int64(m.mode()), ModTime: stamp()})
	})
	return errors.Join(err, packed.Close(), compressed.Close())
}

// each writes every member to the place that start gives it.
func (a archive) each(start func(m member, size int) (io.Writer, error)) error {
	for _, m := range a.members {
		content, err := m.content()
		if err != nil {
			return err
		}
		w, err := start(m, len(content))
		if err != nil {
			return err
		}
		if _, err := w.Write(content); err != nil {
			return err
		}
	}
	return nil
}
