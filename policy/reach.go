package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"prevent/engine/plumbing/yamlfile"
)

// The packages from which all Rego in force must be reached.
const (
	ladderPackage = "data.prevent"
	rungsPackage  = "data.prevent.rungs"
	guardPackage  = "data.prevent.guard"
)

// reachedFrom returns the modules that isRoot accepts, and those that they refer to in turn.
func reachedFrom(modules Modules, isRoot func(*ast.Module) bool) Modules {
	reached := Modules{}
	var visit func(name string)
	visit = func(name string) {
		if reached[name] != nil {
			return
		}
		reached[name] = modules[name]
		for _, ref := range dataRefs(modules[name]) {
			for other, module := range modules {
				// `import data.lib` reaches lib.strings, but `import data.prevent` does not reach the guard.
				if path := module.Package.Path; ref.HasPrefix(path) && (len(path) > 2 || !isLadder(module) || len(ref) == 2) ||
					path.HasPrefix(ref) && len(ref) > 1 && !isGuard(module) || path.Equal(modules[name].Package.Path) {
					visit(other)
				}
			}
		}
	}
	for name, module := range modules {
		if isRoot(module) {
			visit(name)
		}
	}
	return reached
}

func dataRefs(module *ast.Module) []ast.Ref {
	var refs []ast.Ref
	collect := func(ref ast.Ref) bool {
		if ref.HasPrefix(ast.DefaultRootRef) {
			refs = append(refs, ref.GroundPrefix())
		}
		return false
	}
	for _, imported := range module.Imports {
		ast.WalkRefs(imported.Path, collect)
	}
	for _, rule := range module.Rules {
		ast.WalkRefs(rule, collect)
	}
	return refs
}

func isLadder(module *ast.Module) bool { return module.Package.Path.String() == ladderPackage }

func isGuard(module *ast.Module) bool {
	return len(module.Package.Path) >= 3 && module.Package.Path[:3].String() == guardPackage
}

// withDependencies returns some rules and all that they use in turn.
func withDependencies(compiler *ast.Compiler, rules []*ast.Rule) map[*ast.Rule]bool {
	seen := map[*ast.Rule]bool{}
	for queue := slices.Clone(rules); len(queue) > 0; queue = queue[1:] {
		if rule := queue[0]; !seen[rule] {
			seen[rule] = true
			for dependency := range compiler.Graph.Dependencies(rule) {
				if dependency, ok := dependency.(*ast.Rule); ok {
					queue = append(queue, dependency)
				}
			}
		}
	}
	return seen
}

// ownReads returns the documents that rules other than the shipped read. A reference
// counts up to its first computed key, so `input[key]` reads all of the input.
func ownReads(compiler *ast.Compiler) (reads []ast.Ref) {
	var own []*ast.Rule
	for _, module := range compiler.Modules {
		if !isShipped(module.Package.Location) {
			own = append(own, module.Rules...)
		}
	}
	for rule := range withDependencies(compiler, own) {
		ast.WalkRefs(rule, func(ref ast.Ref) bool {
			reads = append(reads, ref.GroundPrefix())
			return false
		})
	}
	return reads
}

// setRules are the rules that must be sets, by their package and name, with how each is written.
var setRules = map[[2]string]string{
	{rungsPackage, "holds"}:         `holds["NAME"] contains finding.id`,
	{rungsPackage, "blocking_gaps"}: "blocking_gaps contains gap.id",
	{guardPackage, "refuse"}:        "refuse contains refusal",
}

// checkSets refuses a rule such as `refuse[r] if`, which makes an object of `true` where a set is read.
func checkSets(modules Modules) error {
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		for _, rule := range modules[name].Rules {
			head := rule.Head.Ref()
			form, isSet := setRules[[2]string{modules[name].Package.Path.String(), head[0].String()}]
			depth := 1 + strings.Count(form, "[")
			fits := len(head) == depth
			if rule.Head.RuleKind() == ast.SingleValue {
				fits = len(head) <= depth && !rule.Head.Value.Equal(ast.BooleanTerm(true))
			}
			if isSet && !fits {
				return fmt.Errorf("%s: this rule has the wrong shape; write `%s if …`", where(rule.Location), form)
			}
		}
	}
	return nil
}

// stringsIn returns the string literals of a piece of Rego.
func stringsIn(node any) map[string]bool {
	found := map[string]bool{}
	ast.WalkTerms(node, func(term *ast.Term) bool {
		if text, ok := term.Value.(ast.String); ok {
			found[string(text)] = true
		}
		return false
	})
	return found
}

// checkReached refuses a file none of whose rules the decision or the guard can depend on: its author thinks it is in force.
func checkReached(all Modules, compiler *ast.Compiler, decision []*ast.Rule) error {
	used := map[string]bool{}
	for name := range reachedFrom(all, isGuard) {
		used[name] = true
	}
	for rule := range withDependencies(compiler, decision) {
		used[rule.Location.File] = true
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		module := all[name]
		at, pkg := where(module.Package.Location), module.Package.Path.String()
		switch {
		case used[name] || isShipped(module.Package.Location) || len(module.Rules) == 0:
		case pkg == rungsPackage:
			return fmt.Errorf("%s: nothing reaches this file; a rung is written `holds[\"NAME\"] contains finding.id if …`", at)
		case pkg == ladderPackage:
			return fmt.Errorf("%s: nothing reaches this file; rungs belong in package prevent.rungs", at)
		default:
			return fmt.Errorf("%s: nothing reaches this file: %s", at,
				yamlfile.Unknown("package", pkg[len("data."):], []string{"prevent.rungs", "prevent.guard"}))
		}
	}
	return nil
}

// definedRungs returns the rules of each rung by name. complete is false where a rule computes its rung's name.
func definedRungs(compiler *ast.Compiler) (rungs map[string][]*ast.Rule, complete bool) {
	rungs, complete = map[string][]*ast.Rule{}, true
	for _, name := range slices.Sorted(maps.Keys(compiler.Modules)) {
		for _, rule := range compiler.Modules[name].Rules {
			head := rule.Head.Ref()
			if rule.Module.Package.Path.String() != rungsPackage || head[0].String() != "holds" {
				continue
			}
			if rung, ok := head[min(1, len(head)-1)].Value.(ast.String); ok {
				rungs[string(rung)] = append(rungs[string(rung)], rule)
			} else {
				complete = false
			}
		}
	}
	return rungs, complete
}
