// Package anchor finds a function again after it was edited, renamed or moved.
//
// An anchor is the function's name and a sample of its marks: 16-bit hashes of
// the properties, imports, globals and strings that it uses. Layout and the
// names of locals leave no mark. Anchors are stored, so what makes a mark must
// never change.
package anchor

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	tsgo "github.com/microsoft/typescript-go/prevent"

	"prevent/engine/source"
)

// Anchor is what is stored of a unit.
type Anchor struct {
	// Function is the unit's name; it is empty for the top level of a file.
	Function string `json:"function"`
	// Marks holds up to maxMarks marks, as four hex digits each.
	Marks string `json:"marks"`
	// Unlike names the other functions of the file that were as alike, and so are not this one renamed.
	Unlike []string `json:"unlike,omitempty"`

	decoded []mark
}

// Encode returns the anchor as an entry holds it.
func (a Anchor) Encode() []byte {
	// Only invalid UTF-8 in a function's name can fail, and the entry then does without.
	data, _ := json.Marshal(a)
	return data
}

// Decode reads a stored anchor, and reports whether there is one that can be read.
func Decode(data []byte) (Anchor, bool) {
	var a Anchor
	err := json.Unmarshal(data, &a)
	a.decoded = a.sample()
	return a, err == nil
}

const (
	maxMarks  = 16
	maxUnlike = 8
	// fewMarks is the number below which marks alone do not tell one function from another.
	fewMarks = 4
)

type mark uint16

// To returns the anchor of a unit. Given its earlier forms as well, it prefers
// the marks that all share, so that it also finds the unit if it reverts.
func To(unit *Unit, earlier ...*Unit) Anchor {
	marks := slices.DeleteFunc(slices.Clone(unit.marks), func(m mark) bool {
		return slices.ContainsFunc(earlier, func(other *Unit) bool { return !other.has(m) })
	})
	var sample []byte
	for _, m := range marks[:min(len(marks), maxMarks)] {
		sample = binary.BigEndian.AppendUint16(sample, uint16(m))
	}
	a := Anchor{Function: unit.Name, Marks: hex.EncodeToString(sample)}
	for _, twin := range a.alikeAmong(UnitsOf(unit.File).sharing(a.sample()), false) {
		if twin.Name != unit.Name && len(a.Unlike) < maxUnlike {
			a.Unlike = append(a.Unlike, twin.Name)
		}
	}
	return a
}

// MovedTo returns the anchor for the unit that its own has become. It keeps the marks that still tell.
func (a Anchor) MovedTo(unit *Unit) Anchor {
	if kept := slices.DeleteFunc(slices.Clone(a.sample()), func(m mark) bool { return !unit.has(m) }); len(kept) >= fewMarks {
		return To(unit, &Unit{marks: kept})
	}
	return To(unit)
}

// Named returns the unit of a file that has the anchor's name, or nil. Of several, it is the most alike.
func (a Anchor) Named(file *source.File) *Unit {
	sample := a.sample()
	var best *Unit
	for _, unit := range UnitsOf(file).byName[a.Function] {
		if best == nil || unit.likeness(sample) > best.likeness(sample) {
			best = unit
		}
	}
	if best != nil && len(sample) >= fewMarks && best.likeness(sample) < 0.25 {
		return nil // another function under the old name
	}
	return best
}

// Alike returns the units of a file that may be the anchor's under another
// name or path, the most alike first. lost says that the unit is known to have
// just left its place, which lets a small one be recognised by few marks.
func (a Anchor) Alike(file *source.File, lost bool) []*Unit {
	if !a.MayBeIn(DigestOf(file)) {
		return nil
	}
	return a.alikeAmong(UnitsOf(file).All, lost)
}

// Digest is the marks of a whole file. It holds none of the file's syntax.
type Digest struct{ whole Unit }

// DigestOf returns a file's digest.
func DigestOf(file *source.File) Digest {
	if units := UnitsOf(file).All; len(units) > 0 {
		return Digest{Unit{marks: units[0].marks}}
	}
	return Digest{}
}

// MayBeIn reports whether a file has enough of the anchor's marks to hold a unit that is Alike.
func (a Anchor) MayBeIn(file Digest) bool {
	return !file.whole.lacksMoreThan(a.sample(), 2*len(a.sample())/5)
}

// sharing returns a few of the units that may have three quarters of a sample: those with its rarest marks.
func (u *Units) sharing(sample []mark) []*Unit {
	const enough = 64
	index := u.byMark()
	sample = slices.SortedStableFunc(slices.Values(sample), func(x, y mark) int { return len(index[x]) - len(index[y]) })
	var units []*Unit
	for _, m := range sample[:min(len(sample), len(sample)/4+1)] {
		units = append(units, index[m][:min(len(index[m]), enough)]...)
	}
	slices.SortStableFunc(units, func(x, y *Unit) int { return cmp.Or(x.Node.Pos()-y.Node.Pos(), y.Node.End()-x.Node.End()) })
	return slices.Compact(units)
}

