package source

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode"

	tsgo "github.com/microsoft/typescript-go/prevent"
)

// Hash returns a short, stable digest of its parts.
func Hash(parts ...string) string { return Digest(parts...)[:10] }

// Digest is Hash at a length that nobody can make two texts share.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])
}

// FunctionName names the function around node as a person would: "save",
// "Store.save", "POST" for `const POST = wrap(() => …)`, or "post /users" for a
// route's handler. A callback takes the name of what holds it; the top level is "".
func FunctionName(node *tsgo.Node) string {
	if node == nil {
		return ""
	}
	name := ""
	for function := EnclosingFunction(node); function != nil; function = EnclosingFunction(function) {
		if own := OwnName(function); own != "" {
			// The outermost name wins: inner ones are locals, and may be renamed freely.
			name = own
			if isImmediatelyCalled(EnclosingFunction(function)) {
				break
			}
		}
	}
	return name
}

// isImmediatelyCalled recognises the wrapper that older modules put around all their code.
func isImmediatelyCalled(function *tsgo.Node) bool {
	if function == nil {
		return false
	}
	parent := Parent(function)
	return parent.Kind == tsgo.KindCallExpression && Unwrap(parent.Expression()) == function ||
		parent.Kind == tsgo.KindPropertyAccessExpression
}

// OwnName returns the name that a function has or is given where it stands, or "".
func OwnName(function *tsgo.Node) string {
	name := NameOf(function)
	if function.Kind == tsgo.KindConstructor {
		name = "constructor"
	}
	holder := function
	for name == "" {
		holder = Parent(holder)
		switch holder.Kind {
		case tsgo.KindVariableDeclaration, tsgo.KindPropertyAssignment, tsgo.KindPropertyDeclaration:
			if name = NameOf(holder); name == "" {
				return ""
			}
		case tsgo.KindBinaryExpression:
			return DottedName(holder.Left())
		case tsgo.KindExportAssignment:
			return "default"
		case tsgo.KindCallExpression:
			if route := routeName(holder); route != "" {
				return route
			}
		case tsgo.KindPropertyAccessExpression: // a chain of builders
		default:
			if function.ModifierFlags()&tsgo.ModifierFlagsDefault != 0 {
				return "default"
			}
			return ""
		}
	}
	if class := holder.Parent; tsgo.IsClass(class) && NameOf(class) != "" {
		return NameOf(class) + "." + name
	}
	return name
}

func routeName(call *tsgo.Node) string {
	_, method, ok := Member(call.Expression())
	if !ok || len(call.Arguments()) < 2 {
		return ""
	}
	if route, ok := StringValue(call.Arguments()[0]); ok && strings.HasPrefix(route, "/") {
		return method + " " + HideSecretSegments(route)
	}
	return ""
}

// HideSecretSegments elides the parts of a route's path that look like a token.
// Names of routes are stored, and a webhook's path may be its secret.
func HideSecretSegments(route string) string {
	segments := strings.Split(route, "/")
	for i, segment := range segments {
		if len(segment) >= 16 && strings.ContainsFunc(segment, unicode.IsDigit) {
			segments[i] = "…"
		}
	}
	return strings.Join(segments, "/")
}

// Normal returns node's code without what honest work changes: layout,
// comments, quotes, parentheses, types and the names of local variables.
// Ratchet entries store its hash, so what it returns must never change.
func (f *File) Normal(node *tsgo.Node) string {
	var (
		out    strings.Builder
		locals []*tsgo.Node
		write  func(*tsgo.Node) bool
	)
	write = func(node *tsgo.Node) bool {
		switch node = Unwrap(node); node.Kind {
		case tsgo.KindIdentifier:
			out.WriteString(f.normalName(node, &locals))
		case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral,
			tsgo.KindTemplateHead, tsgo.KindTemplateMiddle, tsgo.KindTemplateTail:
			out.WriteString(strconv.Quote(node.Text()))
		case tsgo.KindNumericLiteral, tsgo.KindBigIntLiteral, tsgo.KindRegularExpressionLiteral, tsgo.KindPrivateIdentifier:
			out.WriteString(node.Text())
		case tsgo.KindJsxText:
			out.WriteString(strings.Join(strings.Fields(f.TextOf(node)), " "))
			return false
		case tsgo.KindShorthandPropertyAssignment:
			out.WriteString("PropertyAssignment(" + NameOf(node) + " " + f.normalName(node.Name(), &locals) + " )")
		default:
			if tsgo.IsType(node) {
				return false
			}
			out.WriteString(normalKind(node) + "(")
			if node.Kind == tsgo.KindBindingElement && node.PropertyName() == nil && node.Parent.Kind == tsgo.KindObjectBindingPattern &&
				!node.IsRest() {
				out.WriteString(NameOf(node) + " ") // `{a}` is `{a: a}`
			}
			node.ForEachChild(write)
			out.WriteByte(')')
		}
		out.WriteByte(' ')
		return false
	}
	write(node)
	return out.String()
}

