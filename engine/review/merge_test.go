package review

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func said(answer, line int, class, message string) vote {
	return vote{file: "a.ts", function: "save", roll: answer % 3, answer: answer, line: line, class: class, severity: high, message: message}
}

func TestWhatIsMerged(t *testing.T) {
	const owner, ownerAgain, race = "any user can delete another team's project", "another team's project can be deleted by any user", "balance is read before the debit"
	elsewhere := said(1, 11, "S2", owner)
	elsewhere.function = "remove"
	for name, test := range map[string]struct {
		a, b vote
		want int
	}{
		"a line apart, in other words":       {said(0, 10, "S2", owner), said(1, 11, "S2", "missing tenant predicate"), 1},
		"far apart in the same words":        {said(0, 10, "S2", owner), said(1, 30, "S2", ownerAgain), 1},
		"the same words under another class": {said(0, 10, "S2", owner), said(1, 10, "S9", ownerAgain), 1},
		"said twice in one answer":           {said(0, 10, "S2", owner), said(0, 10, "S2", ownerAgain), 1},
		"two bugs on one line":               {said(0, 10, "S2", owner), said(1, 10, "S3", race), 2},
		"far apart in other words":           {said(0, 10, "S2", owner), said(1, 30, "S2", race), 2},
		"listed apart by one answer":         {said(0, 10, "S2", owner), said(0, 11, "S2", owner), 2},
		"in the next function":               {said(0, 10, "S2", owner), elsewhere, 2},
	} {
		if got := merge([]vote{test.a, test.b}); len(got) != test.want {
			t.Errorf("%s: got %d findings, want %d", name, len(got), test.want)
		}
	}
}

func TestRollsAreCountedOnceAcrossPasses(t *testing.T) {
	got := merge([]vote{said(0, 10, "S2", "x"), said(3, 10, "S2", "x"), said(4, 10, "S2", "x")})
	if len(got) != 1 || got[0].rollsFound != 2 {
		t.Fatalf("got %+v", got)
	}
}

func TestTheMajoritySpeaks(t *testing.T) {
	odd := said(0, 9, "S9", "the project has no owner check")
	odd.severity, odd.resolution = critical, "check the owner"
	got := merge([]vote{odd, said(1, 10, "S2", "the project has no owner check"), said(2, 10, "S2", "no owner check")})
	if len(got) != 1 || got[0].class != "S2" || got[0].line != 10 || got[0].severity != high || got[0].resolution != odd.resolution {
		t.Fatalf("got %+v", got)
	}
}

func TestMergeProperties(t *testing.T) {
	anyVote := rapid.Custom(func(t *rapid.T) vote {
		v := said(rapid.IntRange(0, 5).Draw(t, "answer"), rapid.IntRange(1, 12).Draw(t, "line"),
			rapid.SampledFrom([]string{"S1", "S2"}).Draw(t, "class"),
			rapid.SampledFrom([]string{"owner unchecked", "owner missing", "token expired"}).Draw(t, "message"))
		v.severity = severity(rapid.IntRange(0, 3).Draw(t, "severity"))
		return v
	})
	rapid.Check(t, func(t *rapid.T) {
		votes := rapid.SliceOfN(anyVote, 0, 20).Draw(t, "votes")
		got := merge(votes)
		if again := merge(rapid.Permutation(votes).Draw(t, "order")); !reflect.DeepEqual(got, again) {
			t.Fatalf("the order of the votes changed %+v to %+v", got, again)
		}
		counted := 0
		for i, m := range got {
			counted += m.votes
			if i > 0 && m.weight() > got[i-1].weight() {
				t.Fatalf("finding %d outweighs the one before it", i)
			}
		}
		if counted != len(votes) {
			t.Fatalf("%d votes became %d", len(votes), counted)
		}
	})
}
