package logic

import (
	"fmt"
	"strings"
	"unicode"

	"prevent/engine/code"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/source"
)

// defaultLexicon is detectors/insecure-default/lexicon.yaml, which describes each list.
type defaultLexicon struct {
	Protections, Hazards, Enforcing, Relaxing, Subjects code.Names
	// Verifiers and Algorithms are no longer used, and are still accepted in a policy.
	Verifiers, Algorithms code.Names
}

// InsecureDefault finds a call that omits an option which the imported function defaults to the unsafe side.
func InsecureDefault(d *detector.Detector) (detector.Check, error) {
	lex := &defaultLexicon{}
	return func(p *detector.Pass) error {
		c := defaultChecker{lex, p}
		for _, call := range p.Code.Calls(p.File.Root()) {
			c.checkCall(call)
		}
		return nil
	}, loadLexicon(d, lex)
}

type defaultChecker struct {
	*defaultLexicon
	pass *detector.Pass
}

// export asks which options of an exported function default to the unsafe side.
type export struct {
	lexicon *defaultLexicon
	module  string
	fields  code.Fields
}

func (c *defaultChecker) checkCall(call code.Call) {
	file, project := c.pass.File, c.pass.Project
	if call.Node.Kind != tsgo.KindCallExpression || strings.Count(call.Name, ".") > 1 {
		return
	}
	imported := c.pass.Code.Ref(call.Callee(), "").Resolved(true)
	if !imported.IsModule {
		return
	}
	target := project.Resolve(file.Path, imported.ModuleName())
	if target.Kind != source.FirstParty {
		return
	}
	options, err := code.SharedBy(c.pass.Model, export{c.defaultLexicon, target.Path, imported.Fields}, func(model *code.Model) []option {
		if members := imported.Fields.Names(); len(members) > 0 && !c.mayHaveOption(model.Project, model.Home(target.Path, members[0])) {
			return nil
		}
		if callee := model.Exported(target.Path, imported.Fields).Wrapped(); callee.Node != nil {
			return c.optionsOf(callee)
		}
		return nil
	})
	c.pass.Model.GiveUpOn(err)
	for _, o := range options {
		if given, known := o.givenIn(c.pass.Code, call.Node); known && given == nil {
			c.reportOmission(call, o)
		}
	}
}

// mayHaveOption looks for an option's name before the marks of a default, so that most imported files need not be parsed.
func (c *defaultChecker) mayHaveOption(project *source.Project, path string) bool {
	text, _ := project.Text(path) // one that cannot be read has none
	for _, mark := range []string{"?:", "??", "||", "true", "false"} {
		for before := range strings.SplitSeq(text, mark) {
			before = strings.TrimSuffix(strings.TrimRight(before, "= \t\n"), ": boolean")
			name := before[1+strings.LastIndexFunc(before, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }):]
			if _, ok := c.safeSide(name); ok {
				return true
			}
		}
	}
	return false
}

func (c *defaultChecker) reportOmission(call code.Call, o option) {
	sites, _ := c.pass.Code.Runs(call).Callers()
	var careful []code.Ref
	omitting := 0
	for _, site := range sites {
		given, known := o.givenIn(site.Unit, site.Node)
		if truth, isLiteral := code.Truthiness(given); given != nil && (!isLiteral || truth == o.safe) {
			careful = append(careful, site)
		} else if known && given == nil {
			omitting++
		}
	}
	// An option that is merely optional counts only on other callers' word; one that few of many callers pass is an extra.
	const fewCallers = 3
	if !o.explicit && len(careful) == 0 || omitting > fewCallers && omitting > 2*len(careful) {
		return
	}
	finding := contract.Finding{
		Message: fmt.Sprintf("%s is called without %s, which then is %t", call.Name, o.name, !o.safe),
		Trace:   []contract.Step{o.at},
	}
	if len(careful) > 0 {
		finding.Message += "; " + careful[0].File.Path + " passes it"
		finding.Trace = append(finding.Trace, careful[0].StepAt(careful[0].Node, "passed here"))
	}
	finding.Trace = append(finding.Trace, c.pass.Code.StepAt(call.Node, "omitted"))
	c.pass.Report(c.pass.File, call.Node, finding)
}
