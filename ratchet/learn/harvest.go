package learn

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"prevent/engine/code"
	"prevent/engine/report"
	"prevent/engine/snapshot"
	"prevent/ratchet"
	"prevent/ratchet/lock"
	"prevent/ratchet/outline"
	"prevent/ratchet/verify"
)

// Candidate is a past commit that looks like a security fix.
type Candidate struct {
	ID, Subject string
	// Score adds what the message and what the locks say; it only ranks.
	Score int
	// Lessons hold no syntax, so that a harvest keeps one commit's in memory at a time.
	Lessons []Lesson
}

// The limits of a harvest. A larger commit is a feature, whatever it fixed on the way.
const (
	// maxCompared commits have their code compared, those with the most telling
	// messages first. Those that say nothing of security only fill up to fewCompared.
	maxCompared = 200
	fewCompared = 60
	maxFiles    = 20
)

// Crop is the likely fixes, the likeliest first, and how many commits had their message read and their code compared.
type Crop struct {
	Candidates     []Candidate
	Read, Compared int
}

// Harvest looks for security fixes in up to limit commits that a revision or range names.
func (s *Session) Harvest(ctx context.Context, revision string, limit int, progress func(done, total int)) (Crop, error) {
	out, err := s.Repo.Git(nil, "log", "--no-merges", "--no-show-signature", "-z", "--format=%H %B", "--max-count="+strconv.Itoa(limit),
		"--end-of-options", revision, "--")
	if err != nil {
		return Crop{}, err
	}
	knowledge := s.Gate.Catalog.Knowledge
	var ids []string
	scores := map[string]int{}
	for record := range strings.SplitSeq(string(out), "\x00") {
		if id, message, ok := strings.Cut(record, " "); ok {
			ids, scores[id] = append(ids, id), messageScore(outline.WordsOf(knowledge), message)
		}
	}
	if len(ids) == 0 {
		return Crop{}, nil
	}
	slices.SortStableFunc(ids, func(a, b string) int { return scores[b] - scores[a] })
	count := min(len(ids), fewCompared)
	for count < min(len(ids), maxCompared) && scores[ids[count]] >= saysFixOfSecurity {
		count++
	}
	commits, err := s.Repo.Replay(append([]string{"--no-walk=unsorted"}, ids[:count]...)...)
	if err != nil {
		return Crop{}, err
	}
	var candidates []Candidate
	for i, commit := range commits {
		if candidate, ok := examine(ctx, knowledge, commit, scores[commit.Commit.ID]); ok {
			candidates = append(candidates, candidate)
		}
		if err := ctx.Err(); err != nil {
			return Crop{}, err
		}
		commits[i] = snapshot.Replayed{}
		progress(i+1, len(commits))
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return b.Score - a.Score })
	return Crop{candidates, len(ids), count}, nil
}

// The scores of a commit's message.
const (
	saysFix           = 1
	saysFixOfSecurity = 3
	saysSecurity      = 6
)

func messageScore(words *outline.Lexicon, message string) int {
	subject, _, _ := strings.Cut(message, "\n")
	switch fixes := words.FixStems.Begins(subject); {
	case words.AdvisoryStems.Begins(subject):
		return saysSecurity
	case fixes && words.SecurityStems.Begins(subject), words.AdvisoryStems.Begins(message):
		return saysFixOfSecurity
	case fixes:
		return saysFix
	}
	return 0
}

func examine(ctx context.Context, knowledge *code.Knowledge, commit snapshot.Replayed, score int) (Candidate, bool) {
	if commit.Snapshot == nil {
		return Candidate{}, false
	}
	before, after := modelsOf(ctx, commit.Snapshot, knowledge)
	if len(teaching(after, commit.Snapshot)) > maxFiles {
		return Candidate{}, false
	}
	outcome := compare(commit.Snapshot, before, after)
	// Nobody has said that this commit is a fix, so the last resort needs a sign of its own.
	outcome.Lessons = slices.DeleteFunc(outcome.Lessons, func(l Lesson) bool { return l.Lock.Kind == lock.Construct && l.Weight == 0 })
	if len(outcome.Lessons) == 0 || !isLikely(score, outcome) {
		return Candidate{}, false
	}
	score += outcome.strongest().Weight
	if outcome.Changed <= focused {
		score++
	}
	for i := range outcome.Lessons {
		outcome.Lessons[i].change, outcome.Lessons[i].site = nil, nil
	}
	return Candidate{commit.Commit.ID, commit.Commit.Subject, score, outcome.Lessons}, true
}

// isLikely asks more of the code, the less the message says.
func isLikely(score int, outcome Outcome) bool {
	const strong = 3
	best, isFocused := outcome.strongest(), outcome.Changed <= focused
	switch score {
	case saysSecurity:
		return isFocused || best.Weight > 1 || best.Lock.Kind != lock.Construct
	case saysFixOfSecurity:
		return best.Weight >= strong || best.Weight == strong-1 && isFocused
	}
	return best.Weight >= strong && isFocused
}

// Show lists a crop, with the state of each lock today.
func (s *Session) Show(ctx context.Context, crop Crop) error {
	today, err := verify.WorkTree(ctx, s.Repo, s.Gate.Catalog.Knowledge)
	if err != nil {
		return err
	}
	undone := 0
	for i, candidate := range crop.Candidates {
		learned := ""
		if slices.ContainsFunc(s.Gate.Ratchet, func(entry ratchet.Entry) bool { return entry.Fix == candidate.ID }) {
			learned = " (learned)"
		}
		s.Say("%d. %.10s %s%s", i+1, candidate.ID, s.Gate.Catalog.Scrub(candidate.Subject), learned)
		broken, err := s.showLessons(candidate.Lessons, today)
		if err != nil {
			return err
		}
		if broken {
			undone++
		}
	}
	s.Say("\nLikely security fixes: %d, among %s read and %d compared.", len(crop.Candidates), report.Plural(crop.Read, "commit"), crop.Compared)
	if undone > 0 {
		s.Say("With a lock that no longer holds: %d.", undone)
	}
	if len(crop.Candidates) > 0 {
		s.Say("Keep one with `prevent learn COMMIT`.")
	}
	return nil
}

// showLessons lists locks with their state today, and reports whether one is broken.
func (s *Session) showLessons(lessons []Lesson, today *verify.Tree) (broken bool, err error) {
	for _, lesson := range lessons {
		entry, err := lesson.Entry()
		if err != nil {
			return false, err
		}
		standing := today.Verify(entry)
		broken = broken || standing.State == lock.Broken
		s.Say("   %s: %s", lesson.File, s.Gate.Catalog.Scrub(lesson.Lock.Says))
		if note := standing.Today(); note != "" {
			s.Say("     %s", note)
		}
	}
	return broken, nil
}
