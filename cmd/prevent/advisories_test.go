package main

import (
	"archive/zip"
	"bytes"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestDownloads runs testdata/download with $MIRROR, a server on loopback that
// has one archive in four states: /fresh, /old, /cut-off and /corrupt.
func TestDownloads(t *testing.T) {
	var archive bytes.Buffer
	packed := zip.NewWriter(&archive)
	record, _ := packed.CreateHeader(&zip.FileHeader{Name: "MAL-1.json"})
	_, _ = record.Write([]byte(`{"id": "MAL-1", "affected": [{"package": {"ecosystem": "npm", "name": "left"}, "versions": ["1.2.5"]}]}`))
	if err := packed.Close(); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := archive.Bytes()
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		switch r.URL.Path {
		case "/old":
			w.Header().Set("Last-Modified", time.Now().UTC().AddDate(0, 0, -30).Format(http.TimeFormat))
		case "/cut-off":
			body = body[:50]
		case "/corrupt":
			body = bytes.Replace(body, []byte("1.2.5"), []byte("1.2.4"), 1)
		}
		_, _ = w.Write(body)
	}))
	t.Cleanup(server.Close)

	params := scriptParams("testdata/download")
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("MIRROR", server.URL)
		return setup(env)
	}
	testscript.Run(t, params)
}
