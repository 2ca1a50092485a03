package pinned

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"prevent/engine/plumbing/atomicfile"
	"prevent/engine/plumbing/textfile"
)

// FileName is the name of a cell's record inside its folder.
const FileName = "canonical.json"

// Load reads every cell at or below dir, sorted by id. A dir that does not
// exist holds no cells.
func Load(fsys fs.FS, dir string) ([]Cell, error) {
	var cells []Cell
	seen := map[string]string{}
	err := fs.WalkDir(fsys, dir, func(name string, _ fs.DirEntry, err error) error {
		if name == dir && errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil || path.Base(name) != FileName {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			return err
		}
		cell, err := Parse(name, data)
		if err != nil {
			return err
		}
		if other, taken := seen[cell.ID]; taken {
			return fmt.Errorf("%s:%d: id %q is also that of %s", name, lineOfKey(data, "id"), cell.ID, other)
		}
		seen[cell.ID] = name
		cells = append(cells, cell)
		return nil
	})
	slices.SortFunc(cells, func(a, b Cell) int { return strings.Compare(a.ID, b.ID) })
	return cells, err
}

// Parse decodes and checks one record. Errors start with name and a line.
func Parse(name string, data []byte) (Cell, error) {
	data = []byte(textfile.Decode(data))
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	var cell Cell
	if err := decoder.Decode(&cell); err != nil {
		line, problem := explain(data, err)
		return Cell{}, fmt.Errorf("%s:%d: %s", name, line, problem)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return Cell{}, fmt.Errorf("%s:%d: text after the cell", name, textfile.LineAt(data, int(decoder.InputOffset())))
	}
	if err := cell.fault(); err != nil {
		return Cell{}, fmt.Errorf("%s:%d: %w", name, lineOfKey(data, err.key), err)
	}
	cell.Version = Version
	return cell, nil
}

// Write stores the cell as dir/ID/canonical.json, replacing an earlier record.
func Write(dir string, cell Cell) error {
	cell.Version = Version
	name := filepath.Join(dir, cell.ID, FileName)
	if err := cell.fault(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(cell); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return atomicfile.Write(name, out.Bytes(), 0o644)
}

// explain places a decoding error and words it without Go's type names.
func explain(data []byte, err error) (line int, problem string) {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return textfile.LineAt(data, int(syntax.Offset)), syntax.Error()
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return textfile.LineAt(data, int(mistyped.Offset)), wanted(mistyped)
	}
	if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return lineOfKey(data, strings.Trim(quoted, `"`)), "unknown key " + quoted
	}
	return textfile.LineAt(data, len(data)), "the file ends before the cell does"
}

func wanted(mistyped *json.UnmarshalTypeError) string {
	switch key := mistyped.Field; {
	case key == "":
		return "a cell is a JSON object"
	case key == "cwe":
		return `"cwe" must be a list of numbers, such as [79]`
	case strings.HasPrefix(key, "also"):
		return `"also" must be a list such as [{"file": "a.ts", "line": 7}]`
	case mistyped.Type.Kind() == reflect.Int:
		return fmt.Sprintf("%q must be a whole number", key)
	default:
		return fmt.Sprintf("%q must be a string", key)
	}
}

// lineOfKey returns the first line that names key, or 1.
func lineOfKey(data []byte, key string) int {
	return textfile.LineAt(data, bytes.Index(data, []byte(`"`+key+`"`)))
}
