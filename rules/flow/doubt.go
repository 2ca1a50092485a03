package flow

import (
	"slices"
	"strings"

	"prevent/engine/code"
	"prevent/engine/contract"
)

// reason words a doubt, with $X for the code at its place.
type reason string

const (
	guessedSource reason = "$X may not be outside data"
	guessedSink   reason = "$X may be a harmless call of the same name"
	unknownCall   reason = "the value passes through $X, whose effect on it is not known"
	unknownCheck  reason = "$X may reject a dangerous value"
	unknownText   reason = "the text around the value in $X may make it harmless"
	partlyChecked reason = "$X checks a part of the value"
	unknownSchema reason = "the schema or type at $X may reject a dangerous value"
	unparsed      reason = "$X applies a schema that makes the value safe, but may return it unparsed"
	notShownSafe  reason = "nothing shows that $X is safe"
	wrongPlace    reason = "$X was checked or escaped, but not for this place"
	adminsOnly    reason = "only an administrator gets past $X, and may be meant to choose this"
	tooManyFields reason = "the fields of $X are too many to tell apart"
)

// cause is what casts a doubt, and where.
type cause struct {
	reason reason
	at     code.Ref
	// makesNote lowers the finding to a note.
	makesNote bool
	// asked is the field that a schema could not be read for.
	asked code.Fields
}

// cause is nil in the rough pass, which reports nothing.
func (r ref) cause(why reason) *cause {
	if r.rough {
		return nil
	}
	return &cause{reason: why, at: r.Ref}
}

func (c *cause) as(why reason) *cause {
	if c == nil {
		return nil
	}
	return &cause{reason: why, at: c.at}
}

// reasonOf is the entry's own wording of its doubt, or else the usual one.
func reasonOf(u *code.Use, usual reason) reason {
	if u.Doubt == "" {
		return usual
	}
	return reason(u.Doubt)
}

// doubting is the effect of something at r that no rule understands.
func (r ref) doubting(why reason) effect { return effect{doubts: code.AllRules, why: r.cause(why)} }

// blaming names r as the cause of the doubts in e, unless they have one.
func (r ref) blaming(why reason, e effect) effect {
	if e.why == nil && e.doubts&^e.clears != 0 {
		e.why = r.cause(why)
	}
	return e
}

// doubts is a list of causes, the latest first, each with the rules that it concerns.
type doubts struct {
	*cause
	rules   code.Mask
	earlier *doubts
}

const maxDoubts = 4

func (t *taint) doubt(rules code.Mask, why *cause) {
	t.sure &^= rules
	count := 0
	for d := t.doubts; d != nil && why != nil; d = d.earlier {
		if count++; d.at.Node == why.at.Node && rules&^d.rules == 0 && (d.makesNote || !why.makesNote) || count > 4*maxDoubts {
			return
		}
	}
	if rules &= t.live; rules != 0 && why != nil {
		t.doubts = &doubts{why, rules, t.doubts}
	}
}

// makeNote reports whether a doubt about a rule leaves too little for a warning.
func (d *doubts) makeNote(rule code.Mask) bool { return d.noted()&rule != 0 }

// noted returns the rules for which only a note is left.
func (d *doubts) noted() (rules code.Mask) {
	for ; d != nil; d = d.earlier {
		if d.makesNote || d.reason == adminsOnly {
			rules |= d.rules
		}
	}
	return rules
}

// list words the first doubts that concern a rule, in the order of the flow.
func (d *doubts) list(rule code.Mask) (list []contract.Doubt) {
	for ; d != nil; d = d.earlier {
		doubt := contract.Doubt{Reason: strings.ReplaceAll(string(d.reason), "$X", d.at.Text()), File: d.at.File.Path, Line: d.at.Line()}
		if d.rules&rule != 0 && !slices.Contains(list, doubt) {
			list = append(list, doubt)
		}
	}
	slices.Reverse(list)
	return list[:min(len(list), maxDoubts)]
}
