package learn

import (
	"slices"
	"strconv"
	"strings"

	"prevent/engine/snapshot"
	"prevent/ratchet/outline"
)

// Candidate is a past commit that looks like a security fix.
type Candidate struct {
	Commit snapshot.Commit
	// Score adds what the message and what the locks say; it only ranks.
	Score   int
	Outcome Outcome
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
func Harvest(repo *snapshot.Repo, revision string, limit int, progress func(done, total int)) (Crop, error) {
	out, err := repo.Git(nil, "log", "--no-merges", "--no-show-signature", "-z", "--format=%H %B", "--max-count="+strconv.Itoa(limit),
		"--end-of-options", revision, "--")
	if err != nil {
		return Crop{}, err
	}
	var ids []string
	scores := map[string]int{}
	for record := range strings.SplitSeq(string(out), "\x00") {
		if id, message, ok := strings.Cut(record, " "); ok {
			ids, scores[id] = append(ids, id), messageScore(message)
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
	commits, err := repo.Replay(append([]string{"--no-walk=unsorted"}, ids[:count]...)...)
	if err != nil {
		return Crop{}, err
	}
	var candidates []Candidate
	for i, commit := range commits {
		if candidate, ok := examine(commit, scores[commit.Commit.ID]); ok {
			candidates = append(candidates, candidate)
		}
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

func messageScore(message string) int {
	words := outline.Words()
	subject, _, _ := strings.Cut(message, "\n")
	switch fixes := words.Messages.Fixes.In(subject); {
	case words.Messages.Certain.In(subject):
		return saysSecurity
	case fixes && words.Stems.Security.In(subject), words.Messages.Certain.In(message):
		return saysFixOfSecurity
	case fixes:
		return saysFix
	}
	return 0
}

func examine(commit snapshot.Replayed, score int) (Candidate, bool) {
	if commit.Snapshot == nil || len(slices.DeleteFunc(slices.Clone(commit.Snapshot.Changes), func(c snapshot.Change) bool { return !Teaches(c) })) > maxFiles {
		return Candidate{}, false
	}
	outcome := From(commit.Snapshot)
	if len(outcome.Lessons) == 0 || !isLikely(score, outcome) {
		return Candidate{}, false
	}
	score += outcome.Strongest().Weight
	if outcome.Changed <= focused {
		score++
	}
	return Candidate{commit.Commit, score, outcome}, true
}

// isLikely asks more of the code, the less the message says.
func isLikely(score int, outcome Outcome) bool {
	const strong = 3
	best, isFocused := outcome.Strongest(), outcome.Changed <= focused
	switch score {
	case saysSecurity:
		return true
	case saysFixOfSecurity:
		return best.Weight >= strong || best.Weight == strong-1 && isFocused
	}
	return best.Weight >= strong && isFocused
}
