package policy

import (
	"fmt"
	"maps"
	"slices"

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

// checkReached refuses a file none of whose rules the decision or the guard can depend on: its author thinks it is in force.
func checkReached(all Modules, compiler *ast.Compiler, decision []*ast.Rule) error {
	used := map[string]bool{}
	for name := range reachedFrom(all, isGuard) {
		used[name] = true
	}
	seen := map[*ast.Rule]bool{}
	for queue := decision; len(queue) > 0; queue = queue[1:] {
		if rule := queue[0]; !seen[rule] {
			seen[rule], used[rule.Location.File] = true, true
			for dependency := range compiler.Graph.Dependencies(rule) {
				if dependency, ok := dependency.(*ast.Rule); ok {
					queue = append(queue, dependency)
				}
			}
		}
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
