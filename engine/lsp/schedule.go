package lsp

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"
)

const (
	// quiet is how long typing must pause before the files that it did not touch are judged again.
	quiet = 150 * time.Millisecond
	// pollInterval is how often the policy and HEAD are looked at, which works alike in every editor.
	pollInterval = time.Second
)

// A document is one version of an open file.
type document struct {
	uri     string
	version int
	text    []byte

	need need
	// marks are what its last judgement put in any file.
	marks []mark
}

// need is how soon a document must be judged.
type need int

const (
	needsNothing need = iota
	needsLater
	needsNow
)

// edit puts a new version of a document in place, or closes it for nil. Any other document may depend on it.
func (s *server) edit(path string, next *document) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, other := range s.documents {
		other.need = max(other.need, needsLater)
		if slices.ContainsFunc(other.marks, func(m mark) bool { return m.path == path }) {
			other.need = needsNow
		}
	}
	if delete(s.documents, path); next != nil && path != "" {
		next.need, s.documents[path] = needsNow, next
	}
	s.interrupt()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *server) work(ctx context.Context) {
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
			s.round(ctx)
		case <-poll.C:
			if s.gatesMoved() {
				s.edit("", nil)
			}
		}
	}
}

// round judges the documents that need it, until an edit interrupts.
func (s *server) round(ctx context.Context) {
	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	s.mu.Lock()
	s.interrupt = interrupt
	s.mu.Unlock()

	s.judgeAll(ctx, needsNow)
	select {
	case <-ctx.Done():
	case <-time.After(quiet):
		s.judgeAll(ctx, needsLater)
	}
}

func (s *server) judgeAll(ctx context.Context, needed need) {
	s.mu.Lock()
	due := maps.Clone(s.documents)
	maps.DeleteFunc(due, func(_ string, d *document) bool { return d.need < needed })
	s.mu.Unlock()
	for path, d := range due {
		marks := s.judge(ctx, path)
		s.mu.Lock()
		stale := ctx.Err() != nil
		if !stale {
			d.marks, d.need = marks, needsNothing
		}
		if s.mu.Unlock(); stale {
			return
		}
	}
	for _, message := range s.news(ctx, due, needed == needsNow) {
		_ = s.conn.Notify(ctx, "textDocument/publishDiagnostics", message) // it fails only when the editor has gone
	}
}

// news returns the diagnostics that differ from what the editor shows, and if always is set those of the judged documents.
func (s *server) news(ctx context.Context, judged map[string]*document, always bool) (messages []published) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() != nil {
		for _, d := range judged {
			d.need = needsNow // what was found has not been said
		}
		return nil
	}
	paths := slices.Concat(slices.Collect(maps.Keys(s.shown)), slices.Collect(maps.Keys(judged)))
	for _, d := range s.documents {
		for _, m := range d.marks {
			paths = append(paths, m.path)
		}
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		message := published{URI: uriOf(path), Diagnostics: []diagnostic{}}
		if d := s.documents[path]; d != nil {
			message.URI, message.Version = d.uri, &d.version
		}
		for _, m := range s.marksIn(path) {
			message.Diagnostics = append(message.Diagnostics, m.diagnostic)
		}
		old := s.shown[path].Diagnostics
		if always && judged[path] != nil || len(old)+len(message.Diagnostics) > 0 && !reflect.DeepEqual(old, message.Diagnostics) {
			messages = append(messages, message)
		}
		if s.shown[path] = message; len(message.Diagnostics) == 0 {
			delete(s.shown, path)
		}
	}
	close(s.judged)
	s.judged = make(chan struct{})
	return messages
}

// marksIn returns what all the judgements have put in a file, the gravest of each place and code. The caller holds mu.
func (s *server) marksIn(path string) (marks []mark) {
	for _, name := range slices.Sorted(maps.Keys(s.documents)) {
		for _, m := range s.documents[name].marks {
			if m.path != path {
				continue
			}
			if i := slices.IndexFunc(marks, m.repeats); i < 0 {
				marks = append(marks, m)
			} else if m.Severity < marks[i].Severity {
				marks[i] = m
			}
		}
	}
	return marks
}

// marksAt waits until a file's marks fit its text, and returns those that touch a span.
func (s *server) marksAt(ctx context.Context, path string, at span) []mark {
	for {
		s.mu.Lock()
		waits := slices.ContainsFunc(slices.Collect(maps.Values(s.documents)), func(d *document) bool { return d.need == needsNow })
		marks, judged := s.marksIn(path), s.judged
		s.mu.Unlock()
		if !waits {
			return slices.DeleteFunc(marks, func(m mark) bool { return m.finding == nil || !m.Range.touches(at) })
		}
		select {
		case <-judged:
		case <-ctx.Done():
			return nil
		}
	}
}
