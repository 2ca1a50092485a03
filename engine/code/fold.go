package code

import (
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// unknownText stands for a value in the text that `after` and `syntax` see.
const UnknownText = "${}"

// piece is a part of a string that is being built: a value, or else text.
type Piece struct {
	Value Ref
	Text  string
}

func (u *Unit) Pieces(node *tsgo.Node) []Piece { return u.appendPieces(nil, node) }

func (u *Unit) appendPieces(pieces []Piece, node *tsgo.Node) []Piece {
	switch node = source.Unwrap(node); {
	case node.Operator() == tsgo.KindPlusToken && node.Kind == tsgo.KindBinaryExpression:
		left, right := node.Left(), node.Right()
		return u.appendPieces(u.appendPieces(pieces, left), right)
	case node.Kind == tsgo.KindTemplateExpression:
		pieces = append(pieces, Piece{Text: node.Head().Text()})
		for _, span := range node.Spans() {
			pieces = append(pieces, Piece{Value: u.Ref(span.Expression(), "")}, Piece{Text: span.Literal().Text()})
		}
		return pieces
	}
	return append(pieces, Piece{Value: u.Ref(node, "")})
}

// Fold returns as much of a string as is known, with unknownText for the rest.
func (r Ref) Fold() string { return r.foldWithin(4) }

func (r Ref) foldWithin(depth int) string {
	r = r.Resolved(false)
	if r.Node == nil || r.Fields != "" || r.IsModule || depth == 0 {
		return UnknownText
	}
	if text, ok := source.StringValue(r.Node); ok {
		return text
	}
	var pieces []Piece
	switch {
	case r.Node.Kind == tsgo.KindArrayLiteralExpression:
		for _, element := range r.Node.Elements() {
			pieces = append(pieces, Piece{Value: r.Ref(element, "")}, Piece{Text: " "})
		}
	case r.Node.Kind == tsgo.KindTemplateExpression, r.Node.Kind == tsgo.KindBinaryExpression && r.Node.Operator() == tsgo.KindPlusToken:
		pieces = r.Pieces(r.Node)
	default:
		return UnknownText
	}
	return strings.Join(FoldAll(pieces, depth-1), "")
}

func FoldAll(pieces []Piece, depth int) []string {
	const maxLength = 2000
	texts := make([]string, len(pieces))
	for i, p := range pieces {
		if texts[i] = p.Text; p.Value.Node != nil {
			texts[i] = p.Value.foldWithin(depth)
		}
		texts[i] = texts[i][:min(len(texts[i]), maxLength)]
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
