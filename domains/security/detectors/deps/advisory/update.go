package advisory

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"prevent/engine/plumbing/atomicfile"
)

// DefaultSource is OSV's export of every npm record.
const DefaultSource = "https://osv-vulnerabilities.storage.googleapis.com/npm/all.zip"

// Limits, far above the real export's, that stop a hostile archive.
const (
	maxRecordBytes   = 16 << 20
	maxUnpackedBytes = 8 << 30
)

// A Step is one of the slow parts of an update.
type Step string

// The steps. Downloading counts bytes and Reading counts files.
const (
	Downloading Step = "downloading"
	Reading     Step = "reading"
)

// Progress is told how far a step is. The total is negative where unknown.
type Progress func(step Step, done, total int64)

// Update builds the index at path from the OSV records in source: the URL of a
// zip archive, a zip archive or a folder. It writes nothing until all of them
// are read, so an update that fails or is stopped leaves the old index whole.
func Update(ctx context.Context, path, source string, progress Progress) (Info, error) {
	name := redact(source)
	records, date, err := openSource(ctx, source, progress)
	if err != nil {
		return Info{}, fmt.Errorf("%s: %w", name, err)
	}
	set, info, err := readRecords(ctx, records, progress)
	if err != nil {
		return Info{}, fmt.Errorf("%s: %w", name, err)
	}
	if info.Records == 0 {
		return Info{}, fmt.Errorf("%s: no OSV record for an npm package", name)
	}
	info.Source, info.Date = name, time.Now().UTC().Truncate(time.Second)
	if !date.IsZero() && date.Before(info.Date) {
		info.Date = date.UTC().Truncate(time.Second)
	}
	index, err := encodeIndex(set, info)
	if err != nil {
		return Info{}, err
	}
	return info, atomicfile.Write(path, index, 0o644)
}

// openSource also returns the date of an archive, so that loading an old one
// again does not make it fresh. A folder has none.
func openSource(ctx context.Context, source string, progress Progress) (fs.FS, time.Time, error) {
	var archive []byte
	var date time.Time
	stat, err := os.Stat(source)
	switch {
	case strings.HasPrefix(source, "https://"), strings.HasPrefix(source, "http://"):
		archive, date, err = download(ctx, source, progress)
	case err != nil:
		return nil, date, errors.New("not an http or https URL, a zip archive or a folder")
	case stat.IsDir():
		return os.DirFS(source), date, nil
	case stat.Size() > maxArchiveBytes:
		return nil, date, errTooLarge
	default:
		date = stat.ModTime()
		archive, err = os.ReadFile(source)
	}
	if err != nil {
		return nil, date, err
	}
	records, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, date, errors.New("not a whole zip archive")
	}
	return records, date, nil
}

// Load reads the OSV records in a folder into memory.
func Load(ctx context.Context, records fs.FS) (Set, error) {
	set, _, err := readRecords(ctx, records, func(Step, int64, int64) {})
	return set, err
}

func readRecords(ctx context.Context, records fs.FS, progress Progress) (Set, Info, error) {
	files, err := recordFiles(records)
	if err != nil {
		return nil, Info{}, err
	}
	set, info, unpacked := Set{}, Info{}, int64(0)
	for i, file := range files {
		data, err := readRecordFile(records, file)
		if err != nil {
			return nil, info, fmt.Errorf("%s: %w", file, err)
		}
		if unpacked += int64(len(data)); unpacked > maxUnpackedBytes {
			return nil, info, fmt.Errorf("more than %d GB of records", maxUnpackedBytes>>30)
		}
		var r record
		if err := decodeJSON(file, data, &r); err != nil {
			return nil, info, err
		}
		if set.addRecord(r) {
			info.Records++
			if modified, err := time.Parse(time.RFC3339, r.Modified); err == nil && modified.After(info.Newest) {
				info.Newest = modified
			}
		}
		if ctx.Err() != nil {
			return nil, info, context.Cause(ctx)
		}
		progress(Reading, int64(i+1), int64(len(files)))
	}
	info.Packages = len(set)
	return set, info, nil
}

// recordFiles lists the JSON files at any depth, but not hidden ones: a clone's
// .git and .github, and the ._ files that macOS adds to an archive.
func recordFiles(records fs.FS) ([]string, error) {
	var files []string
	err := fs.WalkDir(records, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := file != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && strings.EqualFold(path.Ext(file), ".json") {
			files = append(files, file)
		}
		return nil
	})
	return files, err
}

func readRecordFile(records fs.FS, name string) ([]byte, error) {
	file, err := records.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxRecordBytes+1))
	if len(data) > maxRecordBytes {
		return nil, fmt.Errorf("larger than %d MB", maxRecordBytes>>20)
	}
	return data, err
}
