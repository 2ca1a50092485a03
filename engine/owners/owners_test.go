package owners

import (
	"strings"
	"testing"
	"testing/fstest"
)

const sample = `# Everything
*  @acme/all
/apps/pay/ @acme/pay lee@example.com # money
/apps/pay/public/
app/\[id\]/ @acme/web
/docs/café/ @acme/group/docs
/src/ nobody
!/apps/pay/x.ts @acme/all

[Database][2] @acme/data
*.sql
/migrations/ @acme/ops
`

func TestOf(t *testing.T) {
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		file := Read(fstest.MapFS{".github/CODEOWNERS": {Data: []byte(text)}, "CODEOWNERS": {Data: []byte("* @not/this")}})
		for path, want := range map[string]string{
			"src/a.ts": "@acme/all", "apps/pay/a/b.ts": "@acme/pay lee@example.com", "apps/pay/public/a.ts": "",
			"app/[id]/page.tsx": "@acme/web", "docs/café/a.md": "@acme/group/docs",
			"apps/pay/a.sql": "@acme/data @acme/pay lee@example.com", "migrations/1.sql": "@acme/all @acme/ops",
		} {
			if got := strings.Join(file.Of(path), " "); got != want {
				t.Errorf("%s: got %q, want %q", path, got, want)
			}
		}
		if len(file.Faults) != 2 || !strings.HasPrefix(file.Faults[0], ".github/CODEOWNERS:7 ") {
			t.Errorf("faults: %q", file.Faults)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample, "apps/pay/a.ts")
	f.Add("/ @a\n\\ @b\n*** @c\n[x]", "a")
	f.Fuzz(func(t *testing.T, text, path string) {
		for _, owner := range parse("CODEOWNERS", text).Of(path) {
			if !strings.Contains(text, owner) {
				t.Errorf("the owner %q is not in the file", owner)
			}
		}
	})
}
