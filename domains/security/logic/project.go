package logic

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Callee returns the function of the repository that a call runs.
func Callee(project *source.Project, file *source.File, call Call) (source.Definition, bool) {
	if call.Node.Kind != tsgo.KindCallExpression {
		return source.Definition{}, false
	}
	return Function(project, file, call.Node.Expression())
}

// Function returns the function that a name stands for, also inside a wrapper such as `cache(fn)`.
func Function(project *source.Project, file *source.File, name *tsgo.Node) (source.Definition, bool) {
	found, ok := project.Definition(file, name)
	if ok && found.Node.Kind == tsgo.KindCallExpression {
		if at := slices.IndexFunc(found.Node.Arguments(), tsgo.IsFunction); at >= 0 {
			found.Node = found.Node.Arguments()[at]
		}
	}
	return found, ok && tsgo.IsFunction(found.Node) && found.Node.Body() != nil
}

// Reaches reports whether accept holds for some code, or for a function that it calls within depth steps.
func Reaches(project *source.Project, code source.Definition, depth int, accept func(source.Definition) bool) bool {
	seen := map[*tsgo.Node]bool{code.Node: true}
	for level := []source.Definition{code}; len(level) > 0; depth-- {
		if slices.ContainsFunc(level, accept) {
			return true
		}
		var next []source.Definition
		for _, caller := range level {
			for _, call := range Calls(caller.File, caller.Node) {
				if depth == 0 || Known().Inert.Match(call.Name) {
					continue
				}
				if callee, ok := Callee(project, caller.File, call); ok && !seen[callee.Node] {
					seen[callee.Node] = true
					next = append(next, callee)
				}
			}
		}
		level = next
	}
	return false
}

// LayerReaches is Reaches for the code of a handler's layers.
func (h *Handler) LayerReaches(project *source.Project, file *source.File, depth int, accept func(source.Definition) bool) bool {
	return slices.ContainsFunc(h.Layers, func(layer *tsgo.Node) bool {
		if layer.Kind == tsgo.KindCallExpression {
			layer = layer.Expression()
		}
		code, ok := project.Definition(file, layer)
		return ok && code.Node.Kind != tsgo.KindSourceFile && Reaches(project, code, depth, accept)
	})
}

// IsTest reports whether a path is that of a test, whose calls say nothing of production.
func IsTest(name string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '.' }), Known().Tests.Match)
}

// CallSite is a call in a file.
type CallSite struct {
	File *source.File
	Call
}

// CallsOf returns the calls of a function in the given files.
func CallsOf(project *source.Project, function source.Definition, files []*source.File) (sites []CallSite) {
	name := LastName(source.OwnName(function.Node))
	for _, file := range files {
		if name == "" || name != "default" && !strings.Contains(file.Text, name) {
			continue
		}
		for _, call := range indexOf(file).calls {
			if call.Last() != name && !isImported(file, call) {
				continue
			}
			if callee, ok := Callee(project, file, call); ok && callee.Node == function.Node {
				sites = append(sites, CallSite{file, call})
			}
		}
	}
	return sites
}

// isImported recognises a call through an import that may have been given another name.
func isImported(file *source.File, call Call) bool {
	if call.Node.Kind != tsgo.KindCallExpression || call.Node.Expression().Kind != tsgo.KindIdentifier {
		return false
	}
	origin, ok := file.Origin(call.Node.Expression())
	return ok && !slices.Contains(origin.Members, call.Name)
}

// PackageHas reports whether a package.json above a file depends on one of the packages.
func PackageHas(project *source.Project, file *source.File, packages []string) bool {
	return slices.ContainsFunc(packages, func(name string) bool { return project.DependsOn(file.Path, name) })
}
