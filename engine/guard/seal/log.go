package seal

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"
)

const (
	logVersion = 1
	// maxLog is the size at which the log is set aside, replacing the one before.
	maxLog = 4 << 20
)

// An Event is one line of the log. It names programs and paths but holds no
// command line, since that can carry a file's contents or a secret.
type Event struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Event   string    `json:"event"` // arm, log, release or refuse
	Seal    string    `json:"seal,omitempty"`
	Target  string    `json:"target,omitempty"`
	Stage   string    `json:"stage,omitempty"`
	Rule    string    `json:"rule,omitempty"`
	Program string    `json:"program,omitempty"`
	File    string    `json:"file,omitempty"`
	Reason  string    `json:"reason,omitempty"`
}

// LogPath is the file of JSON lines that Record appends to.
func (s Store) LogPath() string { return filepath.Join(s.Dir, "guard.log") }

// Record appends events in one write, so that concurrent calls do not mix.
func (s Store) Record(events ...Event) error {
	if len(events) == 0 {
		return nil
	}
	var lines bytes.Buffer
	for _, e := range events {
		e.Version, e.Time = logVersion, s.Now.UTC().Truncate(time.Second)
		if err := json.NewEncoder(&lines).Encode(e); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(s.Dir, 0o755); err != nil {
		return err
	}
	if info, err := os.Stat(s.LogPath()); err == nil && info.Size() > maxLog {
		_ = os.Rename(s.LogPath(), s.LogPath()+".1") // another call may have got there first
	}
	file, err := os.OpenFile(s.LogPath(), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(lines.Bytes())
	return errors.Join(err, file.Close())
}
