package advisory

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

func quiet(Step, int64, int64) {}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// zipOf stores its files uncompressed, so that a test can damage their text.
func zipOf(files map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, text := range files {
		must(must(archive.CreateHeader(&zip.FileHeader{Name: name})).Write([]byte(text)))
	}
	must(0, archive.Close())
	return out.Bytes()
}

func oneRecord(id string) []byte {
	return zipOf(map[string]string{"npm/" + id + ".json": osv(id, `{"introduced": "0"}`, ""), "__MACOSX/._x.json": "\x00"})
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/all.zip"
}

func sending(body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) }
}

func TestUpdateFromAServer(t *testing.T) {
	published := time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "all.zip", published, bytes.NewReader(oneRecord("NEW")))
	})
	path := filepath.Join(t.TempDir(), "new", "index")
	steps := map[Step]bool{}
	withSecrets := strings.Replace(address, "//", "//me:secret@", 1) + "?token=secret"
	must(Update(t.Context(), path, withSecrets, func(step Step, done, total int64) { steps[step] = done == total }))

	index := must(Open(path))
	defer index.Close()
	want := Info{Date: published, Newest: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), Source: address, Records: 1, Packages: 1}
	if index.Info != want {
		t.Errorf("got %+v, want %+v", index.Info, want)
	}
	if got := must(index.Lookup("left")); len(got) != 1 || got[0].ID != "NEW" {
		t.Errorf("got %+v", got)
	}
	if !steps[Downloading] || !steps[Reading] {
		t.Errorf("steps that reached their end: %v", steps)
	}
}

func TestAFailedUpdateLeavesTheOldIndexWhole(t *testing.T) {
	whole := oneRecord("NEW")
	cutOff := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(whole)))
		_, _ = w.Write(whole[:100])
	}
	tests := []struct {
		handler http.HandlerFunc
		want    string
	}{
		{cutOff, "the download was cut off after 100 bytes"},
		{sending(whole[:len(whole)-30]), "not a whole zip archive"},
		{sending([]byte("<html>Sign in</html>")), "not a whole zip archive"},
		{sending(bytes.Replace(whole, []byte(`"left"`), []byte(`"lift"`), 1)), "npm/NEW.json: zip: checksum error"},
		{sending(zipOf(map[string]string{"A.json": "{\n\"id\": "})), "A.json:2: not JSON"},
		{sending(zipOf(map[string]string{"A.json": `{"affected": 1}`})), "A.json:1: unexpected number for affected"},
		{sending(zipOf(map[string]string{"A.json": strings.Repeat(" ", maxRecordBytes+1)})), "A.json: larger than 16 MB"},
		{sending(zipOf(nil)), "no OSV record for an npm package"},
		{http.NotFound, "the server answered 404"},
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "index")
	must(Update(t.Context(), path, serve(t, sending(oneRecord("OLD"))), quiet))
	old := must(os.ReadFile(path))
	check := func(err error, want string) {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if !bytes.Equal(must(os.ReadFile(path)), old) || len(must(os.ReadDir(dir))) != 1 {
			t.Errorf("%s: the folder of the index changed", want)
		}
	}
	for _, test := range tests {
		_, err := Update(t.Context(), path, serve(t, test.handler), quiet)
		check(err, test.want)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	_, err := Update(ctx, path, serve(t, sending(whole)), func(Step, int64, int64) { interrupt() })
	check(err, "canceled")
}

func indexOf(t testing.TB, packages int) string {
	set := Set{}
	for n := range packages {
		name := fmt.Sprint("package-", n)
		set[name] = []Advisory{{ID: fmt.Sprint("MAL-", n), Summary: "Malicious code in " + name, Severity: Malicious, Intervals: []Interval{{}}}}
	}
	path := filepath.Join(t.TempDir(), "index")
	must(0, os.WriteFile(path, must(encodeIndex(set, Info{})), 0o644))
	return path
}

func TestIndexFindsEachPackageAndNoOther(t *testing.T) {
	const packages = 5000 // enough to share buckets
	index := must(Open(indexOf(t, packages)))
	defer index.Close()
	for n := range 2 * packages {
		got := must(index.Lookup(fmt.Sprint("package-", n)))
		if n < packages && (len(got) != 1 || got[0].ID != fmt.Sprint("MAL-", n)) || n >= packages && got != nil {
			t.Fatalf("package-%d: got %+v", n, got)
		}
	}
}

func TestDamageIsNeverClean(t *testing.T) {
	path := indexOf(t, 1)
	whole := must(os.ReadFile(path))
	damaged := [][]byte{nil, whole[:len(whole)-1], whole[:bucketsAt]}
	bucket, _ := locate("package-0")
	for _, at := range []int{0, 40, headerSize + bucket*slotSize + 3, checksumAt, bucketsAt + 2} {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 1
		damaged = append(damaged, flipped)
	}
	for i, data := range damaged {
		must(0, os.WriteFile(path, data, 0o644))
		index, err := Open(path)
		if err == nil {
			_, err = index.Lookup("package-0")
			must(0, index.Close())
		}
		if !errors.Is(err, ErrDamaged) {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}

// BenchmarkLookup opens an index and looks up the packages of a large lockfile.
func BenchmarkLookup(b *testing.B) {
	for _, records := range []int{10, 250_000} {
		path := indexOf(b, records)
		b.Run(fmt.Sprint(records, " records"), func(b *testing.B) {
			for b.Loop() {
				index := must(Open(path))
				for n := range 3000 {
					must(index.Lookup("locked-" + strconv.Itoa(n)))
				}
				must(0, index.Close())
			}
		})
	}
}
