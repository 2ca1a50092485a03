package code

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// UnknownText stands for a value in the text that `after` and `syntax` see.
const UnknownText = "${}"

// Piece is a part of a string that is being built: a value, or else text.
type Piece struct {
	Value Ref
	Text  string
}

func (u *Unit) Pieces(node *tsgo.Node) []Piece { return u.appendPieces(nil, node) }

func (u *Unit) appendPieces(pieces []Piece, node *tsgo.Node) []Piece {
	switch node = source.Unwrap(node); {
	case node.Operator() == tsgo.KindPlusToken && node.Kind == tsgo.KindBinaryExpression:
		return u.appendPieces(u.appendPieces(pieces, node.Left()), node.Right())
	case node.Kind == tsgo.KindTemplateExpression:
		pieces = append(pieces, Piece{Text: u.literalText(node.Head())})
		for _, span := range node.Spans() {
			pieces = append(pieces, Piece{Value: u.Ref(span.Expression(), "")}, Piece{Text: u.literalText(span.Literal())})
		}
		return pieces
	}
	return append(pieces, Piece{Value: u.Ref(node, "")})
}

// Fold returns as much of a string as is known, with UnknownText for the rest.
func (r Ref) Fold() string {
	var text folder
	text.write(Piece{Value: r}, 0)
	return text.String()
}

// folder writes out the pieces of a string, within limits.
type folder struct {
	strings.Builder
	values int
}

func (f *folder) write(p Piece, depth int) {
	const maxDepth, maxValues, maxLength = 16, 1000, 1 << 16
	if p.Value.Unit == nil {
		f.WriteString(p.Text)
		return
	}
	var pieces []Piece
	if f.values++; depth < maxDepth && f.values <= maxValues && f.Len() <= maxLength {
		pieces = p.Value.madeOf()
	}
	if pieces == nil {
		f.WriteString(UnknownText)
	}
	for _, piece := range pieces {
		f.write(piece, depth+1)
	}
}

// madeOf returns the pieces of a string, or nil where it is not plain how it is built.
func (r Ref) madeOf() []Piece {
	for alias := range r.Aliases(false) {
		if r = alias; r.Node.Kind == tsgo.KindIdentifier && r.Fields == "" && r.File.Declaration(r.Node) != nil && len(r.File.Writes(r.File.Declaration(r.Node))) > 0 {
			if pieces := r.appended(); len(pieces) > 1 {
				return pieces
			}
		}
	}
	switch node := r.Node; {
	case node == nil || r.IsModule:
	case r.Fields == ".source":
		if expression, _, ok := r.With("").Regex(); ok {
			return []Piece{{Text: expression}}
		}
	case r.Fields != "":
	case isText(node), node.Kind == tsgo.KindNumericLiteral:
		return []Piece{{Text: r.literalText(node)}}
	case node.Kind == tsgo.KindArrayLiteralExpression: // a command's words
		return append(r.Joined(node.Elements(), Piece{Text: " "}), Piece{Text: " "})
	case node.Kind == tsgo.KindTemplateExpression, node.Kind == tsgo.KindBinaryExpression && node.Operator() == tsgo.KindPlusToken:
		return r.Pieces(node)
	case IsRaw(node):
		return r.Pieces(node.Template())
	case node.Kind == tsgo.KindCallExpression:
		return r.madeByCall()
	}
	return nil
}

// appended returns the value that a variable was last given, and what `+=` has added before this use of it.
func (r Ref) appended() []Piece {
	first := r.Step()
	pieces := []Piece{{Value: first}}
	for _, w := range r.Index().Writes[r.File.Declaration(r.Node)] {
		if first.Node != nil && w.Kind == Appends && w.Fields == "" && first.Node.End() <= w.Node.Pos() && w.Node.End() <= r.Node.Pos() {
			pieces = append(pieces, Piece{Value: r.Ref(w.Value, "")})
		}
	}
	return pieces
}

func (r Ref) madeByCall() []Piece {
	switch receiver, method := MethodOf(r.Node); {
	case receiver == nil:
	case method == "concat":
		return r.Joined(append([]*tsgo.Node{receiver}, r.Node.Arguments()...), Piece{})
	case method == "join" && len(r.Node.Arguments()) == 1:
		if list := r.Ref(receiver, "").Resolved(false); list.Node != nil && list.Fields == "" && list.Node.Kind == tsgo.KindArrayLiteralExpression && len(list.Index().Writes[source.Parent(list.Node)]) == 0 {
			return list.Joined(list.Node.Elements(), Piece{Value: r.Ref(r.Node.Arguments()[0], "")})
		}
	}
	return nil
}

// Joined returns the pieces of some values with a separator between them.
func (u *Unit) Joined(values []*tsgo.Node, separator Piece) (pieces []Piece) {
	for i, value := range values {
		if i > 0 {
			pieces = append(pieces, separator)
		}
		pieces = append(pieces, Piece{Value: u.Ref(value, "")})
	}
	return pieces
}

// IsRaw holds for a template that is tagged with String.raw.
func IsRaw(node *tsgo.Node) bool {
	return node.Kind == tsgo.KindTaggedTemplateExpression && source.DottedName(node.Tag()) == "String.raw"
}

// literalText returns the value of a literal or of a part of a template, or under String.raw its spelling.
func (u *Unit) literalText(literal *tsgo.Node) string {
	holder := literal.Parent
	for holder.Kind == tsgo.KindTemplateSpan || holder.Kind == tsgo.KindTemplateExpression {
		holder = holder.Parent
	}
	if !IsRaw(holder) || literal.Kind == tsgo.KindStringLiteral || literal.Kind == tsgo.KindNumericLiteral {
		return literal.Text()
	}
	written := u.File.TextOf(literal)
	return strings.TrimSuffix(strings.TrimSuffix(written[min(1, len(written)):], "`"), "${")
}

// Regex reads r itself as a regular expression: a literal, or a call of RegExp, whose unknown parts are UnknownText.
func (r Ref) Regex() (expression, flags string, ok bool) {
	switch node := r.Node; {
	case node == nil || r.Fields != "":
	case node.Kind == tsgo.KindRegularExpressionLiteral:
		end := strings.LastIndexByte(node.Text(), '/')
		return node.Text()[1:max(end, 1)], node.Text()[end+1:], end > 0
	case IsCall(node) && !IsElement(node) && LastName(source.DottedName(node.Expression())) == "RegExp" && len(node.Arguments()) > 0:
		if len(node.Arguments()) > 1 {
			flags = r.Ref(node.Arguments()[1], "").Fold()
		}
		return r.Ref(node.Arguments()[0], "").Fold(), flags, true
	}
	return "", "", false
}

// FoldAll folds each piece, and keeps the two ends of a long one.
func FoldAll(pieces []Piece) []string {
	const maxEnd = 1000
	texts := make([]string, len(pieces))
	for i, p := range pieces {
		if texts[i] = p.Text; p.Value.Node != nil {
			texts[i] = p.Value.Fold()
		}
		if text := texts[i]; len(text) > 2*maxEnd {
			texts[i] = text[:maxEnd] + text[len(text)-maxEnd:]
		}
	}
	return texts
}

// StringAround returns the whole of the template or the sum that node is a piece of, or else node.
func StringAround(node *tsgo.Node) *tsgo.Node {
	for {
		parent := source.Parent(node)
		if parent.Kind != tsgo.KindTemplateSpan && parent.Kind != tsgo.KindTemplateExpression && parent.Operator() != tsgo.KindPlusToken {
			return node
		}
		node = parent
	}
}
