package lockfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"
)

// A sample is an archive in testdata: a lockfile, then what reading it gives.
type sample struct {
	name, file, want string
	data             []byte
}

func samples(t testing.TB) []sample {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/lockfiles.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var all []sample
	for pair := range slices.Chunk(archive.Files, 2) {
		all = append(all, sample{pair[0].Name, filepath.Base(pair[0].Name), string(pair[1].Data), pair[0].Data})
	}
	return all
}

func describe(file string, data []byte) string {
	packages, err := Read(file, data)
	if err != nil {
		return err.Error() + "\n"
	}
	var out strings.Builder
	for _, p := range packages {
		fmt.Fprintf(&out, "%d %s@%s\n", p.Line, p.Name, p.Version)
	}
	return out.String()
}

func TestRead(t *testing.T) {
	for _, s := range samples(t) {
		saved := map[string]string{
			"as written":       string(s.data),
			"CRLF and BOM":     "\ufeff" + strings.ReplaceAll(string(s.data), "\n", "\r\n"),
			"CR":               strings.ReplaceAll(string(s.data), "\n", "\r"),
			"trailing spaces":  strings.ReplaceAll(string(s.data), "\n", "  \n"),
			"no final newline": strings.TrimSuffix(string(s.data), "\n"),
		}
		for how, text := range saved {
			if got := describe(s.file, []byte(text)); got != s.want {
				t.Errorf("%s, %s:\n%swant:\n%s", s.name, how, got, s.want)
			}
		}
	}
}

func TestEveryFormatListsTheSamePackages(t *testing.T) {
	formats := []struct{ file, head, entry, separator, tail string }{
		{"pnpm-lock.yaml", "lockfileVersion: '9.0'\npackages:\n", "  '%[1]s@%[2]s':\n    resolution: {}", "\n", ""},
		{"pnpm-lock.yaml", "lockfileVersion: '6.0'\npackages:\n", "  /%[1]s@%[2]s(@a/b@1.0.0):\n    dev: true", "\n", ""},
		{"pnpm-lock.yaml", "lockfileVersion: 5.4\npackages:\n", "  /%[1]s/%[2]s_@a+b@1.0.0:\n    dev: true", "\n", ""},
		{"yarn.lock", "# yarn lockfile v1\n", "\"%[1]s@^1\", \"%[1]s@*\":\n  version \"%[2]s\"", "\n", ""},
		{"yarn.lock", "__metadata:\n  version: 8\n", "\"x@npm:%[1]s@^1\":\n  version: %[2]s\n  resolution: \"%[1]s@npm:%[2]s\"", "\n", ""},
		{"package-lock.json", `{"packages":{`, `"node_modules/x/node_modules/%[1]s":{"version":"%[2]s"}`, ",", "}}"},
		{"bun.lock", `{"lockfileVersion":1,"packages":{`, `"x":["%[1]s@%[2]s","",{}],`, "", "},}"},
	}
	pin := rapid.Custom(func(t *rapid.T) Package {
		return Package{
			Name:    rapid.StringMatching(`(@[a-z]{1,4}/)?[a-z0-9][a-z0-9._-]{0,8}`).Draw(t, "name"),
			Version: rapid.StringMatching(`[0-9]\.[0-9]{1,2}\.[0-9](-[a-z]{1,4}\.[0-9])?`).Draw(t, "version"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfDistinct(pin, rapid.ID).Draw(t, "packages")
		for _, f := range formats {
			var entries []string
			for _, p := range want {
				entries = append(entries, fmt.Sprintf(f.entry, p.Name, p.Version))
			}
			text := f.head + strings.Join(entries, f.separator) + f.tail
			got, err := Read(f.file, []byte(text))
			same := func(a, b Package) bool { return a.Name == b.Name && a.Version == b.Version }
			if err != nil || !slices.EqualFunc(got, want, same) {
				t.Fatalf("%s\ngot %v, %v\nwant %v", text, got, err, want)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.file, s.data)
	}
	f.Fuzz(func(t *testing.T, file string, data []byte) {
		packages, err := Read(file, data)
		if err != nil && packages != nil {
			t.Errorf("both packages and an error: %v", err)
		}
		last := strings.Count(string(data), "\n") + strings.Count(string(data), "\r") + 1
		for _, p := range packages {
			if p.Line < 1 || p.Line > last {
				t.Errorf("%v lies outside the file's %d lines", p, last)
			}
		}
	})
}

// BenchmarkRead reads the lockfile that $LOCKFILE names, or the samples.
func BenchmarkRead(b *testing.B) {
	all := samples(b)
	if file := os.Getenv("LOCKFILE"); file != "" {
		data, err := os.ReadFile(file)
		if err != nil {
			b.Fatal(err)
		}
		all = []sample{{file: filepath.Base(file), data: data}}
	}
	for b.Loop() {
		for _, s := range all {
			_, _ = Read(s.file, s.data) // some samples are broken on purpose
		}
	}
}
