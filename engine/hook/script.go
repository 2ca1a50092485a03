package hook

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"prevent/engine/plumbing/atomicfile"
)

const (
	shebang = "#!/bin/sh\n"
	// formerName marks a hook that was moved aside. It has no dot, because Node
	// refuses to start a file with an extension that it does not know.
	formerName = "before-prevent"
	// theirFile is in the block of a hook that held nothing else before, and that is not ours to delete.
	theirFile = "# The file was here before.\n"
)

// A script is a hook file. The block goes at its top, where no `exit` or `exec`
// can skip it, and runs the rest of the file before the gate, so that what the
// rest stages is judged. A hook that cannot take shell code is moved aside, and
// a new one calls it.
type script struct {
	path, pinned string
	// sourced is set for husky's files, which sh runs whatever their first line
	// or mode says.
	sourced bool
}

func (s script) file() string { return s.path }

func (s script) installed() bool {
	text, _ := readIfExists(s.path) // git cannot run what cannot be read
	return runsGate(text)
}

func (s script) block(remark string) string {
	rest := `"$0" "$@"`
	if s.sourced {
		rest = "sh -e " + rest
	}
	return beginLine + "\n" + remark + `if [ -z "${PREVENT_LATER:-}" ]; then
  # The rest of this file runs first, so that what it stages is judged too.
  PREVENT_LATER=1 ` + rest + " || exit $?\n" + indent(runGate(s.pinned), 2) + "  exit 0\nfi\nunset PREVENT_LATER\n" + endMark + "\n"
}

func (s script) install() (string, error) {
	text, err := readIfExists(s.path)
	if err != nil {
		return "", err
	}
	switch {
	case !exists(s.path):
		text = shebang + s.block("")
		for _, place := range s.formerPlaces() {
			if exists(filepath.Join(filepath.Dir(s.path), place)) { // an install was cut off
				text += callFormer(place)
			}
		}
		return "installed", writeFile(s.path, text, 0o755)
	case !s.takesBlock(text):
		return s.wrap(text)
	}
	lines, err := withoutBlocks(text, everyBlock)
	if err != nil {
		return "", err
	}
	remark := ""
	if text == shebang || strings.Contains(text, theirFile) {
		remark = theirFile
	}
	updated := text
	if !runsGate(strings.Join(lines, "")) {
		updated = insert(lines, preambleLength(lines), s.block(remark))
	}
	if updated == text && (s.sourced || executable(s.path)) {
		return "already installed", nil
	}
	if err := writeFile(s.path, updated, 0o755); err != nil || s.sourced || executable(s.path) {
		return "installed", err
	}
	return "installed", os.Chmod(s.path, 0o755)
}

// takesBlock is false for a hook in another language; for a link, whose target
// may serve other hooks; and for a hook that its owner switched off.
func (s script) takesBlock(text string) bool {
	if s.sourced || strings.Contains(text, beginMark) {
		return true
	}
	info, err := os.Lstat(s.path)
	return err == nil && info.Mode().IsRegular() && executable(s.path) && isShell(text)
}

func isShell(text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	interpreter, ok := strings.CutPrefix(first, "#!")
	if !ok {
		return !strings.Contains(text, "\x00") // git hands a text file with no shebang to sh
	}
	return slices.ContainsFunc(strings.Fields(interpreter), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh", "ash"}, path.Base(word))
	})
}

// preambleLength counts the lines that must stay above the block: the shebang,
// and the loader of husky 5 to 8, which runs the whole file a second time.
func preambleLength(lines []string) int {
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "_/husky.sh") }); i >= 0 {
		return i + 1
	}
	if len(lines) > 0 && strings.HasPrefix(lines[0], "#!") {
		return 1
	}
	return 0
}

// formerPlaces are where a hook is kept, relative to its folder. The first keeps
// its neighbours, the second its name.
func (s script) formerPlaces() [2]string {
	name := filepath.Base(s.path)
	return [2]string{name + "-" + formerName, formerName + "/" + name}
}

// readsOwnName spots one program that serves several hooks.
func readsOwnName(text string) bool {
	return strings.Contains(text, "basename") || strings.Contains(text, "${0##")
}

func callFormer(place string) string {
	return `former="$(dirname "$0")/` + place + `"` + "\n" + `if [ -x "$former" ]; then exec "$former" "$@"; fi` + "\n"
}

func (s script) wrap(text string) (string, error) {
	place := s.formerPlaces()[0]
	if readsOwnName(text) {
		place = s.formerPlaces()[1]
	}
	former := filepath.Join(filepath.Dir(s.path), place)
	if exists(former) {
		return "", fmt.Errorf("%s already holds an earlier hook; remove one of the two", place)
	}
	// The earlier hook stays in its place until the new one is whole.
	draft := s.path + "-prevent-draft"
	defer os.Remove(draft)
	if err := writeFile(draft, shebang+s.block("")+callFormer(place), 0o755); err != nil {
		return "", err
	}
	if err := move(s.path, former); err != nil {
		return "", err
	}
	if err := os.Rename(draft, s.path); err != nil {
		return "", errors.Join(err, move(former, s.path))
	}
	return "installed, keeping the earlier hook as " + place + ",", nil
}

func (s script) uninstall() (bool, error) {
	text, err := readIfExists(s.path)
	if err != nil || !strings.Contains(text, beginMark) {
		return false, err
	}
	lines, err := withoutBlocks(text, everyBlock)
	if err != nil {
		return false, err
	}
	rest := strings.Join(lines, "")
	if rest == shebang && !strings.Contains(text, theirFile) {
		return true, os.Remove(s.path)
	}
	dir := filepath.Dir(s.path)
	for _, place := range s.formerPlaces() {
		if former := filepath.Join(dir, place); rest == shebang+callFormer(place) && exists(former) {
			err := move(former, s.path)
			_ = os.Remove(filepath.Join(dir, formerName)) // succeeds only once it is empty
			return true, err
		}
	}
	return true, writeFile(s.path, rest, 0o755)
}

// move renames a file over another. A relative link keeps its target.
func move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	target, notLink := os.Readlink(from)
	if err := os.Rename(from, to); err != nil || notLink != nil || filepath.IsAbs(target) {
		return err
	}
	target, err := filepath.Rel(filepath.Dir(to), filepath.Join(filepath.Dir(from), target))
	if err != nil {
		return err
	}
	if err := os.Remove(to); err != nil {
		return err
	}
	return os.Symlink(target, to)
}

func writeFile(path, text string, mode os.FileMode) error {
	return atomicfile.Write(path, []byte(text), mode)
}