func normalKind(node *tsgo.Node) string {
	kind := node.Kind
	switch kind {
	case tsgo.KindPrefixUnaryExpression, tsgo.KindPostfixUnaryExpression:
		kind = node.Operator()
	default:
	}
	return strings.TrimPrefix(kind.String(), "Kind")
}

// normalName numbers variables in the order of their first use, and names an import by what it imports.
func (f *File) normalName(identifier *tsgo.Node, locals *[]*tsgo.Node) string {
	if tsgo.IsPropertyName(identifier) {
		return identifier.Text()
	}
	declaration := f.Declaration(identifier)
	if declaration == nil {
		return identifier.Text()
	}
	if origin, ok := f.Origin(identifier); ok {
		return cmp.Or(origin.Name, "module")
	}
	if !slices.Contains(*locals, declaration) {
		*locals = append(*locals, declaration)
	}
	return "$" + strconv.Itoa(slices.Index(*locals, declaration))
}

// Identify returns what identifies the text from start to end across edits: the
// name of its function, and a hash of its normalised code. node is the syntax
// that the text stands for, or nil.
func (f *File) Identify(node *tsgo.Node, start, end int) (function, code string) {
	if node != nil {
		return FunctionName(node), Hash(f.Normal(node))
	}
	return FunctionName(f.NodeAt(start, end)), Hash(strings.Join(strings.Fields(f.Text[start:end]), ""))
}

// IdentifyLine is Identify for a finding that gives only its line.
func (f *File) IdentifyLine(line int) (function, code string) {
	start, end := f.LineSpan(line)
	if !f.IsCode() {
		return f.Identify(nil, start, end)
	}
	start = min(tsgo.SkipTrivia(f.Text, start), end)
	var tokens []string
	scanner := tsgo.NewScanner(f.Text[start:end])
	for token := scanner.Scan(); token != tsgo.KindEndOfFile; token = scanner.Scan() {
		if token != tsgo.KindSemicolonToken && token != tsgo.KindCommaToken {
			tokens = append(tokens, strings.Trim(scanner.TokenText(), `"'`))
		}
	}
	return FunctionName(f.NodeAt(start, start)), Hash(tokens...)
}

// Operands says, without their names, where the variables in node come from:
// a parameter's position, or the property or call that a local is set from.
// It tells `eval(a)` from `eval(b)`, which have the same Normal.
func (f *File) Operands(node *tsgo.Node) string {
	var origins []string
	Walk(node, func(node *tsgo.Node) bool {
		if node.Kind == tsgo.KindIdentifier && !tsgo.IsPropertyName(node) {
			if _, imported := f.Origin(node); !imported {
				origins = append(origins, operand(f.Declaration(node)))
			}
		}
		return !tsgo.IsType(node)
	})
	return strings.Join(origins, ",")
}

func operand(declaration *tsgo.Node) string {
	switch {
	case declaration == nil:
		return ""
	case declaration.Kind == tsgo.KindParameter:
		return strconv.Itoa(slices.Index(declaration.Parent.Parameters(), declaration))
	case declaration.Kind == tsgo.KindBindingElement && declaration.Parent.Kind == tsgo.KindObjectBindingPattern &&
		!declaration.IsRest():
		return KeyOf(declaration)
	case declaration.Kind == tsgo.KindVariableDeclaration && declaration.Initializer() != nil:
		name := DottedName(declaration.Initializer())
		if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
			return name[dot+1:]
		}
	}
	return ""
}
