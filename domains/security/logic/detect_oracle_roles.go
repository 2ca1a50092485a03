package logic

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/source"
)

// frame is the code of one function, with what its names stand for.
type frame struct {
	*oracleLexicon
	file *code.Unit
	// labels give a role to values whose own names say none, by their spelling.
	labels map[string]string
	// aliases maps a role to the role of a variable that was set from it.
	aliases map[string]string

	// A guard's frame has the call that entered it, so that its parameters stand for the arguments.
	function  *tsgo.Node
	caller    *frame
	arguments []*tsgo.Node
	depth     int
}

func (f *frame) enter(callee code.Ref, call code.Call) *frame {
	return &frame{
		oracleLexicon: f.oracleLexicon, file: callee.Unit, aliases: f.aliases,
		function: callee.Node, caller: f, arguments: call.Arguments(), depth: f.depth + 1,
	}
}

// callerFrame returns the frame of a call's place, where each argument has the role that the called function sees in it.
func (c *oracleChecker) callerFrame(site code.Ref, inner *frame, function *tsgo.Node) *frame {
	outer := &frame{oracleLexicon: c.oracleLexicon, file: site.Unit, labels: map[string]string{}, aliases: inner.aliases}
	label := func(value *tsgo.Node, role string) {
		if role != "" && source.DottedName(value) != "" {
			outer.labels[outer.spelling(value)] = role
		}
	}
	for _, parameter := range function.Parameters() {
		if given := code.ArgumentsFor(site.Node, parameter); len(given) > 0 && parameter.Name().Kind == tsgo.KindIdentifier {
			label(given[0], inner.role(parameter.Name()))
		}
	}
	for property := range outer.properties(code.ArgumentsOf(site.Node)) {
		role, _ := c.named([]string{source.NameOf(property)})
		label(source.Unwrap(code.PropertyValue(property)), cmp.Or(role, inner.labels[code.Words(source.NameOf(property))]))
	}
	return outer
}

// spelling is the same for a value and for the variables that merely hold it.
func (f *frame) spelling(node *tsgo.Node) string {
	if value := f.file.Value(node); value.Kind == tsgo.KindPropertyAccessExpression || value.Kind == tsgo.KindIdentifier {
		node = value
	}
	return code.Words(source.DottedName(node))
}

// role returns the role of the principal that an expression names, or "".
func (f *frame) role(node *tsgo.Node) string { return f.roleOfMember(node, nil, 0) }

// roleOfMember is role for what the members in path lead to from node.
func (f *frame) roleOfMember(node *tsgo.Node, path []string, depth int) string {
	const maxDepth = 24
	if node = code.Bare(node); node == nil || depth > maxDepth {
		return ""
	}
	if len(f.labels) > 0 {
		if role := f.labels[f.spelling(node)+code.Words(strings.Join(path, "."))]; role != "" {
			return role
		}
	}
	if inner := unconverted(node); inner != nil {
		return f.roleOfMember(inner, path, depth+1)
	}
	if object, name, ok := source.Member(node); ok {
		return f.roleOfMember(object, slices.Concat([]string{name}, path), depth+1)
	}
	if node.Kind == tsgo.KindIdentifier {
		return f.roleOfVariable(node, path, depth+1)
	}
	if len(path) > 0 {
		if role := f.roleOfMember(code.Property(node, path[0]), path[1:], depth+1); role != "" {
			return role
		}
	}
	role, _ := f.named(path)
	return role
}

// unconverted returns x for `String(x)`, `x.toString()`, `x.toLowerCase()` and `x ?? null`.
func unconverted(node *tsgo.Node) *tsgo.Node {
	if code.IsFallback(node) && isWrittenOut(node.Right()) {
		return node.Left()
	}
	if node.Kind != tsgo.KindCallExpression {
		return nil
	}
	if name := source.DottedName(node); len(node.Arguments()) == 1 && (name == "String" || name == "Number" || strings.HasPrefix(name, "normali")) {
		return node.Arguments()[0]
	}
	if object, method, ok := source.Member(node.Expression()); ok && slices.Contains([]string{"toString", "toLowerCase", "toHexString", "trim"}, method) {
		return object
	}
	return nil
}

func (f *frame) roleOfVariable(identifier *tsgo.Node, path []string, depth int) string {
	own, _ := f.named(slices.Concat([]string{identifier.Text()}, path))
	declaration := f.file.File.Declaration(identifier)
	if declaration == nil {
		return own
	}
	whole, keys := code.Destructured(declaration)
	path = slices.Concat(keys, path)
	if whole.Kind == tsgo.KindParameter && whole.Parent == f.function {
		// What a guard compares is what it was given, whatever it calls its parameters.
		if at := code.IndexOf(whole); at >= 0 && at < len(f.arguments) {
			if given := f.caller.roleOfMember(f.arguments[at], path, depth); given != "" {
				return given
			}
			return own
		}
		return ""
	}
	held, _ := f.named(path)
	if values := f.file.Values(declaration); len(values) == 1 {
		held = f.roleOfMember(values[0], path, depth)
	}
	if f.caller != nil {
		return cmp.Or(held, own)
	}
	if own != "" && held != "" && own != held {
		f.aliases[held] = own
	}
	return cmp.Or(own, held)
}

// named reads a role from the end of a chain of names. isKey says that the chain ends in an id, an email or a party.
func (l *oracleLexicon) named(path []string) (role string, isKey bool) {
	for _, name := range slices.Backward(path) {
		words := strings.Fields(code.Words(name))
		for len(words) > 0 && (l.Keys.Match(words[len(words)-1]) || l.Parties.Match(words[len(words)-1])) {
			words, isKey = words[:len(words)-1], true
		}
		if len(words) == 0 {
			continue
		}
		stem := strings.Join(words, "_")
		if at := slices.IndexFunc(l.order, func(role string) bool { return l.Roles[role].Match(stem) }); at >= 0 && !l.predicates.Match(stem) {
			return l.order[at], isKey
		}
		break
	}
	return "", false
}

// identifies tells a principal's id from a bare word such as the `referrer` header.
func (f *frame) identifies(value *tsgo.Node, key string) bool {
	return slices.ContainsFunc([]string{source.DottedName(value), key}, func(name string) bool {
		words := strings.Fields(code.Words(name))
		return len(words) > 1 && (f.Keys.Match(words[len(words)-1]) || f.Parties.Match(words[len(words)-1]))
	})
}

func (f *frame) isComparedWithPrincipal(node *tsgo.Node) bool {
	left, right, _, ok := code.Comparison(source.Parent(node))
	return ok && f.role(left) != "" && f.role(right) != ""
}

// properties yields the keys of the object literals in some arguments, also of those that variables hold.
func (f *frame) properties(arguments []*tsgo.Node) iter.Seq[*tsgo.Node] {
	return func(yield func(*tsgo.Node) bool) {
		seen := map[*tsgo.Node]bool{}
		for queue := slices.Clone(arguments); len(queue) > 0; queue = queue[1:] {
			node := source.Unwrap(queue[0])
			if seen[node] {
				continue
			}
			switch seen[node] = true; node.Kind {
			case tsgo.KindIdentifier:
				queue = append(queue, f.file.Values(f.file.File.Declaration(node))...)
			case tsgo.KindArrayLiteralExpression:
				queue = append(queue, node.Elements()...)
			case tsgo.KindObjectLiteralExpression:
				for _, property := range node.Properties() {
					if queue = append(queue, source.Unwrap(code.PropertyValue(property))); code.IsProperty(property) && !yield(property) {
						return
					}
				}
			default:
			}
		}
	}
}
