package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"prevent/engine/plumbing/atomicfile"
)

// TestReleasedState opens and enforces what a release stored. Its locks are in ratchet/learn.
func TestReleasedState(t *testing.T) {
	params := scriptParams("testdata/released")
	params.Cmds["gunzip"] = func(ts *testscript.TestScript, _ bool, args []string) {
		packed := must(os.ReadFile(filepath.Join(params.Dir, args[0])))
		ts.Check(atomicfile.Write(args[1], must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))), 0o644))
	}
	testscript.Run(t, params)
}
