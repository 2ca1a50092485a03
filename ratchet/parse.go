package ratchet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"prevent/engine/plumbing/textfile"
)

// Parse reads a ratchet file. Its errors start with name and the line.
func Parse(name string, data []byte) ([]Entry, error) {
	data = []byte(textfile.Decode(data))
	entries, err := parse(name, data)
	if err != nil {
		if mended, isLines := withCommas(data); isLines {
			return parse(name, mended)
		}
	}
	return entries, err
}

// withCommas sets right the commas of a file with an entry to a line, which keeping both sides of a conflict leaves wrong.
func withCommas(data []byte) (mended []byte, isLines bool) {
	separator := ""
	for line := range bytes.Lines(data) {
		switch line = bytes.TrimSuffix(bytes.TrimSpace(line), []byte(",")); {
		case bytes.HasPrefix(line, []byte("{")) && bytes.HasSuffix(line, []byte("}")):
			mended, separator = append(append(mended, separator...), line...), ","
		case len(bytes.Trim(line, "[]")) > 0:
			return nil, false
		}
		mended = append(mended, '\n')
	}
	isWhole := bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) && bytes.HasSuffix(bytes.TrimSpace(data), []byte("]"))
	return slices.Concat([]byte("["), mended, []byte("]")), isWhole && separator != ""
}

func parse(name string, data []byte) ([]Entry, error) {
	// Looking for repeated keys inside every lock is costly; an entry's own are checked below.
	p := parser{data: data, decoder: jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true)), line: 1}
	entries, err := p.list()
	if err == nil {
		return entries, nil
	}
	if syntax := (*jsontext.SyntacticError)(nil); errors.As(err, &syntax) {
		p.line, err = textfile.LineAt(data, int(syntax.ByteOffset)), fmt.Errorf("not valid JSON: %w", syntax.Err)
		if bytes.HasPrefix(data[min(int(syntax.ByteOffset), len(data)):], []byte("<<<<<<<")) {
			err = errors.New("unresolved merge conflict; run `prevent ratchet merge`")
		}
	}
	return nil, fmt.Errorf("%s:%d: %w", name, p.line, err)
}

type parser struct {
	data    []byte
	decoder *jsontext.Decoder
	// line is the line of the offset counted.
	line, counted int
	// keys are those of the entry being read.
	keys []string
}

func (p *parser) advance() {
	offset := int(p.decoder.InputOffset())
	p.line += bytes.Count(p.data[p.counted:offset], []byte("\n"))
	p.counted = offset
}

func (p *parser) list() ([]Entry, error) {
	token, err := p.decoder.ReadToken()
	p.advance()
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("the file is empty; a ratchet with no entries is []")
	case err != nil:
		return nil, err
	case token.Kind() != '[':
		return nil, errors.New("the ratchet must be a list of entries")
	}
	entries := make([]Entry, 0, bytes.Count(p.data, []byte(`"symbol"`)))
	for p.decoder.PeekKind() != ']' {
		entry, err := p.entry()
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return nil, err
	}
	if _, err := p.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		p.advance()
		return nil, errors.Join(err, errors.New("text after the end of the list"))
	}
	return entries, nil
}

func (p *parser) entry() (Entry, error) {
	token, err := p.decoder.ReadToken()
	if err != nil {
		return Entry{}, err
	}
	if p.advance(); token.Kind() != '{' {
		return Entry{}, errors.New(`an entry must be an object with "file" and "symbol"`)
	}
	entry := Entry{Line: p.line}
	p.keys = p.keys[:0]
	for p.decoder.PeekKind() != '}' {
		if err := p.member(&entry); err != nil {
			return Entry{}, err
		}
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return Entry{}, err
	}
	entry.File = strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(entry.File, `\`, "/")), "/")
	switch {
	case strings.TrimSpace(entry.File) == "":
		return Entry{}, errors.New(`the entry's "file" is missing or empty`)
	case strings.TrimSpace(entry.Symbol) == "":
		return Entry{}, errors.New(`the entry's "symbol" is missing or empty`)
	}
	return entry, nil
}

func (p *parser) member(entry *Entry) error {
	token, err := p.decoder.ReadToken()
	if err != nil {
		return err
	}
	key := token.String()
	if slices.Contains(p.keys, key) {
		p.advance()
		return fmt.Errorf("%q is given twice in one entry", key)
	}
	p.keys = append(p.keys, key)
	if field := entry.textField(key); field != nil {
		if token, err = p.decoder.ReadToken(); err != nil {
			return err
		}
		if token.Kind() != '"' {
			p.advance()
			return fmt.Errorf("%q must be a string", key)
		}
		*field = token.String()
		return nil
	}
	value, err := p.decoder.ReadValue()
	if err != nil {
		return err
	}
	end := int(p.decoder.InputOffset())
	raw := p.data[end-len(value) : end : end]
	switch key {
	case "anchor":
		entry.Anchor = raw
	case "lock":
		entry.Lock = raw
	default:
		entry.others = append(entry.others, member{key, raw})
	}
	return nil
}

func (e *Entry) textField(key string) *string {
	switch key {
	case "class":
		return &e.Class
	case "file":
		return &e.File
	case "symbol":
		return &e.Symbol
	case "confirmed":
		return &e.Confirmed
	case "ref":
		return &e.Ref
	case "fix":
		return &e.Fix
	}
	return nil
}
