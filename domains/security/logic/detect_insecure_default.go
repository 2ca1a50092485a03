package logic

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/contract"
	"prevent/engine/detector"
	"prevent/engine/snapshot"
	"prevent/engine/source"
)

// defaultLexicon is detectors/insecure-default/lexicon.yaml, which describes each list.
type defaultLexicon struct {
	Protections, Hazards, Enforcing, Relaxing, Subjects, Verifiers, Algorithms Names
}

// InsecureDefault finds a call that omits an option which the imported function defaults to the unsafe side.
func InsecureDefault(d *detector.Detector) (detector.Check, error) {
	lex := &defaultLexicon{}
	return func(p *detector.Pass) error {
		c := defaultChecker{lex, p}
		for _, function := range Functions(p.File) {
			c.checkVerifier(function)
		}
		for _, call := range Calls(p.File, p.File.Root()) {
			c.checkCall(call)
		}
		return nil
	}, LoadLexicon(d, lex)
}

type defaultChecker struct {
	*defaultLexicon
	pass *detector.Pass
}

// checkVerifier reports a token's verifier that falls back to a shared-secret algorithm, or to the one that the token names.
func (c *defaultChecker) checkVerifier(function *tsgo.Node) {
	if len(function.Parameters()) < 2 || !c.Verifiers.Match(source.OwnName(function)) {
		return
	}
	for _, fallback := range fallbacksIn(c.pass.File, function) {
		if !c.Algorithms.Match(fallback.name) || fallback.value == nil {
			continue
		}
		name := source.DottedName(fallback.value)
		if text, ok := source.StringValue(c.pass.File.Value(fallback.value)); ok {
			name = text
		}
		finding := contract.Finding{RuleID: "insecure-default-algorithm", CWE: []int{1188, 347}, Resolution: "Make the algorithm a required argument."}
		switch last := LastName(name); {
		case slices.Contains([]string{"HS256", "HS384", "HS512", "none"}, last):
			finding.Message = fmt.Sprintf("this verifier falls back to %s, so a caller that has a public key and names no algorithm accepts tokens that anyone can sign", last)
		case strings.HasSuffix(Words(name), "header alg "):
			finding.Message = "this verifier falls back to the algorithm that the token itself names"
		default:
			continue
		}
		c.pass.Report(c.pass.File, fallback.at, finding)
	}
}

// unsafeOptions remembers, across the batches of a scan, which imported names have an option worth a look.
type unsafeOptions struct{ byImport sync.Map } // [2]string{path, members} → []option

func (c *defaultChecker) checkCall(call Call) {
	file, project := c.pass.File, c.pass.Project
	if call.Node.Kind != tsgo.KindCallExpression || strings.Count(call.Name, ".") > 1 {
		return
	}
	origin, ok := file.Origin(call.Callee())
	if !ok {
		return
	}
	target := project.Resolve(file.Path, origin.Module)
	if target.Kind != source.FirstParty {
		return
	}
	memory := source.Lasting(project, func(*snapshot.Tree) *unsafeOptions { return &unsafeOptions{} })
	key := [2]string{target.Path, strings.Join(origin.Members, ".")}
	options, ok := memory.byImport.Load(key)
	if !ok {
		var found []option
		if len(origin.Members) == 0 || c.mayHaveOption(project.Exporter(target.Path, origin.Members[0])) {
			if callee, ok := Callee(project, file, call); ok {
				found = c.optionsOf(callee)
			}
		}
		options, _ = memory.byImport.LoadOrStore(key, found)
	}
	for _, o := range options.([]option) {
		if given, known := o.givenIn(file, call); known && given == nil {
			c.reportOmission(call, o)
		}
	}
}

// mayHaveOption looks for an option's name before the marks of a default, so that most imported files need not be parsed.
func (c *defaultChecker) mayHaveOption(path string) bool {
	file, err := c.pass.Project.Peek(path)
	return err == nil && bool(source.Derived(file, func(file *source.File) hasOption {
		for _, mark := range []string{"?:", "??", "||", "true", "false"} {
			for before := range strings.SplitSeq(file.Text, mark) {
				before = strings.TrimSuffix(strings.TrimRight(before, "= \t\n"), ": boolean")
				name := before[1+strings.LastIndexFunc(before, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }):]
				if _, ok := c.safeSide(name); ok {
					return true
				}
			}
		}
		return false
	}))
}

type hasOption bool

func (c *defaultChecker) reportOmission(call Call, o option) {
	callee, _ := Callee(c.pass.Project, c.pass.File, call)
	var careful []CallSite
	omitting := 0
	for _, site := range CallsOf(c.pass.Project, callee, MayCall(c.pass, callee)) {
		given, known := o.givenIn(site.File, site.Call)
		if truth, isLiteral := Truthiness(given); given != nil && (!isLiteral || truth == o.safe) {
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
		finding.Trace = append(finding.Trace, Step(careful[0].File, careful[0].Node, "passed here"))
	}
	finding.Trace = append(finding.Trace, Step(c.pass.File, call.Node, "omitted"))
	c.pass.Report(c.pass.File, call.Node, finding)
}
