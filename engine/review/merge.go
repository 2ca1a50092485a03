package review

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A vote is a claim that points at code the model was shown.
type vote struct {
	file       string
	line       int
	function   string // what encloses the line, read from the code
	class      string
	severity   severity
	message    string
	resolution string
	roll       int
	answer     int // which answer made it
}

// A merged finding stands for the votes that say the same thing.
type merged struct {
	vote
	rollsFound int
	votes      int
}

// nearLines is how far apart two answers may place one bug.
const nearLines = 3

// merge joins votes that say the same thing and ranks the results. The order
// of the votes does not matter.
func merge(votes []vote) []merged {
	var groups [][]vote
	for _, v := range slices.SortedFunc(slices.Values(votes), compareVotes) {
		if i := bestGroup(groups, v); i >= 0 {
			groups[i] = append(groups[i], v)
		} else {
			groups = append(groups, []vote{v})
		}
	}
	findings := make([]merged, len(groups))
	for i, group := range groups {
		findings[i] = summarize(group)
	}
	slices.SortFunc(findings, func(a, b merged) int {
		return cmp.Or(b.weight()-a.weight(), int(b.severity-a.severity), b.votes-a.votes, compareVotes(a.vote, b.vote))
	})
	return findings
}

// weight doubles with each step of severity and grows with agreement: of three
// rolls, a critical finding seen once ranks between a high and a medium one
// that all of them saw.
func (m merged) weight() int { return m.rollsFound << m.severity }

func compareVotes(a, b vote) int {
	return cmp.Or(
		strings.Compare(a.file, b.file), a.line-b.line, strings.Compare(a.class, b.class),
		strings.Compare(a.message, b.message), strings.Compare(a.resolution, b.resolution),
		int(a.severity-b.severity), a.roll-b.roll, a.answer-b.answer,
	)
}

// bestGroup returns the group whose wording is closest to v's among those that
// v may join, or -1.
func bestGroup(groups [][]vote, v vote) int {
	best, bestLikeness := -1, -1.0
	for i, group := range groups {
		if group[0].file != v.file || slices.ContainsFunc(group, v.toldApartFrom) {
			continue
		}
		for _, member := range group {
			if alike := likeness(v.message, member.message); alike > bestLikeness && v.agreesWith(member) {
				best, bestLikeness = i, alike
			}
		}
	}
	return best
}

// agreesWith reports whether two of place, class and wording match, within one
// function. Models vary each of the three from run to run.
func (v vote) agreesWith(other vote) bool {
	if v.function != other.function {
		return false
	}
	near := max(v.line-other.line, other.line-v.line) <= nearLines
	sameClass, sameWords := v.class == other.class, wordedAlike(v.message, other.message)
	return near && (sameClass || sameWords) || sameClass && sameWords
}

// toldApartFrom reports whether one answer listed the two as different bugs.
func (v vote) toldApartFrom(other vote) bool {
	return v.answer == other.answer && (v.line != other.line || !wordedAlike(v.message, other.message))
}

func wordedAlike(a, b string) bool { return likeness(a, b) >= 0.5 }

// likeness is the Dice coefficient of two messages' words, from 0 to 1.
func likeness(a, b string) float64 {
	left, right := words(a), words(b)
	shared := 0
	for _, word := range left {
		if _, found := slices.BinarySearch(right, word); found {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(left)+len(right)))
}

// words returns a message's distinct words, sorted, without the short ones
// that every sentence has.
func words(message string) []string {
	all := strings.FieldsFunc(strings.ToLower(message), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	all = slices.DeleteFunc(all, func(word string) bool { return len(word) <= 3 })
	slices.Sort(all)
	return slices.Compact(all)
}

// summarize lets the most typical vote speak for the group, at the median
// severity, so that one excited answer cannot raise it.
func summarize(group []vote) merged {
	rolls := map[int]bool{}
	severities := make([]severity, len(group))
	for i, v := range group {
		rolls[v.roll] = true
		severities[i] = v.severity
	}
	slices.Sort(severities)
	speaker := slices.MaxFunc(group, func(a, b vote) int { return cmp.Compare(typicality(a, group), typicality(b, group)) })
	speaker.severity = severities[len(severities)/2]
	for _, v := range group {
		speaker.resolution = cmp.Or(speaker.resolution, v.resolution)
	}
	return merged{vote: speaker, rollsFound: len(rolls), votes: len(group)}
}

// typicality counts agreement with the group: on class first, since the
// symbol holds it, then on line, then on wording.
func typicality(v vote, group []vote) float64 {
	size := float64(len(group))
	total := 0.0
	for _, other := range group {
		if v.class == other.class {
			total += 4 * size * size
		}
		if v.line == other.line {
			total += 2 * size
		}
		total += likeness(v.message, other.message)
	}
	return total
}
