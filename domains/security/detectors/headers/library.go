package headers

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// middleware reads `library(options)`, and `register(library, options)` as Fastify has it.
func (r codeReader) middleware(call *tsgo.Node) {
	operands := slices.Concat([]*tsgo.Node{call.Expression()}, call.Arguments(), []*tsgo.Node{nil})
	for i, operand := range operands[:min(2, len(operands)-1)] {
		module, members, ok := r.unit.Ref(operand, "").Import()
		if !ok {
			continue
		}
		for _, lib := range r.Libraries {
			if slices.Contains(lib.Modules, module) {
				r.use(lib, strings.Join(members, "."), operands[i+1], r.unit.Ref(call, "").Line())
			}
		}
	}
}

// use adds what a member of a library sets when it is given options, which may be nil.
func (r codeReader) use(lib library, member string, options *tsgo.Node, line int) {
	for _, h := range lib.Sets {
		own := options
		if slices.Contains(lib.Exports, member) {
			if own = r.option(options, h.Options...); own == nil && !h.Default || r.isOff(own) {
				continue
			}
		} else if !slices.Contains(h.Options, member) {
			continue
		}
		if veto := r.option(own, h.UnlessTrue); h.UnlessTrue != "" && veto != nil && r.unit.Value(veto).Kind == tsgo.KindTrueKeyword {
			continue
		}
		r.addHeader(h.Header, line)
		for _, directive := range h.Directives {
			if !r.isOff(r.option(own, h.DirectivesUnlessFalse)) && !r.mentions(own, directive) {
				r.set[directive] = true
			}
		}
	}
}

// mentions reports whether options give a directive a value of their own, which then decides.
func (r codeReader) mentions(options *tsgo.Node, directive string) bool {
	return options != nil && code.Has(r.unit.Value(options), func(node *tsgo.Node) bool {
		return node.Kind == tsgo.KindPropertyAssignment && r.directive(source.NameOf(node)) == directive
	})
}
