package snapshot

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"prevent/engine/plumbing/lazy"
)

// ErrMissing is returned for an object that a partial clone could not fetch, or that is damaged.
var ErrMissing = errors.New("not in this clone's git objects")

// objectStore reads git objects through one long-lived `git cat-file --batch`.
type objectStore struct {
	repo *Repo

	mu       sync.Mutex
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader

	trees  lazy.Map[string, listing]
	listed sync.Once
	// lacksSome is set once a folder or a file could not be read.
	lacksSome atomic.Bool
}

type object struct {
	id   string
	data []byte
}

// read returns the object that name, an id or a revision, stands for.
func (s *objectStore) read(name string) (object, error) {
	if strings.ContainsAny(name, "\n\r") {
		return object{}, ErrMissing
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.start(); err != nil {
		return object{}, err
	}
	_, err := io.WriteString(s.requests, name+"\n")
	header, readErr := s.answers.ReadString('\n')
	if err != nil || readErr != nil {
		// Git exits on some revisions and on a corrupt object; the next request starts it again.
		s.stop()
		return object{}, ErrMissing
	}
	fields := strings.Fields(header)
	size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
	if err != nil {
		return object{}, ErrMissing
	}
	data, err := readBounded(s.answers, size)
	if errors.Is(err, ErrTooLarge) {
		// Starting again is quicker than draining a huge blob.
		s.stop()
		return object{data: data}, err
	}
	if err == nil {
		_, err = s.answers.Discard(1)
	}
	return object{id: fields[0], data: data}, err
}

// content is read for a folder or a file, which a commit names and so should be there.
func (s *objectStore) content(id string) ([]byte, error) {
	found, err := s.read(id)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		s.lacksSome.Store(true)
	}
	return found.data, err
}

func (s *objectStore) start() error {
	if s.process != nil {
		return nil
	}
	if s.repo == nil {
		return ErrNoGit
	}
	process := s.repo.git.Command(context.Background(), "cat-file", "--batch")
	requests, err := process.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	s.process, s.requests, s.answers = process, requests, bufio.NewReaderSize(answers, 64<<10)
	return nil
}

func (s *objectStore) stop() {
	if s.process != nil {
		_ = s.process.Process.Kill()
		_ = s.process.Wait()
		s.process = nil
	}
}

func (s *objectStore) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
}

// tree lists a tree object. Commits share most of theirs, so each is read once.
func (s *objectStore) tree(id string) ([]Entry, error) {
	return s.trees.Get(id, func() listing {
		tree, err := s.content(id)
		if err != nil {
			return lazy.Of[[]Entry](nil, err)
		}
		return lazy.Of(parseTree(tree, len(id)/2))
	}).Split()
}

// parseTree reads records of "mode name\0id", where the id is idSize raw bytes.
func parseTree(data []byte, idSize int) ([]Entry, error) {
	var entries []Entry
	for len(data) > 0 {
		head, rest, _ := bytes.Cut(data, []byte{0})
		mode, name, ok := strings.Cut(string(head), " ")
		if !ok || len(rest) < idSize {
			return nil, fmt.Errorf("corrupt git tree near %q", name)
		}
		if name != ".." && name != "." && !strings.Contains(name, "/") {
			entries = append(entries, gitEntry(name, mode, hex.EncodeToString(rest[:idSize])))
		}
		data = rest[idSize:]
	}
	sortEntries(entries)
	return entries, nil
}

func gitEntry(name, mode, id string) Entry {
	entry := Entry{Name: name, ID: id, Executable: mode == "100755"}
	switch strings.TrimPrefix(mode, "0") {
	case "40000":
		entry.Kind = Dir
	case "120000":
		entry.Kind = Symlink
	case "160000":
		entry.Kind = Submodule
	}
	return entry
}
