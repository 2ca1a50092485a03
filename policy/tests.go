package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/cover"
	"github.com/open-policy-agent/opa/v1/tester"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// TestResult is the outcome of one Rego test.
type TestResult struct {
	Name, At string
	Shipped  bool
	// Failure is empty for a test that passed.
	Failure string
	// Printed is what it gave to print().
	Printed string
}

// FileCoverage is how much of one Rego file the tests ran.
type FileCoverage struct {
	Path    string
	Shipped bool
	Percent float64
	// Missed are the lines that no test ran.
	Missed []int

	covered int
}

// TotalCoverage returns the percentage of all the files' lines that the tests ran.
func TotalCoverage(files []FileCoverage) float64 {
	covered, all := 0, 0
	for _, file := range files {
		covered, all = covered+file.covered, all+file.covered+len(file.Missed)
	}
	return 100 * float64(covered) / float64(max(all, 1))
}

// Test runs the Rego tests whose names match a regular expression, with policy.yaml and the ratchet as data.
func (p *Policy) Test(ctx context.Context, ratchet []Confirmed, filter string) ([]TestResult, []FileCoverage, error) {
	if _, err := p.Check(); err != nil {
		return nil, nil, err
	}
	modules, err := p.parse(func(Source) bool { return true })
	if err != nil {
		return nil, nil, err
	}
	if _, err := compile(modules, nil); err != nil {
		return nil, nil, err
	}
	coverage := cover.New()
	ran, err := p.runTests(ctx, ratchet, modules, filter, coverage)
	if err != nil {
		return nil, nil, err
	}
	results := make([]TestResult, len(ran))
	for i, outcome := range ran {
		results[i] = TestResult{
			Name: strings.TrimPrefix(outcome.Package, "data.") + "." + outcome.Name, At: where(outcome.Location),
			Shipped: isShipped(outcome.Location), Failure: failureOf(outcome), Printed: string(outcome.Output),
		}
		if outcome.Fail {
			// Where a probe does not compile, the plain failure stands.
			name := "^" + regexp.QuoteMeta(outcome.Package+"."+outcome.Name) + "$"
			if again, _ := p.runTests(ctx, ratchet, probed(modules, outcome.Location), name, cover.New()); len(again) == 1 {
				results[i].Failure = cmp.Or(lastProbe(string(again[0].Output)), results[i].Failure)
			}
		}
	}
	return results, coverageOf(coverage, modules), nil
}

func (p *Policy) runTests(ctx context.Context, ratchet []Confirmed, modules Modules, filter string, coverage *cover.Cover) ([]*tester.Result, error) {
	store, err := p.store(ratchet)
	if err != nil {
		return nil, err
	}
	txn, err := store.NewTransaction(ctx)
	if err != nil {
		return nil, err
	}
	defer store.Abort(ctx, txn)

	compiler, _ := newCompiler(nil)
	outcomes, err := tester.NewRunner().SetCompiler(compiler).SetStore(store).SetModules(modules).SetCoverageQueryTracer(coverage).
		CapturePrintOutput(true).RaiseBuiltinErrors(true).SetTimeout(baseTime).SetParallel(1).Filter(filter).RunTests(ctx, txn)
	if err != nil {
		return nil, placed(err, "policy")
	}
	var ran []*tester.Result
	for outcome := range outcomes {
		ran = append(ran, outcome)
	}
	slices.SortFunc(ran, func(a, b *tester.Result) int { return a.Location.Compare(b.Location) })
	return ran, nil
}

func failureOf(outcome *tester.Result) string {
	var fault *topdown.Error
	switch {
	case topdown.IsCancel(outcome.Error):
		return fmt.Sprintf("ran past the time limit of %s", baseTime)
	case errors.As(outcome.Error, &fault) && fault.Location != nil:
		return where(fault.Location) + ": " + fault.Message
	case outcome.Error != nil:
		return outcome.Error.Error()
	case outcome.Skip:
		return "marked todo, and so not run"
	case outcome.Fail:
		return "it is false or undefined"
	}
	return ""
}

func coverageOf(coverage *cover.Cover, modules Modules) []FileCoverage {
	tested := maps.Clone(modules)
	maps.DeleteFunc(tested, func(name string, _ *ast.Module) bool { return strings.HasSuffix(name, "_test.rego") })
	report := coverage.Report(tested)
	var files []FileCoverage
	for _, name := range slices.Sorted(maps.Keys(tested)) {
		lines := report.Files[name]
		if lines == nil {
			continue
		}
		file := FileCoverage{Path: name, Shipped: strings.HasPrefix(name, shippedLabel), Percent: lines.Coverage, covered: lines.CoveredLines}
		for _, missed := range lines.NotCovered {
			for line := missed.Start.Row; line <= missed.End.Row; line++ {
				file.Missed = append(file.Missed, line)
			}
		}
		slices.Sort(file.Missed)
		file.Missed = slices.Compact(file.Missed)
		files = append(files, file)
	}
	return files
}
