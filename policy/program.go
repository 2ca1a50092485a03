package policy

import (
	"context"
	"fmt"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
)

// Program is the Rego of one detector.
type Program struct{ compiler *ast.Compiler }

// CompileDetector compiles a module of the package `detector`, which must define `findings`.
func CompileDetector(source Source) (*Program, error) {
	if source.Shipped {
		source.Path = shippedLabel + source.Path
	}
	modules, err := (&Policy{Sources: []Source{source}}).parse(func(Source) bool { return true })
	if err != nil {
		return nil, err
	}
	compiler, err := compile(modules, nil)
	if err == nil && len(compiler.GetRulesExact(ast.MustParseRef(findingsRef))) == 0 {
		err = fmt.Errorf("%s:1: expected `package detector` with a rule `findings contains {…} if`", source.Path)
	}
	return &Program{compiler}, err
}

const findingsRef = "data.detector.findings"

// Findings decodes the program's findings for an input into out. size is how many things the input lists.
func (p *Program) Findings(ctx context.Context, input any, size int, out any) error {
	term, err := toTerm(input)
	if err != nil {
		return err
	}
	q := &query{compiler: p.compiler, store: inmem.New(), input: term, limit: baseTime + timePerFinding*time.Duration(size)}
	_, err = q.run(ctx, findingsRef, out)
	return err
}
