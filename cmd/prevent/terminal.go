package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"prevent/engine/report"
)

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// palette colours standard output on a terminal, unless NO_COLOR is set.
func palette() report.Palette {
	return report.Palette(isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "")
}

// progress tells of long work on standard error: in place on a terminal, else now and then.
type progress struct {
	noun  string
	every time.Duration
	live  bool

	mu    sync.Mutex
	last  time.Time
	shown bool
}

func newProgress(noun string) *progress {
	p := &progress{noun: noun, every: 5 * time.Second, live: isTerminal(os.Stderr), last: time.Now()}
	if p.live {
		p.every = 300 * time.Millisecond
	}
	return p
}

func (p *progress) update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.last) < p.every {
		return
	}
	p.last, p.shown = time.Now(), true
	end := "\n"
	if p.live {
		end = "\r"
	}
	fmt.Fprintf(os.Stderr, "prevent: %d of %d %s%s", done, total, p.noun, end)
}

func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.live && p.shown {
		fmt.Fprint(os.Stderr, "\x1b[K")
	}
}
