package advisory

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// The index is one file, so that one rename replaces it:
//
//	header     the magic line, then Info as JSON, padded to headerSize
//	directory  for each bucket its end offset (4 bytes), CRC-32 (4) and filter (8)
//	checksum   CRC-32 of the header and the directory
//	buckets    a line for each package: its name as JSON, a tab, its advisories as JSON
//
// A package is in the bucket that the CRC-32 of its name selects, and sets
// two bits of that bucket's filter, so most packages without an advisory cost
// no read at all. Numbers are big-endian.
//
// Every byte read is under a checksum, so damage is never "clean".
const (
	formatVersion = 1
	magic         = "prevent advisory index %d\n"
	headerSize    = 4096
	bucketCount   = 1 << 15
	slotSize      = 16
	checksumAt    = headerSize + bucketCount*slotSize
	bucketsAt     = checksumAt + 4
)

// Info describes the data in an index.
type Info struct {
	Date     time.Time `json:"date"`   // when the data was taken from its publisher
	Newest   time.Time `json:"newest"` // the last change to any record
	Source   string    `json:"source"`
	Records  int       `json:"records"`
	Packages int       `json:"packages"`
}

// CheckAge returns an error if the data is more than maxDays old today.
func (i Info) CheckAge(today time.Time, maxDays int) error {
	const day = 24 * time.Hour
	if age := int(today.Truncate(day).Sub(i.Date.Truncate(day)) / day); age > maxDays {
		return fmt.Errorf("the advisory data is %d days old, and the limit is %d", age, maxDays)
	}
	return nil
}

// IndexPath is where this user's index is, or would be.
func IndexPath() (string, error) {
	dir := os.Getenv("PREVENT_ADVISORIES_DIR")
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", errors.New("no cache folder for advisory data; set PREVENT_ADVISORIES_DIR")
		}
		dir = filepath.Join(cache, "prevent", "advisories")
	}
	// The version is in the name so that two releases of prevent can share a cache.
	return filepath.Join(dir, fmt.Sprintf("npm-v%d.index", formatVersion)), nil
}

// locate returns the bucket of a package and its bits in that bucket's filter.
func locate(name string) (bucket int, bits uint64) {
	hash := crc32.ChecksumIEEE([]byte(name))
	return int(hash % bucketCount), 1<<(hash>>26) | 1<<(hash>>20&63)
}

func lineStart(name string) []byte {
	quoted, _ := json.Marshal(name) // a string always encodes
	return append(quoted, '\t')
}

func encodeIndex(set Set, info Info) ([]byte, error) {
	header, err := json.Marshal(info)
	if err != nil {
		return nil, err
	}
	out := append(fmt.Appendf(nil, magic, formatVersion), header...)
	if len(out) > headerSize {
		return nil, errors.New("the name of the source is too long")
	}
	out = append(out, bytes.Repeat([]byte(" "), bucketsAt-len(out))...)

	buckets := make([][]string, bucketCount)
	filters := make([]uint64, bucketCount)
	for _, name := range slices.Sorted(maps.Keys(set)) {
		bucket, bits := locate(name)
		buckets[bucket] = append(buckets[bucket], name)
		filters[bucket] |= bits
	}
	for i, names := range buckets {
		start := len(out)
		for _, name := range names {
			advisories, err := json.Marshal(set[name])
			if err != nil {
				return nil, err
			}
			out = append(append(append(out, lineStart(name)...), advisories...), '\n')
		}
		if len(out) > math.MaxInt32 {
			return nil, errors.New("the index would exceed 2 GB")
		}
		slot := out[headerSize+i*slotSize:]
		binary.BigEndian.PutUint32(slot, uint32(len(out)))
		binary.BigEndian.PutUint32(slot[4:], crc32.ChecksumIEEE(out[start:]))
		binary.BigEndian.PutUint64(slot[8:], filters[i])
	}
	binary.BigEndian.PutUint32(out[checksumAt:], crc32.ChecksumIEEE(out[:checksumAt]))
	return out, nil
}

// An Index is an open index file. It is a [Source], for one goroutine.
type Index struct {
	Info
	file      *os.File
	directory []byte
	bucket    []byte // reused from one lookup to the next
}

// Errors of [Open] and [Index.Lookup]. An update mends both.
var (
	ErrNoData  = errors.New("no advisory data")
	ErrDamaged = errors.New("the advisory data is damaged")
)

// Open opens the index at path and reads its header.
func Open(path string) (*Index, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, ErrNoData
	}
	if err != nil {
		return nil, err
	}
	index := &Index{file: file}
	if !index.readHead() {
		_ = index.Close() // nothing was written
		return nil, ErrDamaged
	}
	return index, nil
}

func (x *Index) readHead() bool {
	head := make([]byte, bucketsAt)
	if _, err := io.ReadFull(x.file, head); err != nil {
		return false
	}
	x.directory = head[headerSize:checksumAt]
	header, ok := bytes.CutPrefix(head[:headerSize], fmt.Appendf(nil, magic, formatVersion))
	stat, err := x.file.Stat()
	return ok && err == nil && stat.Size() == x.end(bucketCount-1) &&
		crc32.ChecksumIEEE(head[:checksumAt]) == binary.BigEndian.Uint32(head[checksumAt:]) &&
		json.Unmarshal(header, &x.Info) == nil
}

// Close releases the file.
func (x *Index) Close() error { return x.file.Close() }

// end is the offset at which a bucket ends and the next begins.
func (x *Index) end(bucket int) int64 {
	if bucket < 0 {
		return bucketsAt
	}
	return int64(binary.BigEndian.Uint32(x.directory[bucket*slotSize:]))
}

func (x *Index) readBucket(bucket int) error {
	start, end := x.end(bucket-1), x.end(bucket)
	if end < start || end > x.end(bucketCount-1) {
		return ErrDamaged
	}
	x.bucket = slices.Grow(x.bucket[:0], int(end-start))[:end-start]
	_, err := x.file.ReadAt(x.bucket, start)
	if err != nil || crc32.ChecksumIEEE(x.bucket) != binary.BigEndian.Uint32(x.directory[bucket*slotSize+4:]) {
		return ErrDamaged
	}
	return nil
}

// Lookup implements [Source].
func (x *Index) Lookup(name string) ([]Advisory, error) {
	bucket, bits := locate(name)
	if binary.BigEndian.Uint64(x.directory[bucket*slotSize+8:])&bits != bits {
		return nil, nil
	}
	if err := x.readBucket(bucket); err != nil {
		return nil, err
	}
	start := lineStart(name)
	for line := range bytes.Lines(x.bucket) {
		if encoded, ok := bytes.CutPrefix(line, start); ok {
			var advisories []Advisory
			if json.Unmarshal(encoded, &advisories) != nil {
				return nil, ErrDamaged
			}
			return advisories, nil
		}
	}
	return nil, nil
}

// Verify reads the whole index and checks every checksum.
func (x *Index) Verify() error {
	for bucket := range bucketCount {
		if err := x.readBucket(bucket); err != nil {
			return err
		}
	}
	return nil
}
