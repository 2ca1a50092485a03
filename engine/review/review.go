// Package review asks a model about code, for bands 1 and 2, and turns its
// noisy answers into the contract. It links no model client: the caller
// brings a Model.
//
// Band 1 shows one file and asks one general question. Band 2 adds the
// definitions that the file reaches through its imports, and asks once more
// for each class that applies to it. Each question is asked in several rolls, and
// the answers are merged and ranked. So a file costs questions times rolls
// requests, which share all but their last lines.
package review

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"prevent/engine/contract"
	"prevent/engine/source"
)

// Detector is the id under which a review reports.
const Detector = "review"

// A Reviewer carries out plans.
type Reviewer struct {
	Planner
	Model Model
	Rolls int
	// Jobs bounds the requests under way at once.
	Jobs int
	// Timeout bounds one attempt, and Retries the attempts after the first.
	Timeout time.Duration
	Retries int
	// Progress is told of each finished request. It may be nil.
	Progress func(done, total int, path string)
}

// A roll is one asking of one pass, with what came of it.
type roll struct {
	plan   *Plan
	pass   Pass
	number int
	claims []claim
	err    error
}

// Review asks about each file and returns the findings, most important first.
func (r Reviewer) Review(ctx context.Context, paths []string) contract.Result {
	result := contract.Result{Detector: Detector, Coverage: contract.Coverage{Scanned: paths}}
	var rolls []*roll
	for _, path := range paths {
		if ctx.Err() != nil {
			return contract.Result{Detector: Detector, Status: contract.StatusError}
		}
		plan := r.Plan(ctx, path)
		result.Coverage.Unresolved = append(result.Coverage.Unresolved, plan.Gaps()...)
		for _, pass := range plan.Passes {
			for number := range r.Rolls {
				rolls = append(rolls, &roll{plan: &plan, pass: pass, number: number})
			}
		}
	}
	tokens := r.askAll(ctx, rolls)
	votes, dropped := r.tally(rolls)
	for _, m := range merge(votes) {
		result.Findings = append(result.Findings, r.finding(m))
	}
	result.Coverage.Unresolved = append(result.Coverage.Unresolved, r.failures(rolls)...)
	result.Notices = []string{fmt.Sprintf("band %d, rolls: %d, requests: %d, %s", r.Band, r.Rolls, len(rolls), tokens)}
	if dropped > 0 {
		result.Notices = append(result.Notices, fmt.Sprintf("findings dropped for pointing at no code that was shown: %d", dropped))
	}
	result.Settle()
	return result
}

func (r Reviewer) askAll(ctx context.Context, rolls []*roll) Tokens {
	asker := &asker{model: r.Model, timeout: r.Timeout, retries: r.Retries}
	var group errgroup.Group
	group.SetLimit(r.Jobs)
	finished := make(chan *roll)
	go func() {
		for _, roll := range rolls {
			group.Go(func() error {
				roll.claims, roll.err = asker.ask(ctx, roll.pass.Request())
				finished <- roll
				return nil
			})
		}
	}()
	for done := range rolls {
		if roll := <-finished; r.Progress != nil {
			r.Progress(done+1, len(rolls), roll.plan.Path)
		}
	}
	return asker.tokens
}

// tally turns claims into votes, and counts those that point at nothing shown.
func (r Reviewer) tally(rolls []*roll) (votes []vote, dropped int) {
	for answer, roll := range rolls {
		for _, c := range roll.claims {
			shown := roll.plan.Bundle.find(c.File)
			line, err := c.Line.Int64()
			if shown == nil || err != nil || !shown.shown[int(line)] {
				dropped++
				continue
			}
			votes = append(votes, vote{
				file: shown.file.Path, line: int(line), function: holderOf(shown.file, int(line)),
				class:    cmp.Or(r.prompts.class(c.Class), r.prompts.class(roll.pass.Name), "unclassified"),
				severity: parseSeverity(c.Severity), message: r.tidy(c.Message), resolution: r.tidy(c.Resolution),
				roll: roll.number, answer: answer,
			})
		}
	}
	return votes, dropped
}

const failedPrefix = "no usable answer to"

// IsFailedRequest tells the gap of a back end that failed from that of code that was not sent.
func IsFailedRequest(gap contract.Unresolved) bool {
	return strings.HasPrefix(gap.Reason, failedPrefix)
}

// failures returns a gap for each file with a roll that got no answer.
func (r Reviewer) failures(rolls []*roll) []contract.Unresolved {
	var first []*roll
	failed := map[*Plan]int{}
	for _, roll := range rolls {
		if roll.err == nil {
			continue
		}
		if failed[roll.plan]++; failed[roll.plan] == 1 {
			first = append(first, roll)
		}
	}
	gaps := make([]contract.Unresolved, len(first))
	for i, roll := range first {
		reason := fmt.Sprintf("%s %d of %d requests: %s", failedPrefix, failed[roll.plan], len(roll.plan.Passes)*r.Rolls, r.tidy(roll.err.Error()))
		gaps[i] = contract.Unresolved{File: roll.plan.Path, Reason: reason}
	}
	return gaps
}

// finding words a merged finding for the contract. Its identity is its class
// and what holds the line, since the line and the words vary between runs.
func (r Reviewer) finding(m merged) contract.Finding {
	rule := Detector + "-" + m.class
	return contract.Finding{
		RuleID: rule, Level: contract.LevelWarning, Class: m.class,
		Message: m.message, Resolution: m.resolution, File: m.file, Line: m.line,
		Symbol: rule + ":" + m.function,
		Band:   r.Band, RollsFound: m.rollsFound, Severity: contract.Severity(m.severity.String()),
	}
}

// longestText bounds a message from a model or its server, in characters.
const longestText = 600

// tidy makes outside text one line of bounded length, without secrets.
func (r Reviewer) tidy(text string) string {
	text = strings.Join(strings.Fields(r.scrub(source.NewFile("answer.txt", []byte(text)))), " ")
	if runes := []rune(text); len(runes) > longestText {
		return string(runes[:longestText]) + "…"
	}
	return text
}
