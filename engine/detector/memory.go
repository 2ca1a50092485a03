package detector

import (
	"bytes"
	"compress/gzip"
	"encoding/gob"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"prevent/engine/contract"
	"prevent/engine/source"
)

// ResultsFolder is where, within a request's Memory, the results of runs are kept.
const ResultsFolder = "results"

// resultsPerFolder is how many results each of the 256 folders keeps, from the newest.
const resultsPerFolder = 16

// thisBuild tells the running program from every other build, or is "" where it cannot be read.
var thisBuild = sync.OnceValue(func() string {
	name, _ := os.Executable()
	program, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer program.Close()
	info, err := program.Stat()
	if err != nil {
		return ""
	}
	// The linker puts a hash of the whole program near its start.
	start, _ := io.ReadAll(io.LimitReader(program, 32<<10))
	return source.Digest(string(start), fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
})

// recollection is what the detectors that read only the trees have made of them.
type recollection struct {
	Key     string
	Outcome Outcome
	// Results are those of the run's perFile jobs, then the reader's. Most have read the same files, so each names its list by a place in Lists.
	Results []contract.Result
	Scanned []int
	Lists   [][]string
}

// settingHash is a hash of all that the perFile jobs depend on besides the trees, or "" where one of them may look elsewhere.
func (r *run) settingHash() string {
	if slices.ContainsFunc(r.perFile, func(j *job) bool { return j.Exec != nil || j.Builtin != "" && !j.Origin.Shipped }) {
		return ""
	}
	parts := []string{r.RatchetHash(), fmt.Sprint(r.Snapshot.Mode, r.WantsRoutes, r.Detail)}
	for _, d := range r.catalog.Detectors { // one that does not run may still tell what is a secret
		parts = append(parts, r.catalog.Fingerprint(d))
	}
	for _, j := range r.perFile {
		parts = append(parts, j.ID)
	}
	return source.Digest(parts...)
}

// memoryKey is a hash of all that checkTrees depends on, or "" where that is more than what git holds.
func (r *run) memoryKey() string {
	if r.Memory == "" || r.Snapshot.Tree.ID() == "" {
		return ""
	}
	parts := []string{thisBuild(), r.settingHash(), r.Snapshot.Tree.ID()}
	if r.Base != nil {
		parts = append(parts, r.Base.Tree().ID())
	}
	if slices.Contains(parts, "") {
		return ""
	}
	return source.Digest(append(parts, fmt.Sprintf("%q", r.Snapshot.Changes))...)
}

func (r *run) resultsPath(key string) string {
	return filepath.Join(r.Memory, ResultsFolder, key[:2], key[2:])
}

// recall takes in what an earlier run left under a key, and reports whether that was there and whole.
func (r *run) recall(key string) bool {
	var kept recollection
	jobs := r.withReader()
	if key == "" || readPacked(r.resultsPath(key), &kept) != nil || kept.Key != key {
		return false
	}
	for i, j := range jobs {
		j.result = kept.Results[i]
		j.result.Coverage.Scanned = slices.Clone(kept.Lists[kept.Scanned[i]])
	}
	r.outcome = kept.Outcome
	for i := range r.outcome.Routes { // gob does not tell an empty list from none
		route := &r.outcome.Routes[i]
		route.Guards, route.GuardsBefore = contract.List(route.Guards), contract.List(route.GuardsBefore)
		route.IDs, route.Sinks = contract.List(route.IDs), contract.List(route.Sinks)
	}
	return true
}

// remember keeps the run's results under a key, unless another run might do better.
func (r *run) remember(key string) {
	jobs := r.withReader()
	failed := func(j *job) bool { return j.result.Status == contract.StatusError }
	if key == "" || r.ctx.Err() != nil || slices.ContainsFunc(jobs, failed) || r.Snapshot.Tree.ID() == "" || source.HasTimedOut() {
		return
	}
	kept := recollection{Key: key, Outcome: r.outcome}
	for _, j := range jobs {
		result := j.result
		slices.Sort(result.Coverage.Scanned)
		at := slices.IndexFunc(kept.Lists, func(list []string) bool { return slices.Equal(list, result.Coverage.Scanned) })
		if at < 0 {
			at, kept.Lists = len(kept.Lists), append(kept.Lists, result.Coverage.Scanned)
		}
		result.Coverage.Scanned = nil
		kept.Results, kept.Scanned = append(kept.Results, result), append(kept.Scanned, at)
	}
	name := r.resultsPath(key)
	if writePacked(name, kept, gzip.HuffmanOnly) == nil { // unremembered, it is worked out again
		keepNewest(filepath.Dir(name), resultsPerFolder)
	}
}

// keepSkims lets the run's trees remember what their files import, which holds from one commit to the next.
func (r *run) keepSkims() {
	if r.Memory == "" || r.Snapshot.Tree.ID() == "" || thisBuild() == "" {
		return
	}
	type skimsOfBuild struct {
		Build string
		Skims source.Skims
	}
	name := filepath.Join(r.Memory, ResultsFolder, "imports")
	var saving sync.Once
	store := &source.SkimStore{
		Load: sync.OnceValue(func() source.Skims {
			var kept skimsOfBuild
			if readPacked(name, &kept) != nil || kept.Build != thisBuild() {
				return nil
			}
			return kept.Skims
		}),
		Save: func(skims source.Skims) {
			// Every commit reads it, and unpacking would take a tenth of the check. Unsaved, the files are read again.
			saving.Do(func() { _ = writePacked(name, skimsOfBuild{thisBuild(), skims}, gzip.NoCompression) })
		},
	}
	r.Project.KeepSkims(store)
	if r.Base != nil {
		r.Base.KeepSkims(store)
	}
}

// readPacked checks the file's sum before it decodes any of it.
func readPacked[T any](name string, out *T) error {
	packed, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		return err
	}
	return gob.NewDecoder(bytes.NewReader(data)).Decode(out)
}

// writePacked does not wait for the disk, which can take as long as the check. The sum tells a file that was torn.
func writePacked[T any](name string, kept T, level int) error {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, level) // the level is valid
	if err := gob.NewEncoder(writer).Encode(kept); err != nil {
		return err
	}
	_ = writer.Close() // a buffer takes all
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, packed.Bytes(), 0o600)
}

func keepNewest(dir string, count int) {
	entries, _ := os.ReadDir(dir)
	if len(entries) <= count {
		return
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil { // another run may have removed it
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range files[min(count, len(files)):] {
		_ = os.Remove(filepath.Join(dir, old.Name()))
	}
}
