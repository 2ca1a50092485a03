package code

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Operands is Pieces for code that is written out again: a string is its text, and a value keeps
// its parentheses. In `"n" + (a + b)` the inner sum may add numbers, and so is one value.
func (u *Unit) Operands(node *tsgo.Node) (operands []Piece) {
	isString := func(p Piece) bool { return p.Value.Node == nil || isText(p.Value.Node) }
	end := 0
	for _, piece := range u.Pieces(node) {
		if value := piece.Value.Node; isString(piece) {
			text, _ := source.StringValue(value)
			operands = append(operands, Piece{Text: piece.Text + text})
		} else if value.Pos() >= end {
			for value.Parent != source.Parent(value) ||
				value.Parent.Operator() == tsgo.KindPlusToken && value.Parent.Left() == value && !slices.ContainsFunc(u.Pieces(value.Parent.Right()), isString) {
				value = value.Parent
			}
			operands, end = append(operands, Piece{Value: u.Ref(value, "")}), value.End()
		}
	}
	return operands
}
