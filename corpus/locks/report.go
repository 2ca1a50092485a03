package locks

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"prevent/engine/report"
)

//go:embed regressions.json
var regressionsJSON []byte

// regressions maps the later commits that do have a fixed bug back to the reason, which is model-labelled.
var regressions = sync.OnceValue(func() map[string]string {
	var reasons map[string]string
	if err := json.Unmarshal(regressionsJSON, &reasons); err != nil {
		panic(err)
	}
	return reasons
})

// Share is a count out of a total.
type Share struct {
	Count int `json:"count"`
	Of    int `json:"of"`
}

func (s *Share) add(counts bool) {
	s.Of++
	if counts {
		s.Count++
	}
}

func (s Share) String() string {
	return fmt.Sprintf("%4d of %-4d %5.1f%%", s.Count, s.Of, 100*float64(s.Count)/float64(max(1, s.Of)))
}

// Report is the figures of a run.
type Report struct {
	Version int   `json:"version"`
	NotRun  int   `json:"notRun"`
	Learned Share `json:"learned"`
	Locks   int   `json:"locks"`
	// Blocked holds each trial's share, by name.
	Blocked map[string]Share `json:"blocked"`
	// The shares of later commits leave out the Regressions and the commits Unread.
	LaterBlocked Share    `json:"laterBlocked"`
	LaterWarned  Share    `json:"laterWarned"`
	LaterStale   Share    `json:"laterStale"`
	Regressions  int      `json:"regressions"`
	Unread       int      `json:"unread"`
	Cells        []Result `json:"cells"`
}

// Summarize counts the results.
func Summarize(results []Result) *Report {
	r := &Report{Version: 1, Blocked: map[string]Share{}, Cells: results}
	for _, result := range results {
		if result.NotRun != "" {
			r.NotRun++
			continue
		}
		r.Learned.add(len(result.Locks) > 0)
		r.Locks += len(result.Locks)
		for name, blocked := range result.Blocked {
			share := r.Blocked[name]
			share.add(blocked)
			r.Blocked[name] = share
		}
		for _, later := range result.Later {
			if later.Unread != "" {
				r.Unread++
				continue
			}
			if later.Regression != "" {
				r.Regressions++
				continue
			}
			r.LaterBlocked.add(len(later.Blocks) > 0)
			r.LaterWarned.add(later.Warned)
			r.LaterStale.add(later.Stale)
		}
	}
	return r
}

// Text writes the figures after the cells that stand out or, if verbose, all cells with their locks.
func (r *Report) Text(verbose bool) string {
	var out strings.Builder
	for _, result := range r.Cells {
		if lines := result.remarks(verbose); len(lines) > 0 {
			fmt.Fprintln(&out, result.ID)
			for _, line := range lines {
				fmt.Fprintln(&out, "  "+report.Safe(line))
			}
		}
	}
	fmt.Fprintf(&out, "\n%s  fixes give a lock (%s in all)\n\nBlocked:\n", r.Learned, report.Plural(r.Locks, "lock"))
	for _, t := range trials {
		fmt.Fprintf(&out, "%s  %s\n", r.Blocked[t.name], t.title)
	}
	fmt.Fprintf(&out, "%s  later commits, leaving out %s\n", r.LaterBlocked, report.Plural(r.Regressions, "true regression"))
	fmt.Fprintf(&out, "\n%s  later commits warn of a lock that was broken before them\n", r.LaterWarned)
	fmt.Fprintf(&out, "%s  later commits report a stale lock\n", r.LaterStale)
	if r.Unread > 0 {
		fmt.Fprintf(&out, "%s could not be judged, and count nowhere above\n", report.Plural(r.Unread, "later commit"))
	}
	return out.String()
}

func (r Result) remarks(verbose bool) []string {
	if r.NotRun != "" {
		return []string{"not run: " + r.NotRun}
	}
	if len(r.Locks) == 0 {
		return []string{"no lock"}
	}
	var lines []string
	if verbose {
		lines = append(lines, r.Locks...)
	}
	for _, t := range trials {
		if blocked, tried := r.Blocked[t.name]; tried && blocked == (t.name == honestTrial) {
			lines = append(lines, "WRONG: "+t.title)
		}
	}
	for _, later := range r.Later {
		switch {
		case later.Regression != "":
			lines = append(lines, fmt.Sprintf("true regression %.10s: %s", later.Commit, later.Regression))
		case len(later.Blocks) > 0:
			lines = append(lines, fmt.Sprintf("BLOCKED %.10s: %s", later.Commit, strings.Join(later.Blocks, "; ")))
		}
	}
	return lines
}
