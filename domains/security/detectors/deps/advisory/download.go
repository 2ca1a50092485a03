package advisory

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

const (
	maxArchiveBytes = 1 << 30
	maxSilence      = time.Minute
)

var errTooLarge = errors.New("the archive is larger than 1 GB")

// download returns the body at address and its Last-Modified date, if any. The
// body stays in memory, so that a killed update leaves no file behind.
func download(ctx context.Context, address string, progress Progress) ([]byte, time.Time, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(maxSilence, func() { cancel(errors.New("the server sent nothing for a minute")) })
	defer silence.Stop()

	response, err := get(ctx, address)
	if err != nil {
		return nil, time.Time{}, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, time.Time{}, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	if response.ContentLength > maxArchiveBytes {
		return nil, time.Time{}, errTooLarge
	}
	date, _ := http.ParseTime(response.Header.Get("Last-Modified")) // zero without one

	var body bytes.Buffer
	body.Grow(int(max(response.ContentLength, 0)) + bytes.MinRead)
	for body.Len() <= maxArchiveBytes {
		_, err := io.CopyN(&body, response.Body, 32<<10)
		silence.Reset(maxSilence)
		progress(Downloading, int64(body.Len()), response.ContentLength)
		switch {
		case errors.Is(err, io.EOF):
			return body.Bytes(), date, nil
		case ctx.Err() != nil:
			return nil, date, context.Cause(ctx)
		case err != nil:
			return nil, date, fmt.Errorf("the download was cut off after %d bytes", body.Len())
		}
	}
	return nil, date, errTooLarge
}

func get(ctx context.Context, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("not a valid URL")
	}
	response, err := http.DefaultClient.Do(request)
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err // the caller names the URL, without its secrets
	}
	return response, err
}

// redact drops the parts of a URL that may hold a secret. Other text is unchanged.
func redact(source string) string {
	u, err := url.Parse(source)
	if err != nil || u.Host == "" {
		return source
	}
	u.User, u.RawQuery = nil, ""
	return u.String()
}