func (a Anchor) alikeAmong(units []*Unit, lost bool) []*Unit {
	var alike []*Unit
	sample := a.sample()
	for _, unit := range units {
		if (unit.Name == "") != (a.Function == "") || unit.lacksMoreThan(sample, 2*len(sample)/5) || slices.Contains(a.Unlike, unit.Name) {
			continue
		}
		telling := lost || len(sample) >= fewMarks
		if unit.Name == a.Function && (telling || a.Function != "") || telling && unit.likeness(sample) >= 0.75 {
			alike = append(alike, unit)
		}
	}
	slices.SortStableFunc(alike, func(x, y *Unit) int { return a.rank(y, sample) - a.rank(x, sample) })
	return alike
}

// Fits reports whether a unit has nearly all of the anchor's marks, and they are enough to go by.
func (a Anchor) Fits(unit *Unit) bool {
	sample := a.sample()
	return len(sample) >= fewMarks && unit.likeness(sample) >= 0.85
}

func (a Anchor) rank(unit *Unit, sample []mark) int {
	rank := int(unit.likeness(sample)*100)*1000 - min(len(unit.marks), 999)
	if unit.Name == a.Function {
		rank += 1_000_000
	}
	return rank
}

func (a Anchor) sample() []mark {
	if a.decoded != nil {
		return a.decoded
	}
	// A damaged sample is a shorter one.
	data, _ := hex.DecodeString(a.Marks)
	sample := make([]mark, len(data)/2)
	for i := range sample {
		sample[i] = mark(binary.BigEndian.Uint16(data[2*i:]))
	}
	return sample
}

func (u *Unit) has(m mark) bool {
	_, found := slices.BinarySearch(u.marks, m)
	return found
}

// lacksMoreThan is the test that most files fail, so it stops as early as it can.
func (u *Unit) lacksMoreThan(sample []mark, limit int) bool {
	for _, m := range sample {
		if !u.has(m) {
			if limit--; limit < 0 {
				return true
			}
		}
	}
	return false
}

// likeness is the share of a sample that the unit has.
func (u *Unit) likeness(sample []mark) float64 {
	if len(sample) == 0 {
		return 1
	}
	count := 0
	for _, m := range sample {
		if u.has(m) {
			count++
		}
	}
	return float64(count) / float64(len(sample))
}

// measure gives each unit the marks of all that it holds, so the top level has the whole file's.
func measure(file *source.File, units *Units) {
	var marks []mark
	var visit func(*tsgo.Node) bool
	visit = func(node *tsgo.Node) bool {
		if tsgo.IsType(node) || node.Kind == tsgo.KindImportDeclaration {
			return false
		}
		start := len(marks)
		if text := markedText(file, node); text != "" {
			marks = append(marks, mark(crc32.ChecksumIEEE([]byte(text))))
		}
		node.ForEachChild(visit)
		if unit := units.byNode[node]; unit != nil {
			unit.marks = slices.Compact(slices.Sorted(slices.Values(marks[start:])))
		}
		return false
	}
	if file.Root() != nil {
		visit(file.Root())
	}
}

func markedText(file *source.File, node *tsgo.Node) string {
	switch node.Kind {
	case tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindRegularExpressionLiteral, tsgo.KindTemplateHead:
		return node.Text()
	case tsgo.KindPropertyAccessExpression, tsgo.KindPropertyAssignment, tsgo.KindShorthandPropertyAssignment, tsgo.KindJsxAttribute:
		return source.NameOf(node)
	case tsgo.KindBindingElement:
		if node.Parent.Kind == tsgo.KindObjectBindingPattern && !node.IsRest() {
			return source.KeyOf(node)
		}
	case tsgo.KindCallExpression, tsgo.KindNewExpression:
		if callee := source.Unwrap(node.Expression()); callee.Kind == tsgo.KindIdentifier {
			return OuterName(file, callee)
		}
	default:
	}
	return ""
}

// OuterName returns the name that an identifier has outside its file, as an
// import or a global, and "" for one that the file is free to rename.
func OuterName(file *source.File, identifier *tsgo.Node) string {
	if file.Declaration(identifier) == nil {
		return cmp.Or(identifier.Text(), "?") // past a syntax error, a name may be missing
	}
	origin, ok := file.Origin(identifier)
	if !ok {
		return ""
	}
	if origin.Name != "" {
		return origin.Name
	}
	name := path.Base(origin.Module)
	// Locks store names with spaces between them.
	return strings.Join(strings.Fields(strings.TrimSuffix(name, path.Ext(name))), "-")
}
