package main

import (
	"io"
	"os"

	"golang.org/x/term"
)

// watchOutput makes a full disk an error of every command, so that no print needs a check of its own.
// The function that it returns ends the watch. A pipe needs none: a broken one ends the process.
func watchOutput() (finish func() error) {
	stdout, stderr := os.Stdout, os.Stderr
	info, err := stdout.Stat()
	if err != nil || !info.Mode().IsRegular() && (info.Mode()&os.ModeCharDevice == 0 || term.IsTerminal(int(stdout.Fd()))) {
		return func() error { return nil }
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return func() error { return nil }
	}
	os.Stdout = writer
	if other, err := stderr.Stat(); err == nil && os.SameFile(info, other) {
		os.Stderr = writer // their lines keep their order
	}
	copied := make(chan error)
	go func() {
		_, err := io.Copy(stdout, struct{ io.Reader }{reader})
		_, _ = io.Copy(io.Discard, reader)
		copied <- err
	}()
	return func() error {
		_ = writer.Close() // it holds nothing back
		os.Stdout, os.Stderr = stdout, stderr
		return <-copied
	}
}
