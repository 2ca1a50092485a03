package tsgo

// These change a tree, and so are only for one that nothing else has seen yet.

// Move gives the node another place in the text.
func (n *Node) Move(pos, end int) { n.pos, n.end = int32(pos), int32(end) }

// Move gives the list another start.
func (l *NodeList) Move(pos int) { l.pos = int32(pos) }

// Adopt makes an empty file the holder of other files' statements, in a text of some length.
//
//go:noinline
func (n *Node) Adopt(statements []*Node, length int) {
	file := theirs(n).AsSourceFile()
	ourList(file.Statements).Nodes = statements
	for _, statement := range statements {
		statement.Parent = n
	}
	ours(file.EndOfFileToken).Move(length, length)
	n.Move(0, length)
}
