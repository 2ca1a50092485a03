package contract

// Fix mends a finding by edits to the finding's file.
type Fix struct {
	Title string `json:"title"`
	// Edits are in order and apart, and all refer to the text before any of them.
	Edits []Edit `json:"edits"`
}

// Edit puts Text, whose lines end in LF, in place of a span that is counted as a Finding's is.
type Edit struct {
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Text      string `json:"text"`
}
