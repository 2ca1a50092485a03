package headers

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"
)

func TestSuggest(t *testing.T) {
	const helmet = `import helmet from "helmet"; app.use(helmet());`
	files := fstest.MapFS{
		"api/src/server.ts":       {Data: []byte(helmet)},
		"api/test/server.ts":      {Data: []byte(helmet)},
		"site/public/_headers":    {},
		"site/vercel.json":        {Data: []byte(`{"headers": [{"headers": [{"key": "X-Frame-Options", "value": "DENY"}]}]}`)},
		"web/middleware.ts":       {Data: []byte(`// X-Frame-Options is set in next.config.mjs`)},
		"web/next.config.mjs":     {},
		"web/vercel.json":         {Data: []byte(`{"crons": []}`)},
		"web/lib/read-headers.ts": {Data: []byte(`export const framed = (r) => r.headers.get("X-Frame-Options");`)},
	}
	want := []string{"api/src/server.ts", "site/public/_headers", "site/vercel.json", "web/next.config.mjs"}
	if got := Suggest(files, slices.Sorted(maps.Keys(files))); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
