package main

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// The Linux archive and the npm package are installed for real by the integration tests.
func TestWindowsGetsAZipOfExeFiles(t *testing.T) {
	windows := platform{"windows", "amd64", t.TempDir()}
	for _, name := range []string{"prevent.exe", "prevent-review.exe"} {
		if err := os.WriteFile(filepath.Join(windows.built, name), []byte(name), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	a := windows.archive("1.2.3")
	var out bytes.Buffer
	if err := a.write(&out); err != nil {
		t.Fatal(err)
	}
	packed, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	if err != nil {
		t.Fatal(err)
	}
	if a.name != "prevent_1.2.3_windows_amd64.zip" || len(packed.File) != 2 || packed.File[0].Name != "prevent.exe" {
		t.Errorf("%s holds %+v", a.name, packed.File)
	}
	if got := windows.npmFolder(); got != "package/native/win32-x64/" {
		t.Errorf("the npm package keeps its binaries in %s", got)
	}
}
