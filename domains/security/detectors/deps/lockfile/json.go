package lockfile

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// A jsonReader walks a JSON document once and knows which line it is on. The
// first error sticks and ends every loop, so callers check once, with finish.
type jsonReader struct {
	data    []byte
	decoder *jsontext.Decoder
	err     *Error
	offset  int // how far lines have been counted
	breaks  int // line breaks before offset
}

func newJSONReader(data []byte) *jsonReader {
	options := jsontext.AllowDuplicateNames(true) // both are listed, which is the safe reading
	return &jsonReader{data: data, decoder: jsontext.NewDecoder(bytes.NewBuffer(data), options)}
}

// line is the line of the last token read.
func (r *jsonReader) line() int { return r.lineAt(int(r.decoder.InputOffset())) }

func (r *jsonReader) lineAt(offset int) int {
	if offset = min(offset, len(r.data)); offset > r.offset {
		r.breaks += bytes.Count(r.data[r.offset:offset], []byte("\n"))
		r.offset = offset
	}
	return r.breaks + 1
}

func (r *jsonReader) check(err error) {
	if err == nil || r.err != nil {
		return
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		r.lineAt(int(syntax.ByteOffset))
		err = syntax.Err
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		r.err = errorAt(r.line(), "the file is cut short")
	case bytes.HasPrefix(r.data[r.offset:], []byte("<<<<<<<")):
		r.err = errorAt(r.line(), "unresolved merge conflict")
	default:
		r.err = errorAt(r.line(), "%v", err)
	}
}

// expect reads one token of the given kind and returns its text.
func (r *jsonReader) expect(kind jsontext.Kind) string {
	if r.err != nil {
		return ""
	}
	token, err := r.decoder.ReadToken()
	r.check(err)
	if r.err == nil && token.Kind() != kind {
		r.err = errorAt(r.line(), "expected %v, found %v", kind, token.Kind())
	}
	if r.err != nil {
		return ""
	}
	return token.String()
}

func (r *jsonReader) text() string { return r.expect('"') }

func (r *jsonReader) skip() { r.check(r.decoder.SkipValue()) }

// until reports whether there is more to read before the closing bracket,
// which it consumes.
func (r *jsonReader) until(closing jsontext.Kind) bool {
	if r.err == nil && r.decoder.PeekKind() == closing {
		r.expect(closing)
		return false
	}
	return r.err == nil
}

// object calls member with each key of an object; member must read the value.
func (r *jsonReader) object(member func(key string)) {
	r.expect('{')
	for r.until('}') {
		if key := r.text(); r.err == nil {
			member(key)
		}
	}
}

// finish returns the first error, counting text after the document as one.
func (r *jsonReader) finish() *Error {
	if _, err := r.decoder.ReadToken(); r.err == nil && !errors.Is(err, io.EOF) {
		return errorAt(r.line(), "text after the end of the JSON")
	}
	return r.err
}
