package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/code"
	"prevent/engine/contract"
	"prevent/engine/source"
)

// placed splits a hit by where its rules' findings stand. Behind a wrapper that only
// hands a text on, that is where the text is built, since that is what needs mending.
func (h hit) placed(atSink *taint) []hit {
	moved := h
	if moved.live &= h.site.atCall; moved.live != 0 && h.handed != nil && atSink.isParameter && h.value.isHandedOn() {
		moved.text = &splice{at: *h.handed}
		if h.live &^= moved.live; h.live == 0 {
			return []hit{moved}
		}
		return append(h.placed(atSink), moved)
	}
	moved.text, moved.live = h.splice, h.live&h.site.atText
	if h.splice != nil && atSink.isParameter && !atSink.changed && h.splice.isPhrase() {
		moved.live |= h.live & h.site.unproven.Rules
	}
	if h.splice != nil && h.isOpaque && source.EnclosingFunction(h.splice.at.Node) != source.EnclosingFunction(h.site.Node) && h.splice.isInPath() {
		moved.live = h.live // a helper that makes a path serves many sinks
	}
	if h.splice == nil || moved.live == 0 || h.onlyJoins() {
		return []hit{h}
	}
	if h.live &^= moved.live; h.live == 0 {
		return []hit{moved}
	}
	return []hit{h, moved}
}

// onlyJoins holds for a string such as `${column} ${direction}` beside its sink. Only the sink shows what the value becomes.
func (h *hit) onlyJoins() bool {
	return h.splice.isPhrase() && strings.TrimSpace(strings.ReplaceAll(h.splice.before, code.UnknownText, "")) == "" &&
		source.EnclosingFunction(h.splice.at.Node) == source.EnclosingFunction(h.site.Node)
}

// isHandedOn holds for a value that its function takes whole from elsewhere, and does not build field by field.
func (r ref) isHandedOn() bool {
	value := r.resolved(true)
	return value.Node.Kind != tsgo.KindObjectLiteralExpression || slices.ContainsFunc(value.Node.Properties(), code.IsSpread)
}

// place returns the node that the hit's finding is about.
func (h *hit) place() code.Ref {
	if h.text != nil {
		return h.text.at.Ref(code.StringAround(h.text.at.Node), "")
	}
	return h.atSink()
}

// group is the same for the hits that make one finding. A function that builds text of many unproven values needs one look.
func (h *hit) group() *tsgo.Node {
	if h.text == nil {
		return h.site.Node
	}
	if function := source.EnclosingFunction(h.text.at.Node); function != nil && h.isOpaque && h.text.at.Unit != h.site.Unit {
		return function
	}
	return h.place().Node
}

// atSink returns the value, which is where a reader looks, unless it was written elsewhere.
func (h *hit) atSink() code.Ref {
	if h.value.Unit != h.site.Unit || !h.site.Node.Holds(h.value.Node) {
		return h.site.Ref
	}
	return h.value.Ref
}

func (h *hit) match(rule int, bit code.Mask, first *hit) Match {
	captures := map[string]string{"SOURCE": h.origin.Text()}
	for _, c := range h.sink.Captures {
		if _, known := captures[c.Name]; !known {
			captures[c.Name] = c.Value.Text()
		}
	}
	at, end := first.place(), &trail{before: h.trail, unit: h.site.Unit, node: h.atSink().Node, verb: "sink:", named: h.site.Node}
	marked := at.Node
	if first.text != nil && first.text.at.Line() != at.Line() {
		marked = first.text.at.Node
	}
	var sink code.Ref
	if first.text != nil {
		sink = h.atSink()
	}
	return Match{
		Rule: rule, File: at.File, Node: at.Node, Marked: marked, Sink: sink, Captures: captures, Trace: end.steps(),
		Start: contract.Start{File: h.origin.File.Path, Function: source.FunctionName(h.origin.Node)},
		Weak:  h.sure&bit == 0, Unproven: h.isOpaque, IsNote: h.doubts.makeNote(bit), Doubts: h.doubts.list(bit),
	}
}

// isTextSink holds for a string that some rule takes for a sink by its text alone.
func (r ref) isTextSink(node *tsgo.Node) bool {
	if node.Kind != tsgo.KindTemplateExpression && (node.Kind != tsgo.KindBinaryExpression || node.Operator() != tsgo.KindPlusToken) ||
		code.StringAround(node) != node || node.Parent.Kind == tsgo.KindTaggedTemplateExpression {
		return false
	}
	for _, sink := range r.sinks.Others {
		if sink.Text != nil && r.ref(node, "").isText(sink.Entry) {
			return true
		}
	}
	return false
}

func (r ref) isText(sink *code.Entry) bool {
	var text strings.Builder
	for _, piece := range r.Pieces(r.Node) {
		literal, isLiteral := source.StringValue(piece.Value.Node)
		if text.WriteString(piece.Text + literal); piece.Value.Node != nil && !isLiteral {
			text.WriteString(code.UnknownText)
		}
	}
	return strings.ContainsAny(text.String(), " /") && sink.Text.Matches(text.String()) && sink.Covers(r.Unit) &&
		!sink.Excepts(r.Unit.Ref(source.Parent(r.Node), ""))
}
