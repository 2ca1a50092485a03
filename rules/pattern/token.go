package pattern

import (
	"encoding/base64"
	"hash/crc32"
	"math"
	"math/big"
	"strings"

	"gopkg.in/yaml.v3"

	"prevent/engine/plumbing/yamlfile"
)

// The keys that tell a real token from a made-up one.

func minimumEntropy(node *yaml.Node) (clause, error) {
	var bits float64
	if node.Decode(&bits) != nil || !(bits > 0 && bits <= 8) {
		return nil, yamlfile.Errorf(node, "expected bits for each character, above 0 and up to 8")
	}
	return test(func(s *search, v Value) bool { return entropy(s.content(v)) >= bits }), nil
}

// entropy is Shannon's, in bits for each byte.
func entropy(text string) (bits float64) {
	var counts [256]int
	for i := range len(text) {
		counts[text[i]]++
	}
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(text))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}

func checksum(node *yaml.Node) (clause, error) {
	if node.Value != "crc32-base62" {
		return nil, yamlfile.Errorf(node, "%s", yamlfile.Unknown("checksum", node.Value, []string{"crc32-base62"}))
	}
	return test(func(s *search, v Value) bool { return endsInChecksum(s.content(v)) }), nil
}

// endsInChecksum reports whether the last six characters are the CRC-32, in base 62, of those between them and the prefix.
func endsInChecksum(token string) bool {
	const length = 6
	body := token[strings.IndexByte(token, '_')+1:]
	if len(body) <= length {
		return false
	}
	body, written := body[:len(body)-length], body[len(body)-length:]
	// The two orders of the alphabet differ only in case.
	sum := big.NewInt(int64(crc32.ChecksumIEEE([]byte(body)))).Text(62)
	return strings.EqualFold(strings.TrimLeft(written, "0"), sum)
}

// decoded tries a rule on what a value says in Base64, of either alphabet.
func decoded(rule clause) clause {
	return test(func(s *search, v Value) bool {
		encoded := strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(s.content(v))
		plain, _ := base64.RawStdEncoding.DecodeString(encoded) // what comes before a fault is kept
		start, _ := v.Span(s.file)
		return len(plain) > 0 && rule.match(s, Value{text: string(plain), start: start}, done)
	})
}
